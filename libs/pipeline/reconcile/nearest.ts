import { keysOf, readingOf, type Related } from '#libs/memory/index.js';
import type { Known } from '#libs/understanding/index.js';

/** Under this, two sentences with no word in common are on different matters. */
const LEAST_SIMILARITY = 0.2;
/** What a memory with no vector is taken to have. */
const UNKNOWN_SIMILARITY = 0.3;
/** For each of the first few shared words. The embedder makes little of a name, which is often all that a change repeats. */
const SHARED_WORD = { gain: 0.1, most: 3 };
/** A setting's many past values must not crowd out the one in force. */
const PAST_VALUE_LOSS = 0.25;

export function nearbyOf({ memory, similarity }: Related): Known {
  const current = memory.status !== 'rejected' && (!memory.supersededBy || memory.mergedInto !== null);
  return {
    id: memory.id,
    reading: readingOf(memory),
    saidAt: memory.lastSeenAt,
    timezone: memory.timezone,
    similarity,
    current,
  };
}

/** Those that a text is likeliest to repeat or replace, the likeliest first. */
export function nearest(text: string, nearby: Known[], most: number): Known[] {
  const keys = new Set(keysOf(text));
  return nearby
    .map((known) => {
      const shared = keysOf(known.reading.content).filter((key) => keys.has(key)).length;
      const closeness =
        (known.similarity ?? UNKNOWN_SIMILARITY) + SHARED_WORD.gain * Math.min(shared, SHARED_WORD.most);
      return {
        known,
        score: closeness - (known.current ? 0 : PAST_VALUE_LOSS),
        isNear: shared > 0 || closeness >= LEAST_SIMILARITY,
      };
    })
    .filter(({ isNear }) => isNear)
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ known }) => known);
}
