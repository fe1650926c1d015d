import { SOURCE_IN_SIGHT } from '#libs/memory/index.js';
import { byId, type Memory, type OwnerKey, type Statement, type Transaction } from '#libs/platform/database/index.js';
import type { Reading } from '#libs/understanding/index.js';
import type { ExportedRecord } from './records.js';

const PAGE_MEMORIES = 100;

/**
 * The next memories, each followed by its statements, review and reminder. Newest come first, so that an import meets
 * a value before the one that it replaced. A merged memory and its parts stay together, whole first: `sentEarly` holds
 * those that a later page must therefore leave out.
 */
export async function memoryPage(
  tx: Transaction,
  key: OwnerKey,
  before: string | undefined,
  sentEarly: Set<string>,
): Promise<{ records: ExportedRecord[]; lastId: string | undefined }> {
  const page = await tx.memory.findMany({
    where: { ...key, id: { lt: before } },
    orderBy: { id: 'desc' },
    take: PAGE_MEMORIES,
  });
  if (!page.length) return { records: [], lastId: undefined };

  const relatives = await withRelatives(tx, key, page);
  const memories: Memory[] = [];
  for (const memory of page) {
    const unsent = sentEarly.has(memory.id) ? [] : familyOf(memory, relatives);
    for (const each of unsent) sentEarly.add(each.id);
    sentEarly.delete(memory.id);
    memories.push(...unsent);
  }
  return { records: await withDetails(tx, key, memories), lastId: page.at(-1)!.id };
}

async function withRelatives(tx: Transaction, key: OwnerKey, memories: Memory[]): Promise<Memory[]> {
  const ids = memories.map(byId);
  const wholes = memories.flatMap((each) => each.mergedInto ?? []);
  const more = await tx.memory.findMany({
    where: { ...key, id: { notIn: ids }, OR: [{ mergedInto: { in: ids } }, { id: { in: wholes } }] },
  });
  return more.length ? withRelatives(tx, key, [...memories, ...more]) : memories;
}

function familyOf(memory: Memory, relatives: Memory[]): Memory[] {
  const whole = relatives.find((each) => each.id === memory.mergedInto);
  if (whole) return familyOf(whole, relatives);
  const withParts = (each: Memory): Memory[] => [
    each,
    ...relatives
      .filter((part) => part.mergedInto === each.id)
      .sort((a, b) => (a.id < b.id ? 1 : -1))
      .flatMap(withParts),
  ];
  return withParts(memory);
}

async function withDetails(tx: Transaction, key: OwnerKey, memories: Memory[]): Promise<ExportedRecord[]> {
  const where = { ...key, memoryId: { in: memories.map(byId) } };
  const statements = await statementsOf(tx, key, memories.map(byId));
  const rivalries = await tx.rivalry.findMany({ where, orderBy: { rivalId: 'asc' } });
  const reviews = await tx.review.findMany({ where });
  const reminders = await tx.reminder.findMany({ where });

  return memories.flatMap((memory): ExportedRecord[] => {
    const its = <Row extends { memoryId: string }>(rows: Row[]) => rows.filter((row) => row.memoryId === memory.id);
    const told = its(statements);
    // It was deleted between two of the queries.
    if (!told.length) return [];
    return [
      { record: 'memory', ...memory, rivals: its(rivalries).map((each) => each.rivalId) },
      ...told.map((each) => ({
        record: 'statement' as const,
        ...each,
        reading: each.reading as unknown as Reading | null,
      })),
      ...its(reviews).map((each) => ({ record: 'review' as const, ...each })),
      ...its(reminders).map((each) => ({ record: 'reminder' as const, ...each })),
    ];
  });
}

/** A statement whose source is out of sight is still exported, or its memory could not be derived again. */
async function statementsOf(tx: Transaction, key: OwnerKey, memoryIds: string[]): Promise<Statement[]> {
  const statements = await tx.statement.findMany({
    where: { ...key, memoryId: { in: memoryIds } },
    orderBy: { id: 'asc' },
  });
  const inSight = await tx.$queryRaw<{ id: string }[]>`
    SELECT s.id FROM statements s WHERE s.tenant_id = ${key.tenantId}::uuid AND s.owner_id = ${key.ownerId}
      AND s.memory_id = ANY (${memoryIds}::uuid[]) AND ${SOURCE_IN_SIGHT}`;
  const shown = new Set(inSight.map(byId));
  return statements.map((each) =>
    shown.has(each.id) ? each : { ...each, sessionId: null, messageId: null, quote: null },
  );
}
