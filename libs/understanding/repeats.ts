import { isNegated, languageOf, terms } from '#libs/language/text/index.js';
import type { Known } from './operations.js';
import type { Reading } from './reading.js';
import { wordsOf } from './wording.js';

/** A wrong "repeat" would swallow a new value, so whichever model says so, the figures, date and negation must agree. */
export function mayRepeat(later: Reading, known: Reading): boolean {
  const [said, stored] = [wordsOf(later), wordsOf(known)];
  const figuresIn = (text: string): string[] => text.match(/\d+/g) ?? [];
  const sameFigures = later.event !== null || figuresIn(said).every((figure) => figuresIn(stored).includes(figure));
  const sameTime = later.event?.start === known.event?.start;
  return sameFigures && sameTime && isNegated(said) === isNegated(stored) && later.speaker === known.speaker;
}

/** Whether a sentence has no word that the memory lacks, or is so close to it that the embedder vouches for the rest. */
export function addsNothing(later: Reading, { reading, similarity }: Known, duplicateAbove: number): boolean {
  if (languageOf(later.content) !== languageOf(reading.content)) return false;
  const stored = new Set(terms(reading.content));
  return terms(wordsOf(later)).every((term) => stored.has(term)) || (similarity ?? 0) > duplicateAbove;
}
