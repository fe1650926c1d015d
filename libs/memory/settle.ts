import { stillSays } from '#libs/language/merge/index.js';
import { byId, type Memory } from '#libs/platform/database/index.js';
import { rank, restate } from './derive.js';
import { isUnsaid, partsAtIssue, partsLeaving, partsOf } from './merged.js';
import type { Held } from './owners.js';
import { syncReminders } from './reminders.js';
import type { Embedded } from './search/items.js';
import { addRivals } from './statements.js';

/**
 * Brings memories, their rivals and the merges that they are in into line with their statements, after any were added
 * or erased. A memory left with none goes. `embedded` holds vectors already made for some wordings, which spares
 * waiting for the worker.
 */
export async function settle(held: Held, memoryIds: string[], embedded?: Embedded | null): Promise<void> {
  if (!memoryIds.length) return;
  const { tx, key } = held;
  const memories = await tx.memory.findMany({ where: { ...key, id: { in: memoryIds } } });
  const rivalries = await tx.rivalry.findMany({ where: { ...key, memoryId: { in: memoryIds } } });
  const outdated = new Set<string | null>();
  for (const memory of memories) {
    if ((await restate(held, memory, embedded)) !== memory.content) outdated.add(memory.mergedInto);
  }
  const affected = await withUnsettledRivals(
    held,
    memoryIds,
    rivalries.map((each) => each.rivalId),
  );
  const ranked = await rank(held, affected);
  await syncReminders(held, affected);

  const touched = [...memories, ...ranked, ...(await partsOf(tx, key, affected))];
  for (const id of new Set(touched.flatMap((each) => each.mergedInto ?? []))) {
    await (outdated.has(id) ? unmerge(held, id) : settleMerge(held, id, embedded));
  }
}

/** A setting with hundreds of past values has as many rivals, and a new value changes nothing for those replaced before it. */
async function withUnsettledRivals({ tx, key }: Held, changedIds: string[], rivalIds: string[]): Promise<string[]> {
  if (!rivalIds.length) return changedIds;
  const select = { id: true, assertedAt: true, supersededBy: true };
  const all = await tx.memory.findMany({ where: { ...key, id: { in: [...changedIds, ...rivalIds] } }, select });
  const lastAsserted = new Map(all.map(({ id, assertedAt }) => [id, assertedAt.at(-1)?.getTime() ?? Infinity]));
  const earliestChange = changedIds.reduce(
    (earliest, id) => Math.min(earliest, lastAsserted.get(id) ?? Infinity),
    Infinity,
  );
  const isSettled = (successor: string | null) =>
    successor !== null && (lastAsserted.get(successor) ?? Infinity) < earliestChange;
  return [...new Set([...changedIds, ...all.filter((each) => !isSettled(each.supersededBy)).map(byId)])];
}

/** Puts memories to rest, or with null wakes them. */
export async function rest(held: Held, ids: string[], resting: 'dormant' | 'expired' | null): Promise<void> {
  await held.tx.memory.updateMany({ where: { ...held.key, id: { in: ids } }, data: { resting } });
  await rank(held, ids);
  await syncReminders(held, ids);
}

/** Brings a merged memory's parts back. The whole goes, unless somebody has said it too. */
export async function unmerge(held: Held, wholeId: string): Promise<void> {
  await release(held, wholeId, await partsOf(held.tx, held.key, [wholeId]));
}

async function settleMerge(held: Held, wholeId: string, embedded?: Embedded | null): Promise<void> {
  const { tx, key } = held;
  const whole = await find(held, wholeId);
  if (!whole) return unmerge(held, wholeId);
  if (isUnsaid(whole)) await passRivalsOn(held, whole);
  const leaving = partsLeaving(whole, await partsOf(tx, key, [wholeId]));
  if (leaving.length) return release(held, wholeId, leaving);
  await restate(held, whole, embedded);
  await rank(held, [wholeId]);
}

/** A language model may name the whole as replaced. What it means is one of the parts. */
async function passRivalsOn(held: Held, whole: Memory): Promise<void> {
  const { tx, key } = held;
  for (const { rivalId } of await tx.rivalry.findMany({ where: { ...key, memoryId: whole.id } })) {
    const parts = partsAtIssue((await find(held, rivalId))!, await partsOf(tx, key, [whole.id])).map(byId);
    await addRivals(held, rivalId, parts);
    await rank(held, parts);
  }
}

async function release(held: Held, wholeId: string, parts: Memory[]): Promise<void> {
  const { tx, key } = held;
  const where = { ...key, id: { in: parts.map(byId) } };
  await tx.memory.updateMany({ where, data: { mergedInto: null } });
  const before = await find(held, wholeId);
  if (before) {
    const { pinned, expiresAt, lastUsedAt } = before;
    await tx.memory.updateMany({ where, data: { pinned: pinned || undefined, lastUsedAt: lastUsedAt ?? undefined } });
    if (expiresAt)
      await tx.memory.updateMany({ where: { ...where, lastSeenAt: { lt: expiresAt } }, data: { expiresAt } });
    await tx.statement.deleteMany({ where: { ...key, memoryId: wholeId, kind: 'merge' } });
    await restate(held, before);
  }
  const released = await rank(held, parts.map(byId));

  // A sentence that its user said stays, and whatever replaced one of its parts replaces it too.
  const whole = before && (await find(held, wholeId));
  if (!whole) return;
  const named = released.filter((part) => stillSays(whole.content, part.content));
  await addRivals(
    held,
    wholeId,
    named.flatMap((part) => part.supersededBy ?? []),
  );
  await settle(held, [wholeId]);
}

function find({ tx, key }: Held, id: string): Promise<Memory | null> {
  return tx.memory.findFirst({ where: { ...key, id } });
}
