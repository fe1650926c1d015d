import { addLinks, addRivals, asJson, type Embedded, type Held, settle, syncReminders } from '#libs/memory/index.js';
import { byId, TEAM } from '#libs/platform/database/index.js';
import { compareLater } from '../reconcile/index.js';
import { addMemories } from './add-memories.js';
import { type Placed, type Placements, wordingOf } from './place-memories.js';
import { type Added, rowOf } from './records.js';

export interface Links {
  own: Placements;
  team: Placements;
}

/** Stores statements and the little that does not follow from them. The rest is derived, as for any write. */
export async function storeMemories(
  held: Held,
  placed: Placed[],
  links: Links,
  embedded: Embedded | null,
): Promise<Partial<Added>> {
  const { tx, key } = held;
  const fresh = placed.filter((each) => each.isNew);
  await addMemories(held, fresh, links.team, embedded);
  const statements = await tx.statement.createManyAndReturn({
    data: placed.flatMap(({ id, statements: own }) =>
      own.map(({ reading, ...statement }) => ({
        ...rowOf({ ...statement, reading: null }, key.tenantId),
        memoryId: id,
        reading: reading ? asJson(reading) : undefined,
      })),
    ),
    select: { memoryId: true, sessionId: true, messageId: true },
    skipDuplicates: true,
  });
  const changed = placed.filter(({ id }) => statements.some((each) => each.memoryId === id));
  if (!changed.length) return {};

  await markExtracted(held, statements);
  await tie(held, changed, links.own);
  for (const { id, uncompared } of fresh) if (uncompared) await compareLater(held, id, null);
  const isMissed = (memory: Placed, { status, eventAt }: { status: string; eventAt: Date }) =>
    (status === 'scheduled' || Boolean(wordingOf(memory).event?.recurrence)) && eventAt < held.now;
  const reminders = await tx.reminder.createMany({
    data: fresh.flatMap((each) =>
      each.reminder && !isMissed(each, each.reminder) ? rowOf(each.reminder, key.tenantId) : [],
    ),
    skipDuplicates: true,
  });
  // Settling takes several queries a memory, and would change nothing in a new one that has no ties.
  const isTied = ({ id, isNew, value, contradicts, mergedInto }: Placed) =>
    !isNew || value.rivals.length || contradicts.length || mergedInto || placed.some((part) => part.mergedInto === id);
  await settle(held, changed.filter(isTied).map(byId), embedded);
  await syncReminders(held, fresh.filter((each) => !isTied(each)).map(byId));
  await restoreState(held, changed);
  const reviews = await openReviews(held, changed);
  return { memories: fresh.length, statements: statements.length, reminders: reminders.count, reviews };
}

/** A message that was extracted while the export ran is marked as waiting there, although its statements follow. */
async function markExtracted(
  { tx, key }: Held,
  statements: { sessionId: string | null; messageId: string | null }[],
): Promise<void> {
  const cited = statements.flatMap(({ sessionId, messageId }) =>
    sessionId && messageId ? { sessionId, externalId: messageId } : [],
  );
  if (!cited.length) return;
  await tx.message.updateMany({ where: { ...key, extraction: 'pending', OR: cited }, data: { extraction: 'done' } });
}

/** Each of two rivals or linked memories names the other, so one that is not here yet is tied when it comes. */
async function tie(held: Held, changed: Placed[], own: Placements): Promise<void> {
  const present = async (exported: string[], stored: string[]) => {
    const where = { ...held.key, id: { in: [...exported.map((id) => own.storedId(id)), ...stored] } };
    return where.id.in.length ? held.tx.memory.findMany({ where, select: { id: true, mergedInto: true } }) : [];
  };
  for (const { id, value, contradicts, mayContradict } of changed) {
    await addRivals(held, id, (await present(value.rivals, contradicts)).map(byId));
    await addLinks(held, id, await present(value.linked, mayContradict));
  }
}

/** After settling, since new statements wake a memory. One that was here before gains only a pin. */
async function restoreState(held: Held, changed: Placed[]): Promise<void> {
  for (const { id, isNew, value } of changed) {
    const { pinned, resting, expiresAt } = value;
    if (!pinned && !(isNew && (resting || expiresAt))) continue;
    const data = isNew ? { pinned, resting, expiresAt } : { pinned };
    await held.tx.memory.updateMany({ where: { ...held.key, id }, data });
  }
  await settle(held, changed.filter(({ isNew, value }) => isNew && value.resting).map(byId));
}

/** Opens those that still have something to decide. A proposal that nobody has ruled on always has one. */
async function openReviews({ tx, key, now }: Held, changed: Placed[]): Promise<number> {
  const reviewed = changed.filter((each) => each.review || key.ownerId === TEAM);
  if (!reviewed.length) return 0;
  const memories = await tx.memory.findMany({ where: { ...key, id: { in: reviewed.map(byId) } } });
  const data = memories.flatMap(({ id: memoryId, status }) => {
    const { review } = reviewed.find((each) => each.id === memoryId)!;
    if (status === 'pending') return { ...key, memoryId, reason: 'proposal', openedAt: review?.openedAt ?? now };
    if (!review || status === 'rejected') return [];
    const moot = review.reason === 'proposal' ? key.ownerId !== TEAM || status === 'active' : status === 'superseded';
    return moot ? [] : { ...key, memoryId, reason: review.reason, openedAt: review.openedAt };
  });
  return (await tx.review.createMany({ data, skipDuplicates: true })).count;
}
