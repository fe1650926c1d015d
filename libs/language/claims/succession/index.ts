import type { Reading } from '../claim.js';
import { mayReplace, readsAsReplacement } from './bars.js';
import { featuresOf } from './features.js';
import weights from './weights.json' with { type: 'json' };

export { mayReplace } from './bars.js';
export { announcesChange } from './signs.js';

export interface Earlier {
  reading: Reading;
  /** The tagger's log odds that it is replaced, if there is a tagger. */
  tagged?: number;
}

/** In log odds, what a lone memory needs. A wrong guess loses a true memory, so it takes better than even odds. */
const NEEDED = 0.2;
/** The more memories a user has, the likelier one is to fit by chance. Ten or more raise what is needed by this. */
const CROWDING = 1;

/** The one memory that a sentence about a change replaces, though it may be worded quite differently. */
export function findPredecessor<T extends Earlier>(later: Reading, known: T[]): T | undefined {
  const needed = NEEDED + CROWDING * Math.min(Math.log10(known.length), 1);
  const odds = known.map((earlier) => Math.exp(scoreOf(later, earlier) - needed));
  // They compete with each other, and with none being replaced.
  const total = odds.reduce((sum, each) => sum + each, 1);
  return known.find((_, at) => odds[at]! > total / 2);
}

function scoreOf(later: Reading, { reading, tagged }: Earlier): number {
  if (!mayReplace(later, reading)) return -Infinity;
  const features = Object.entries(featuresOf(later, reading));
  const byWords = features.reduce((sum, [name, value]) => sum + value * weights[name as keyof typeof weights], 0);
  if (tagged !== undefined) return tagged + byWords;
  return readsAsReplacement(later, reading) ? byWords : -Infinity;
}
