import { isNegated, languageOf, terms } from '#libs/language/text/index.js';
import { isSameTime } from './event-time.js';
import type { Known } from './operations.js';
import type { Reading } from './reading.js';
import { wordsOf } from './wording.js';

/** A wrong "repeat" would swallow a new value, so whichever model says so, the figures, date and negation must agree. */
export function mayRepeat(later: Reading, { reading: known, timezone }: Known): boolean {
  const [said, stored] = [wordsOf(later), wordsOf(known)];
  const figuresIn = (text: string): string[] => text.match(/\d+/g) ?? [];
  const sameFigures = later.event !== null || figuresIn(said).every((figure) => figuresIn(stored).includes(figure));
  const sameTime = isSameTime(later.event, known.event, timezone);
  return sameFigures && sameTime && isNegated(said) === isNegated(stored) && later.speaker === known.speaker;
}

/** A repeat is not stored, so a fact that only shares a name with a memory must never be taken for one. */
const LEAST_SHARE_OF_WORDS = 0.65;

/** Whether the memory has most of a sentence's words, or is so close to it that the embedder vouches for the rest. */
export function addsLittle(
  later: Reading,
  { reading, similarity }: Known,
  duplicateAbove: number,
  share = LEAST_SHARE_OF_WORDS,
): boolean {
  if (languageOf(later.content) !== languageOf(reading.content)) return false;
  const [said, stored] = [terms(wordsOf(later)), new Set(terms(reading.content))];
  const held = said.filter((term) => stored.has(term));
  return held.length >= share * said.length || (similarity ?? 0) > duplicateAbove;
}
