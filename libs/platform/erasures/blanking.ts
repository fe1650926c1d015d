import { DELETED_MARK } from '#libs/language/text/index.js';
import type { Blanking } from './entry.js';

/** Says how a text was blanked, without any of its words. */
export function describeBlanking(id: string, before: string, after: string): Blanking {
  const kept: Blanking['kept'] = [];
  for (const piece of after.split(DELETED_MARK)) {
    const start = before.indexOf(piece, kept.at(-1)?.[1]);
    if (start < 0) return { id, length: before.length, kept: [] };
    kept.push([start, start + piece.length]);
  }
  return { id, length: before.length, kept };
}

/** Offsets mean nothing in another text than the one that they were taken from, so that goes whole. */
export function repeatBlanking(text: string, { length, kept }: Blanking): string {
  if (text.length !== length || !kept.length) return DELETED_MARK;
  return kept.map(([start, end]) => text.slice(start, end)).join(DELETED_MARK);
}
