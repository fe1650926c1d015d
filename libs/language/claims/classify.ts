import type { Claim, MemoryType, Reading } from './claim.js';
import { FRAMES } from './lexicon/frames.js';
import { EVERYDAY, TOOLS } from './lexicon/kinds.js';
import { isTime } from './terms.js';
import { about, anyMarked, type Word } from './words.js';

const MANNERS = new Set(['length', 'tone', 'degrees', 'units', 'nickname']);
const OWN_TOOLS = new Set(['editor', 'shell', 'terminal', 'browser']);
const WORKFLOW = new Set(['deploy', 'release', 'commit', 'branch', 'pr', 'review', 'test', 'comment', 'doc']);

/** Which type of memory a sentence makes, and whether it follows the person across projects. */
export function classify(words: Word[], claim: Claim, dated: boolean): Pick<Reading, 'type' | 'personal' | 'profile'> {
  const kinds = claim.terms.flatMap((term) => term.kind ?? []);
  const ours =
    anyMarked(words, 'group', 'our') || claim.terms.some((term) => term.key === 'repo' || term.key === 'project');
  const mine = !ours && (anyMarked(words, 'self', 'my') || words.some((word) => /^我|\bme\b/.test(word.text)));
  const technical =
    kinds.some((kind) => kind in TOOLS && !OWN_TOOLS.has(kind)) || claim.terms.some((term) => WORKFLOW.has(term.key));
  const aboutSoftware =
    !mine && (technical || words.some((word) => ['service', 'app', 'system', 'code'].includes(word.key ?? '')));
  const health = !aboutSoftware && (words.some((word) => about(word, 'health')) || kinds.includes('diet'));
  const manner = !ours && isManner(words, claim);
  const identity = kinds.some((kind) => kind in FRAMES) || words.some((word) => about(word, 'relative', 'pet'));
  const taste =
    claim.stance === 'likes' || claim.stance === 'prefers' || words.some((word) => word.key === 'favourite');
  const customary = anyMarked(words, 'habit', 'not') && !claim.terms.some(isTime);

  let type: MemoryType = 'fact';
  if (dated) type = 'event';
  else if (manner || kinds.includes('nickname') || (taste && !ours)) type = 'preference';
  else if (health || identity) type = 'fact';
  else if (anyMarked(words, 'decided') || (claim.change === 'switch' && technical && !mine)) type = 'decision';
  else if (mine) type = customary ? 'preference' : 'fact';
  else if (anyMarked(words, 'rule') || customary || technical || (ours && (taste || claim.stance === 'uses')))
    type = 'convention';

  const ownTool = kinds.some((kind) => OWN_TOOLS.has(kind) || (kind === 'system' && mine));
  const personal = health || manner || identity || (!ours && (taste || ownTool || (mine && !technical)));
  const named = claim.person.length === 0 && (kinds.includes('name') || kinds.includes('nickname'));
  return { type, personal, profile: !dated && (health || manner || named) };
}

/** How the user wants to be answered, unlike "the API response is JSON". */
function isManner(words: Word[], { terms, stance, negated, change }: Claim): boolean {
  if (!terms.some((term) => about(term, 'reply'))) {
    return terms.some((term) => MANNERS.has(term.kind ?? '')) && terms.every((term) => term.kind ?? term.namesKind);
  }
  const foreign = terms.some((term) =>
    term.kind
      ? !(term.kind in EVERYDAY)
      : about(term, 'relative') ||
        (term.role === 'subject' && !term.loose && !about(term, 'reply') && !/\p{Script=Han}/u.test(term.key)),
  );
  const wished =
    stance !== null ||
    negated ||
    change !== null ||
    anyMarked(words, 'habit', 'rule') ||
    terms.some((term) => term.kind);
  return !foreign && !anyMarked(words, 'other') && (wished || about(words[0], 'reply'));
}
