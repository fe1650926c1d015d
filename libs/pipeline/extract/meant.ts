// Looks up what a request to forget may mean beyond its own conversation.
import { matterOf } from '#libs/language/text/index.js';
import { type Embedded, findRelated, findRelatedTurns } from '#libs/memory/index.js';
import type { OwnerKey, Transaction } from '#libs/platform/database/index.js';
import type { Batch, Evidence, Stored } from '#libs/understanding/index.js';
import { nearbyOf } from '../reconcile/index.js';
import { turnOf } from './batch.js';

/** Only the asker's own, from before they asked, and in reach of the session's project. */
export async function storedNear(
  reading: { tx: Transaction; key: OwnerKey },
  request: Evidence,
  batch: Batch,
  embedded: Embedded | null,
): Promise<Stored> {
  const { name, at } = batch.turns.find(({ id }) => id === request.turnId)!;
  const search = {
    text: request.quote,
    heard: matterOf(request.quote).join(' '),
    projects: [null, batch.project],
    embedded,
  };
  const memories = (await findRelated(reading, search)).filter(
    ({ memory }) => memory.firstSeenAt <= at && (!memory.speaker || memory.speaker === name),
  );
  const notYet = batch.turns.slice(batch.turns.findIndex(({ id }) => id === request.turnId)).map(({ id }) => id);
  const turns = await findRelatedTurns(reading, search, { name, saidAt: { lte: at }, id: { notIn: notYet } });
  return {
    memories: memories.map(nearbyOf),
    turns: turns.map(({ message, similarity }) => ({ turn: turnOf(message), similarity })),
  };
}
