import type { Token } from '#libs/language/grammar/index.js';
import { fold, terms } from '#libs/language/text/index.js';

const HAN = /\p{Script=Han}/u;
/** Two stems that agree so far, and then end within a few letters, are forms of one word: "allergic" and "allergy". */
const SHARED_START = 5;
const LONGEST_ENDING = 2;

export const isHan = (text: string) => HAN.test(text);

/** What a word is compared by: an English stem, a Chinese word or a figure. Null for a stop word or a mark. */
export function keyOf({ text, lemma, pos }: Token): string | null {
  if (pos === 'AUX' || pos === 'PART' || pos === 'PRON') return null;
  if (/^\d[\d,]*$/.test(text)) return text.replaceAll(',', '');
  const found = terms(text);
  return found.length ? (isHan(text) ? lemma : found.join(' ')) : null;
}

export function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (/\d/.test(a + b)) return false;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared >= SHARED_START && Math.max(a.length, b.length) - shared <= LONGEST_ENDING;
}

/** Finds a word among a sentence's tokens, and gives the places where it starts. */
export function wordFinder(tokens: Token[]): (key: string) => number[] {
  const keys = tokens.map((token) => (isHan(token.text) ? null : keyOf(token)));
  const search = (key: string) =>
    tokens.flatMap((_, at) => {
      if (isHan(key)) return startsIn(tokens, at, key) ? [at] : [];
      const own = keys[at];
      return own && [own, ...own.split(' ')].some((each) => isSameWord(each, key)) ? [at] : [];
    });
  const found = new Map<string, number[]>();
  return (key) => found.get(key) ?? found.set(key, search(key)).get(key)!;
}

/** The segmenter splits a name one way here and another there, so a Chinese word is found by its characters. */
function startsIn(tokens: Token[], at: number, key: string): boolean {
  const { lemma } = tokens[at]!;
  if (key.length === 1) return lemma === key;
  if (!lemma.includes(key[0]!)) return false;
  const onward = tokens.slice(at, at + key.length).map((token) => token.lemma);
  const place = onward.join('').indexOf(key);
  return place >= 0 && place < lemma.length;
}

/** Lower-case pieces of text, one of which is in every spelling of the word. */
export function needlesOf(key: string, spelled: string): string[] {
  if (isHan(key) || /\d/.test(key)) return [key, spelled.toLowerCase()];
  const stem = key.split(' ').reduce((a, b) => (b.length > a.length ? b : a));
  const start = stem.length > SHARED_START ? stem.slice(0, Math.max(SHARED_START, stem.length - LONGEST_ENDING)) : stem;
  return [start.replace(/(?<=...)i$/, ''), fold(spelled)];
}
