import type { Passage } from '../passages.js';
import type { PlacedToken } from './tokenizer.js';

export function segmentsOf(tokens: PlacedToken[], passages: Passage[]): number[] {
  return tokens.map(({ id, part, start, end }) => {
    const { segment, sharedSegment } = passages[part]!;
    if (sharedSegment === undefined || start === end) return segment;
    return tokens.some((other) => other.id === id && other.part !== part) ? sharedSegment : segment;
  });
}
