import { asJson, type Held, readingOf, settle } from '#libs/memory/index.js';
import { byId, type Memory, type Prisma } from '#libs/platform/database/index.js';
import { type Reading, withoutCarriedOver } from '#libs/understanding/index.js';
import { openReview } from '../reconcile/index.js';

export interface Withdrawn {
  statements: number;
  /** Those that nobody else had said. */
  memories: number;
}

type Which = Prisma.StatementWhereInput;

const NAMELESS = { origin: 'erased', assistant: '', authorId: null, sessionId: null, messageId: null, quote: null };

/** Erases statements and works out what holds without them, which restores whatever they replaced. */
export async function withdrawStatements(held: Held, which: Which): Promise<Withdrawn> {
  const { tx, key } = held;
  const where = { ...which, ...key };
  const ids = await memoriesWith(held, where);
  const replaced = await tx.memory.findMany({ where: { ...key, id: { in: ids }, supersededBy: { not: null } } });
  const { count } = await tx.statement.deleteMany({ where });
  await settle(held, ids);
  await withdrawCarriedOver(held, replaced);
  return { statements: count, memories: ids.length - (await tx.memory.count({ where: { ...key, id: { in: ids } } })) };
}

/** A change holds the words that it carried over from the memory before it, and these go when that memory does. */
async function withdrawCarriedOver(held: Held, replaced: Memory[]): Promise<void> {
  if (!replaced.length) return;
  const { tx, key } = held;
  const remaining = (await tx.memory.findMany({ where: { ...key, id: { in: replaced.map(byId) } } })).map(byId);
  const successors = replaced.filter(({ id }) => !remaining.includes(id)).map(({ supersededBy }) => supersededBy!);
  await withoutCarriedWords(held, successors);
}

/** Each further change may have carried them on. */
async function withoutCarriedWords(held: Held, memoryIds: string[]): Promise<void> {
  const { tx, key } = held;
  const reworded: string[] = [];
  const where = { ...key, memoryId: { in: memoryIds }, kind: { in: ['said', 'approve'] } };
  for (const { id, memoryId, reading: stored } of await tx.statement.findMany({ where })) {
    const reading = stored as unknown as Reading | null;
    const content = reading && withoutCarriedOver(reading.content);
    if (!reading || content === reading.content) continue;
    await tx.statement.updateMany({
      where: { ...key, id },
      data: { reading: asJson({ ...reading, content: content! }) },
    });
    reworded.push(memoryId);
  }
  if (!reworded.length) return;
  await settle(held, reworded);
  const changed = await tx.memory.findMany({ where: { ...key, id: { in: reworded } } });
  await withoutCarriedWords(
    held,
    changed.flatMap(({ supersededBy }) => supersededBy ?? []),
  );
}

/** The same for what was put to the team. A rule that an admin approved stays, without its author or source. */
export async function withdrawProposals(team: Held, which: Which): Promise<Withdrawn> {
  const { tx, key } = team;
  const rulings = await tx.statement.findMany({ where: { ...which, ...key, kind: { in: ['approve', 'wrong'] } } });
  await anonymise(team, which, { authorId: null, id: { notIn: rulings.map(byId) } }, ['said']);
  const withdrawn = await withdrawStatements(team, which);
  // A proposal that has lost its ruling is undecided again.
  const where = { ...key, id: { in: rulings.map((each) => each.memoryId) }, status: 'pending' };
  for (const { id } of await tx.memory.findMany({ where })) await openReview(team, id, 'proposal');
  return withdrawn;
}

/** For a user who leaves. Whatever came into force stays, also where open sharing stood in for the admin. */
export async function disownProposals(team: Held, authorId: string): Promise<Withdrawn> {
  await anonymise(team, { authorId }, {}, ['said', 'approve']);
  return withdrawStatements(team, { authorId });
}

/** The statements keep only the words that were approved, which may not be their author's. */
async function anonymise(team: Held, which: Which, approval: Which, kinds: string[]): Promise<void> {
  const { tx, key } = team;
  const proposed = await memoriesWith(team, { ...which, ...key });
  const approved = await memoriesWith(team, { ...key, memoryId: { in: proposed }, kind: 'approve', ...approval });
  for (const rule of await tx.memory.findMany({ where: { ...key, id: { in: approved } } })) {
    await tx.statement.updateMany({
      where: { AND: [which, { ...key, memoryId: rule.id, kind: { in: kinds } }] },
      data: { ...NAMELESS, reading: asJson(readingOf(rule)) },
    });
  }
}

async function memoriesWith({ tx }: Held, where: Which): Promise<string[]> {
  return (await tx.statement.groupBy({ by: 'memoryId', where })).map((each) => each.memoryId);
}
