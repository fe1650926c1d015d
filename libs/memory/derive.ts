import type { Reading } from '#libs/understanding/index.js';
import { type Memory, TEAM } from '#libs/platform/database/index.js';
import { mergedStanding, partsOf } from './merged.js';
import type { Held } from './owners.js';
import { columnsOf } from './reading.js';
import { addItems, type Embedded, removeItems } from './search/items.js';
import { isIndexed, type Standing, standingOf, type Status, statusOf, successorOf } from './standing.js';

// The two steps of `settle`, which is the way to call them.

const ENDED: Status[] = ['superseded', 'rejected', 'expired'];

/** Derives a memory from its statements. Returns its wording, or null if it has gone. */
export async function restate(held: Held, before: Memory, embedded?: Embedded | null): Promise<string | null> {
  const { tx, key, now } = held;
  const team = key.ownerId === TEAM;
  const where = { ...key, id: before.id };
  const standing = await loadStanding(held, before.id);
  if (!standing) {
    await tx.memory.deleteMany({ where });
    if (before.status === 'active') await updateCopies(held, before);
    return null;
  }

  const { reading, ...derived } = standing;
  const woken = derived.lastAssertionId !== before.lastAssertionId || (!team && derived.lastSeenAt > before.lastSeenAt);
  const lapsed =
    woken && before.expiresAt !== null && before.expiresAt <= (derived.assertedAt.at(-1) ?? derived.lastSeenAt);
  await tx.memory.updateMany({
    where,
    data: {
      ...columnsOf(reading, derived.timezone),
      ...derived,
      ...(woken && { resting: null }),
      ...(lapsed && { expiresAt: null }),
      examined: false,
      updatedAt: now,
    },
  });

  const [wasIndexed, indexed] = [isIndexed(before, team), isIndexed(derived, team)];
  const reworded = reading.content !== before.content;
  if (wasIndexed && (reworded || !indexed)) await removeItems(held, 'memory', [before.id]);
  if (indexed && (reworded || !wasIndexed)) {
    await addItems(held, 'memory', [{ id: before.id, project: before.project, text: reading.content }], embedded);
  }
  return reading.content;
}

async function loadStanding({ tx, key }: Held, memoryId: string): Promise<Standing | null> {
  const statements = await tx.statement.findMany({ where: { ...key, memoryId } });
  const merge = statements.find(({ kind }) => kind === 'merge');
  const parts = merge ? await partsOf(tx, key, [memoryId]) : [];
  if (merge && parts.length) return mergedStanding(merge.reading as unknown as Reading, parts, statements);
  return standingOf(statements, key.ownerId === TEAM);
}

/** Derives the memories' statuses from their rivals, and returns them as they now are. */
export async function rank(held: Held, ids: string[]): Promise<Memory[]> {
  const { tx, key, now } = held;
  const rivalries = await tx.rivalry.findMany({ where: { ...key, memoryId: { in: ids } } });
  const involved = [...new Set([...ids, ...rivalries.map((each) => each.rivalId)])];
  const memories = new Map(
    (await tx.memory.findMany({ where: { ...key, id: { in: involved } } })).map((each) => [each.id, each]),
  );

  const rivalsOf = new Map(ids.map((id) => [id, [] as Memory[]]));
  for (const { memoryId, rivalId } of rivalries) rivalsOf.get(memoryId)!.push(memories.get(rivalId)!);

  const ranked: Memory[] = [];
  for (const memory of ids.flatMap((id) => memories.get(id) ?? [])) {
    const supersededBy = successorOf(memory, rivalsOf.get(memory.id)!) ?? memory.mergedInto;
    const status = statusOf({ ...memory, supersededBy });
    ranked.push({ ...memory, status, supersededBy });
    if (status === memory.status && supersededBy === memory.supersededBy) continue;
    const data = { status, supersededBy, examined: false, updatedAt: now };
    await tx.memory.updateMany({ where: { ...key, id: memory.id }, data });
    const ended = ENDED.includes(status);
    if (memory.status === 'active' ? ended : status === 'active' && memory.status !== 'pending')
      await updateCopies(held, memory);
    if (!ended) continue;
    await tx.review.deleteMany({ where: { ...key, memoryId: memory.id, reason: { not: 'proposal' } } });
  }
  return ranked;
}

async function updateCopies(held: Held, rule: Memory): Promise<void> {
  if (rule.ownerId !== TEAM) return;
  await held.schedule({ kind: 'retire', subject: rule.id, dueAt: held.now, urgent: true });
}
