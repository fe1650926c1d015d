import { fold } from '#libs/language/text/index.js';
import type { Claim, Term } from './claim.js';
import type { Placed } from './clauses.js';
import { FRAMES } from './lexicon/frames.js';
import { SCHEDULE } from './lexicon/kinds.js';
import { matterKeys } from './matters.js';
import { MEASURE_KINDS } from './measures.js';
import { about } from './words.js';

const MOST_KEYS = 32;
const LONGEST_KEY = 48;

export const isFramed = ({ kind = '' }: { kind?: string }) => kind in FRAMES;
export const isMeasure = ({ kind = '' }: { kind?: string }) => MEASURE_KINDS.has(kind);
export const isTime = ({ kind = '' }: { kind?: string }) => kind === 'clock' || kind === 'date' || kind in SCHEDULE;

export function termOf(word: Placed): Term {
  const { kind, namesKind, topics, role, phrase, clause, link, name, place, item, denied, pos, text } = word;
  const key = word.key!;
  const hanWord = word.han && text.length > 1;
  const han = hanWord && !kind && fold(text) !== key && fold(text);
  // Chinese names its topics with verbs: 搜索, 支付, 对账.
  const verb = pos === 'VERB' && !(hanWord && role === 'subject');
  const listed = kind ?? namesKind ?? topics[0];
  const loose = (verb || pos === 'ADV' || (word.han && text.length === 1 && pos !== 'NOUN')) && !name && !listed;
  const known = Object.entries({ han, kind, namesKind, link, name, loose, place, denied }).filter(([, value]) => value);
  return { key, topics: item ? [...topics, 'item'] : topics, role, phrase, clause, ...Object.fromEntries(known) };
}

export function attributeOf(terms: Term[], stance: Claim['stance']): string | null {
  const named =
    terms.find(isFramed)?.kind ?? terms.find((term) => about(term, 'measure', 'single', 'role', 'many'))?.key;
  const last = terms.at(-1);
  if (named || !last) return named ?? null;
  if (stance === 'likes' || stance === 'prefers') return `likes ${last.namesKind ?? last.kind ?? last.key}`;
  return terms.find((term) => term.kind && term.kind !== 'label')?.kind ?? null;
}

/** The names and typed values, or else the nouns that are said of the subject, joined back into their phrases. */
export function valuesOf(content: Placed[]): string[] {
  const typed = content.filter((word) => (word.kind ? word.kind !== 'label' : word.name && word.role === 'value'));
  const plain = content.filter((word) => word.role === 'value' && word.pos !== 'VERB' && word.topics.length === 0);
  const phrases: string[] = [];
  let end = -Infinity;
  for (const { text, index } of (typed.length > 0 ? typed : plain).filter((word) => word.text)) {
    const spaced = index === end + 1 && /^\w\w$/.test(`${phrases.at(-1)?.at(-1)}${text[0]}`);
    phrases.push(index === end || spaced ? `${phrases.pop()}${spaced ? ' ' : ''}${text}` : text);
    end = index + text.length;
  }
  return phrases;
}

/** Chinese is also keyed by character pairs, since one name may be segmented in two ways. */
export function keysOf(terms: Term[], ends: Claim['ends'], text: string): string[] {
  const kinds = [ends, ...terms.flatMap(({ kind, namesKind }) => [kind === 'nickname' ? 'name' : kind, namesKind])];
  const keys = [
    ...matterKeys(text, terms),
    ...kinds.flatMap((kind) => (kind && kind !== 'label' ? `#${kind}` : [])),
    ...terms.map((term) => term.key),
    ...terms.flatMap(({ key, han = key }) =>
      /^\p{Script=Han}{2,}$/u.test(han) ? [han.slice(0, 2), han.slice(-2)] : [],
    ),
  ];
  const clipped = (keys.length > 0 ? keys : [fold(text)]).map((key) => key.slice(0, LONGEST_KEY).toWellFormed());
  return [...new Set(clipped)].slice(0, MOST_KEYS);
}
