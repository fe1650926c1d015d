import type { Claim } from './claim.js';
import { contentOf, type Clause, type Placed } from './clauses.js';
import { KINDS } from './lexicon/kinds.js';
import { isFramed } from './terms.js';
import { about, anyMarked, marked, type Word } from './words.js';

const IRREGULAR_PAST = /^(went|ran|ate|saw|had|bought|met|took|paid|spent|won|was|were)$/i;
const CHINESE_PAST = /^(去过|买了|去了|吃了|昨天|昨晚|前天|上周|上个月|去年|那天|上次)$/;
/** With a denial, these say that it once was otherwise. */
const NO_LONGER = /^(了|啦|any ?more)$/i;
const UNDER_WAY =
  /(?:最近|近[来來])(?:一直|[都还還正])*在|\b(?:currently|lately)\b.*\b\w{2,}ing\b|\b(?:am|m|been) \w+ing\b.*\b(?:currently|lately)\b/i;
const LONG_AGO =
  /\b(?:years|decades?) (?:ago|back)\b|\bin (?:19|20)\d\d\b|\bas a (?:child|kid|baby|toddler|teen(?:ager)?|boy|girl)\b|(?<!一|半|过|過)年前|(?:19|20)\d\d ?年(?! ?[\d一二三四五六七八九十]+ ?月)|小[时時]候/i;
const LESS_SO = /^(?:太|很|那[么麼]|怎[么麼]|very|that|so|as|too)$/i;

export function stanceOf(words: Placed[]): Claim['stance'] {
  if (words.some(isFramed)) return null;
  if (anyMarked(words, 'likes', 'dislikes')) return 'likes';
  if (anyMarked(words, 'prefers')) return 'prefers';
  if (anyMarked(words, 'uses')) return 'uses';
  const possesses = words.some((word, at) => marked(word, 'has') && (word.han || words[at + 1]?.pos !== 'VERB'));
  return possesses && !words.some((word) => about(word, 'health') || word.denied) ? 'has' : null;
}

export function changeOf(clauses: Clause[]): Claim['change'] {
  const words = clauses.flat();
  const ceased = (clause: Clause) =>
    anyMarked(clause, 'not', 'dislikes') && clause.some((word) => NO_LONGER.test(word.text));
  const moves = ({ cues: { ends, hints, maybeBefore } }: Placed) =>
    ends ??
    ((hints && hints !== 'nickname') ||
      (maybeBefore && maybeBefore !== 'school' && words.some(({ kind }) => kind === maybeBefore)));
  if (anyMarked(words, 'switch', 'quit', 'replaces', 'replaced') || words.some(moves) || clauses.some(ceased))
    return 'switch';
  return anyMarked(words, 'now', 'former') ? 'now' : null;
}

export function asideOf(clauses: Clause[], change: Claim['change']): Claim['aside'] {
  const words = clauses.flat();
  if (anyMarked(words, 'tentative')) return 'tentative';
  if (isEased(words)) return 'tentative';
  if (clauses.some(isPursuit) || (change === 'switch' && isHistory(words))) return 'also';
  // The "too" of "too wordy", or of "they call me Dizzy, so you can too", adds no second value.
  const adds = words.some(
    (word, at) => marked(word, 'also') && !(word.text === 'too' && words[at + 1]?.clause === word.clause),
  );
  const invites = words.some((word) => word.kind === 'nickname') && words.some((word) => /^(you|你)$/i.test(word.text));
  if (adds && change !== 'switch' && !invites) return 'also';
  if (change) return null;
  if (isPast(words) && !words.some((word) => isFramed(word) || word.kind === 'marital' || word.kind === 'diet'))
    return 'past';
  const claims = clauses.filter(
    (clause) => marked(clause[0], 'self', 'group', 'my', 'our') && contentOf(clause).length > 0,
  );
  return claims.length > 1 ? 'several' : null;
}

/** Someone who is "not very allergic any more" is still allergic. */
const isEased = (words: Placed[]) =>
  words.some((word, at) => word.denied && about(word, 'health') && LESS_SO.test(words[at - 1]?.text ?? ''));

const spelling = (words: Placed[]) => words.map((word) => (word.han ? word.text : ` ${word.text}`)).join('');

/** "I moved to York in 2010" may have been followed by other moves, so it does not end "I live in Leeds". */
function isHistory(words: Placed[]): boolean {
  const clauses = new Set(words.filter((word) => word.key).map((word) => word.clause));
  return clauses.size === 1 && LONG_AGO.test(spelling(words)) && !anyMarked(words, 'now', 'quit');
}

/** People have many things under way at once, so "我最近在学吉他" ends none of the others. A setting or a tool in use is no pursuit. */
function isPursuit(clause: Clause): boolean {
  const exclusive = clause.some(({ kind, key }) => kind && key !== '1' && KINDS[kind]?.choice !== 'several');
  return UNDER_WAY.test(spelling(clause)) && !exclusive && !anyMarked(clause, 'uses') && anyMarked(clause, 'self');
}

export function isPast(words: Word[]): boolean {
  return words.some((word, at) => {
    const previous = words[at - 1];
    if (word.han) return CHINESE_PAST.test(word.text) || (word.text === '过' && previous?.pos === 'VERB');
    const lasts = marked(word, 'called', 'decided', 'uses') || word.cues.before;
    const regular = word.pos === 'VERB' && /[^e]ed$/.test(word.text) && marked(previous, 'self', 'group', 'has');
    return IRREGULAR_PAST.test(word.text) || (regular && !lasts);
  });
}
