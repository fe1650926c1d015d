import { DELETED_MARK, mentions } from '#libs/language/text/index.js';
import { hasRoomFor, type Held, putWorkingNote } from '#libs/memory/index.js';
import { byId, type Message, Prisma } from '#libs/platform/database/index.js';
import { withdrawProposals, withdrawStatements } from '../correct/index.js';
import { type Heard, reconcileHeard } from '../reconcile/index.js';
import { type Dropped, neverQuoted } from './candidate.js';
import type { Outcome } from './extractor.js';
import { readClauses } from './rules/clauses.js';
import type { WaitingBatch } from './waiting-batch.js';

/** Stores what a batch yielded, unless its text was deleted or another worker finished it meanwhile. */
export async function storeExtraction(held: Held, batch: WaitingBatch, outcome: Outcome): Promise<boolean> {
  if (held.epoch !== batch.epoch || !(await markExtracted(held, batch.messages, outcome.dropped))) return false;
  await takeBack(held, batch, outcome.dropped);

  const messages = new Map(batch.messages.map((message) => [message.id, message]));
  for (const note of outcome.working) {
    const { sessionId, project, assistant, saidAt } = messages.get(note.turnId)!;
    const entry = { sessionId, project, assistant, key: note.key, value: note.value, writtenAt: saidAt };
    if (await hasRoomFor(held, entry)) await putWorkingNote(held, entry, batch.settings.working_ttl_seconds);
  }

  await reconcileHeard(held, heardIn(outcome, batch.messages), {
    settings: batch.settings,
    embedded: outcome.embedded,
    weighed: outcome.weighed,
  });
  return true;
}

/** Marks all of the messages, or none if one of them no longer waits. */
async function markExtracted({ tx, key }: Held, messages: Message[], dropped: Dropped[]): Promise<boolean> {
  const unquotable = neverQuoted(dropped);
  const quotable = messages.filter(({ id, role }) => role === 'user' && !unquotable.has(id)).map(byId);
  const waiting = Prisma.sql`tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId}
    AND id = ANY (${messages.map(byId)}::uuid[]) AND extraction = 'pending'`;
  const marked = await tx.$executeRaw`
    UPDATE messages SET extraction = 'done', failure = NULL, quotable = quotable OR id = ANY (${quotable}::uuid[])
    WHERE ${waiting} AND (SELECT count(*) FROM messages WHERE ${waiting}) = ${messages.length}`;
  return marked > 0;
}

/** Undoes what an earlier batch made of a turn that the user now says was a joke. */
async function takeBack(held: Held, { earlier, project }: WaitingBatch, dropped: Dropped[]): Promise<void> {
  const { tx, key } = held;
  const unquotable = neverQuoted(dropped);
  const ids = earlier.map(byId).filter((id) => unquotable.has(id));
  if (!ids.length) return;
  const where = { ...key, id: { in: ids }, project };
  await tx.message.updateMany({ where, data: { quotable: false } });
  for (const message of await tx.message.findMany({ where })) {
    const { sessionId, externalId: messageId } = message;
    await withdrawNotes(held, message);
    await withdrawStatements(held, { sessionId, messageId });
    await held.asTeam((team) => withdrawProposals(team, { authorId: key.ownerId, sessionId, messageId }));
  }
}

/** A note bears its turn's time. Other turns of a request can share that, so the turn must also hold its setting or value. */
async function withdrawNotes({ tx, key }: Held, message: Message): Promise<void> {
  const { sessionId, project, assistant, saidAt, content } = message;
  const notes = await tx.workingNote.findMany({ where: { ...key, sessionId, project, assistant, writtenAt: saidAt } });
  const settings = readClauses(content).clauses.map(({ setting }) => setting?.key);
  const own = notes.filter((note) => settings.includes(note.key) || mentions(content, [note.value]));
  await tx.workingNote.deleteMany({ where: { ...key, id: { in: own.map(byId) } } });
}

type Sent = Pick<
  Message,
  'id' | 'project' | 'team' | 'assistant' | 'sessionId' | 'externalId' | 'saidAt' | 'receivedAt' | 'timezone'
>;

/** The candidates, each with the source of the message that said it. */
export function heardIn({ candidates, origin }: Outcome, sent: Sent[]): Heard[] {
  const messages = new Map(sent.map((message) => [message.id, message]));
  // What is left of a deleted memory's sentence is no memory.
  return candidates
    .filter(({ content }) => !content.includes(DELETED_MARK))
    .map(({ turnId, quote, confidence, requested, standing, verdict, ...reading }) => {
      const { project, team, assistant, sessionId, externalId, saidAt, receivedAt, timezone } = messages.get(turnId)!;
      const source = { origin, assistant, sessionId, messageId: externalId, quote, saidAt, receivedAt, timezone };
      return { reading, confidence, requested, standing, verdict, project, team, source };
    });
}
