import type { Held } from './owners.js';
import type { NoteEntry } from './working-notes.js';

/** Every context of the session reads them all. */
export const MOST_NOTES = 200;

/** A full session still takes a new value for a key that it has. */
export async function hasRoomFor(
  { tx, key: owner, now }: Held,
  { sessionId, project, key }: NoteEntry,
): Promise<boolean> {
  const where = { ...owner, sessionId, expiresAt: { gt: now } };
  const notes = await tx.workingNote.findMany({ where, select: { project: true, key: true } });
  return notes.length < MOST_NOTES || notes.some((note) => note.project === project && note.key === key);
}
