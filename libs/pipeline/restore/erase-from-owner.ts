import type { Held } from '#libs/memory/index.js';
import { TEAM } from '#libs/platform/database/index.js';
import { type DetailsOf, type ErasureEntry, hashOfId } from '#libs/platform/erasures/index.js';
import { lastArrival, removeSession, removeUser, type Sent, undoSent, withdrawProposals } from '../correct/index.js';
import { undoForgetting } from '../forget/index.js';
import { eraseRecords } from './erase-records.js';

/** Does to an owner's restored records what the erasure did to the live ones. */
export async function eraseFromOwner(held: Held, entry: ErasureEntry): Promise<void> {
  if (entry.kind === 'user') await eraseUser(held, entry.details);
  if (entry.kind === 'session') await eraseSession(held, entry.details);
  if (entry.kind === 'assistant') await eraseAssistant(held, entry.details);
  if (entry.kind === 'records') await eraseRecords(held, entry.details);
  if (entry.kind === 'undo') await undo(held, entry.details);
}

/** A backup that was made before the undo holds the forgetting, and later entries assume that it was undone. */
async function undo(held: Held, { forgetting: id }: DetailsOf<'undo'>): Promise<void> {
  const removal = await held.tx.removal.findFirst({ where: { ...held.key, id, state: 'forgotten' } });
  if (removal) await undoForgetting(held, removal);
}

/** A copy of the record may turn up late, when the id is in use again. What has arrived since then stays. */
async function eraseUser(held: Held, details: DetailsOf<'user'>): Promise<void> {
  const through = new Date(details.through);
  if ((await lastArrival(held)) > through) await eraseEarlier(held, through);
  else await removeUser(held);
}

async function eraseSession(held: Held, details: DetailsOf<'session'>): Promise<void> {
  const { tx, key } = held;
  const sessions = await tx.session.findMany({ where: key, select: { id: true } });
  const sessionId = sessions.find(({ id }) => hashOfId(key.tenantId, id) === details.session)?.id;
  if (sessionId === undefined) return;
  const through = new Date(details.through);
  if ((await lastArrival(held, sessionId)) > through) await eraseEarlier(held, through, sessionId);
  else await removeSession(held, sessionId);
}

async function eraseAssistant(held: Held, details: DetailsOf<'assistant'>): Promise<void> {
  const { tx, key } = held;
  const senders = [
    ...(await tx.message.groupBy({ by: 'assistant', where: key })),
    ...(await tx.statement.groupBy({ by: 'assistant', where: key })),
    ...(await tx.workingNote.groupBy({ by: 'assistant', where: key })),
  ];
  const assistant = senders.find((each) => hashOfId(key.tenantId, each.assistant) === details.assistant)?.assistant;
  if (assistant === undefined) return;
  const sent = { assistant, receivedAt: { gte: new Date(details.since), lte: new Date(details.through) } };
  if (key.ownerId !== TEAM) await undoSent(held, sent);
  else if (!details.author) await withdrawProposals(held, sent);
  else {
    const authors = await tx.statement.groupBy({ by: 'authorId', where: { ...key, ...sent } });
    for (const { authorId } of authors)
      if (authorId && hashOfId(key.tenantId, authorId) === details.author)
        await withdrawProposals(held, { ...sent, authorId });
  }
}

async function eraseEarlier(held: Held, through: Date, sessionId?: string): Promise<void> {
  const sent: Sent = { sessionId, receivedAt: { lte: through } };
  await undoSent(held, sent);
  await held.tx.session.deleteMany({ where: { ...held.key, id: sessionId, updatedAt: { lte: through } } });
  await held.asTeam((team) => withdrawProposals(team, { ...sent, authorId: held.key.ownerId }));
}
