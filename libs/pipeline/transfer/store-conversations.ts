import type { RedactionRules } from '#libs/language/secrets/index.js';
import { addItems, type Held, messageItem, summaryText } from '#libs/memory/index.js';
import { later, MINUTE } from '#libs/platform/clock.js';
import { byId } from '#libs/platform/database/index.js';
import { EARLIER_TURNS, type IncomingMessage, madeSafe, safeText, turnsOf } from '../capture/index.js';
import type { Batch } from './batches.js';
import { type Added, type MessageRecord, rowOf, type SummaryRecord } from './records.js';
import { safeSummary } from './safe-records.js';

/** Waiting messages are extracted once their owner's memories are in, or after this if the import fails first. */
const EXTRACTION_FALLBACK = 5 * MINUTE;

export async function storeConversations(held: Held, batch: Batch, rules: RedactionRules): Promise<Partial<Added>> {
  const { tx, key } = held;
  // A session that began while the export ran has messages, but no line of its own.
  const implied = [...batch.messages, ...batch.summaries].map(({ sessionId: id, project, saidAt }) => ({
    ...key,
    id,
    project,
    createdAt: saidAt,
    updatedAt: saidAt,
  }));
  const data = [...batch.sessions.map((session) => rowOf(session, key.tenantId)), ...implied];
  if (!data.length) return {};
  const sessions = (await tx.session.createMany({ data, skipDuplicates: true })).count;

  let messages = 0;
  for (const sessionId of new Set(batch.messages.map((each) => each.sessionId))) {
    const inSession = batch.messages.filter((each) => each.sessionId === sessionId);
    messages += await storeMessages(held, sessionId, inSession, rules);
  }
  return { sessions, messages, summaries: await storeSummaries(held, batch.summaries, rules) };
}

async function storeMessages(
  held: Held,
  sessionId: string,
  records: MessageRecord[],
  rules: RedactionRules,
): Promise<number> {
  const { tx, key, now } = held;
  const placed = await newAndPlaced(held, sessionId, records);
  if (!placed.length) return 0;

  const earlier = await tx.message.findMany({
    where: { ...key, sessionId, position: { lt: placed[0]!.position } },
    select: { role: true, content: true },
    orderBy: { position: 'desc' },
    take: EARLIER_TURNS,
  });
  const turns = turnsOf(placed.map(({ role, name, content }) => ({ role, name, content }) as IncomingMessage));
  const data = madeSafe(turns, rules, earlier.reverse()).map(({ index, name, content }) => {
    const { failure, ...message } = rowOf(placed[index]!, key.tenantId);
    return { ...message, name, content, failure: failure && safeText(failure, rules) };
  });
  await tx.message.createMany({ data });
  await reserveThrough(held, sessionId, Math.max(...data.map((each) => each.position)));
  await addItems(held, 'message', data.map(messageItem));
  if (data.some((each) => each.extraction === 'pending'))
    await held.schedule({ kind: 'extract', subject: sessionId, dueAt: later(now, EXTRACTION_FALLBACK) });
  return data.length;
}

/** Leaves out the messages that are there. One whose position is taken by another goes to the session's end. */
async function newAndPlaced({ tx, key }: Held, sessionId: string, records: MessageRecord[]): Promise<MessageRecord[]> {
  const { messageCount } = await tx.session.findUniqueOrThrow({ where: { pk: { ...key, id: sessionId } } });
  const stored = await tx.message.findMany({
    where: {
      OR: [
        { ...key, id: { in: records.map(byId) } },
        { ...key, sessionId, externalId: { in: records.map((each) => each.externalId) } },
        { ...key, sessionId, position: { in: records.map((each) => each.position) } },
      ],
    },
    select: { id: true, sessionId: true, externalId: true, position: true },
  });
  const placed: MessageRecord[] = [];
  let end = messageCount;
  for (const record of records) {
    const inSession = stored.filter((each) => each.sessionId === sessionId);
    if (stored.some(({ id }) => id === record.id) || inSession.some((each) => each.externalId === record.externalId))
      continue;
    const position = inSession.some((each) => each.position === record.position) ? end : record.position;
    end = Math.max(end, position + 1);
    placed.push({ ...record, position });
    stored.push({ ...record, position });
  }
  return placed;
}

/** A session that has a summary keeps it. */
async function storeSummaries(held: Held, records: SummaryRecord[], rules: RedactionRules): Promise<number> {
  if (!records.length) return 0;
  const data = records.map((each) => rowOf(safeSummary(each, rules), held.key.tenantId));
  const added = await held.tx.summary.createManyAndReturn({ data, skipDuplicates: true });
  // Retention may have taken the messages that it covers, and new ones must still count as unsummarised.
  for (const summary of added) await reserveThrough(held, summary.sessionId, summary.throughPosition);
  const items = added.map((summary) => ({ id: summary.id, project: summary.project, text: summaryText(summary) }));
  await addItems(held, 'summary', items);
  return added.length;
}

async function reserveThrough({ tx, key }: Held, id: string, position: number): Promise<void> {
  await tx.session.updateMany({
    where: { ...key, id, messageCount: { lte: position } },
    data: { messageCount: position + 1 },
  });
}
