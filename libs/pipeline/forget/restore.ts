import { addRivals, type Held, settle } from '#libs/memory/index.js';
import { byId, type Memory, Prisma } from '#libs/platform/database/index.js';
import type { HeldRecords } from '../correct/index.js';
import { compareLater } from '../reconcile/index.js';

const MOST_COMPARED_AGAIN = 20;

/** Puts a forgetting's rows back. Call it once the texts are whole again. */
export async function restoreRecords(held: Held, records: HeldRecords, forgottenAt: Date): Promise<void> {
  const { tx, key } = held;
  const homes = new Map<string, string>();
  for (const memory of records.memories) homes.set(memory.id, await restoreMemory(held, memory, records));
  const home = (id: string) => homes.get(id) ?? id;

  for (const statement of records.statements) {
    const { sessionId, messageId: externalId, reading } = statement;
    // A quote is a piece of its message, which may have passed its retention since.
    const isOrphan = sessionId && externalId && !(await tx.message.count({ where: { ...key, sessionId, externalId } }));
    const own = { memoryId: home(statement.memoryId), quote: isOrphan ? null : statement.quote };
    await tx.statement.createMany({
      data: { ...statement, ...own, reading: reading ?? Prisma.DbNull },
      skipDuplicates: true,
    });
  }
  const rivalIds = records.rivalries.map(({ rivalId }) => home(rivalId));
  const present = (await tx.memory.findMany({ where: { ...key, id: { in: rivalIds } } })).map(byId);
  for (const { memoryId, rivalId } of records.rivalries) {
    if (homes.has(memoryId) && present.includes(home(rivalId))) await addRivals(held, home(memoryId), [home(rivalId)]);
  }
  const reminders = records.reminders.map((each) => ({ ...each, memoryId: home(each.memoryId) }));
  await tx.reminder.createMany({ data: reminders, skipDuplicates: true });
  await settle(held, [...new Set(homes.values())]);
  await restoreNotes(held, records);

  // What was said meanwhile could not be compared with these, and may replace them.
  const keys = { hasSome: records.memories.flatMap((memory) => memory.keys) };
  const newer = await tx.memory.findMany({
    where: { ...key, keys, id: { notIn: [...homes.values()] }, updatedAt: { gte: forgottenAt } },
    orderBy: { id: 'desc' },
    take: MOST_COMPARED_AGAIN,
  });
  for (const { id } of newer) await compareLater(held, id, null);
}

/** Returns the id of the memory that takes its statements, which is another if the user has said the same again. */
async function restoreMemory(held: Held, memory: Memory, { memories }: HeldRecords): Promise<string> {
  const { tx, key } = held;
  const { id, content, project, eventAt, teamRuleId } = memory;
  const same = await tx.memory.findFirst({
    where: { ...key, OR: [{ id }, { content, project, eventAt, id: { notIn: memories.map(byId) } }] },
    orderBy: { id: 'asc' },
  });
  if (same) return same.id;
  const isProposed =
    teamRuleId && (await held.asTeam((team) => tx.memory.count({ where: { ...team.key, id: teamRuleId } })));
  // As a pending memory it is not yet indexed, and `settle` works out the rest.
  const unsettled = { status: 'pending', verdict: 'pending', supersededBy: null, mergedInto: null };
  await tx.memory.createMany({
    data: { ...memory, ...unsettled, valuePhrases: [], teamRuleId: isProposed ? teamRuleId : null },
  });
  return id;
}

async function restoreNotes({ tx, key, now }: Held, { notes }: HeldRecords): Promise<void> {
  for (const note of notes.filter(({ expiresAt }) => new Date(expiresAt) > now)) {
    const { sessionId, project } = note;
    const isReplaced = await tx.workingNote.count({ where: { ...key, sessionId, project, key: note.key } });
    if (!isReplaced && (await tx.session.count({ where: { ...key, id: sessionId } })))
      await tx.workingNote.createMany({ data: note });
  }
}
