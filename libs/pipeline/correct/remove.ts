import { addRivals, type Held, raiseEpoch, settle, unmerge } from '#libs/memory/index.js';
import { byId } from '#libs/platform/database/index.js';
import { type Plan, sourceCuts } from './removal-plan.js';
import { NO_MODEL } from './traces/finder.js';
import { TraceReader } from './traces/reader.js';
import { holdsAny, loadFinder, type Target } from './traces/target.js';
import { cutTexts } from './traces/texts.js';
import { withdrawProposals } from './withdraw.js';

const MOST_WAITING = 200;

/** Erases a plan's statements, and with them each memory that has no others. */
export async function eraseStatements(held: Held, { memories, wholes, statements }: Plan): Promise<void> {
  const { tx, key } = held;
  await raiseEpoch(held);
  // The version before one that goes alone must stay replaced by the version after it.
  for (const { id, supersededBy } of memories.filter(
    (each) => !memories.some((next) => next.id === each.supersededBy),
  )) {
    if (!supersededBy) continue;
    const earlier = await tx.memory.findMany({ where: { ...key, supersededBy: id } });
    await addRivals(held, supersededBy, earlier.map(byId));
  }
  for (const { id } of wholes) await unmerge(held, id);
  await tx.statement.deleteMany({ where: { ...key, id: { in: statements.map(byId) } } });
  await settle(held, memories.map(byId));
}

/** Does that and puts it on record. `heldBy` is the forgetting that keeps them for an undo. */
export async function removeMemories(held: Held, plan: Plan, heldBy: string | null): Promise<void> {
  if (!plan.memories.length) return raiseEpoch(held);
  await eraseStatements(held, plan);
  const ids = plan.memories.map(byId);
  const left = (await held.tx.memory.findMany({ where: { ...held.key, id: { in: ids } } })).map(byId);
  const memories = ids.filter((id) => !left.includes(id));
  const statements = plan.statements.filter(({ memoryId }) => left.includes(memoryId)).map(byId);
  await held.recordErasure({ kind: 'records', details: { heldBy, memories, statements } });
}

/** Withdraws what the erased memories proposed to the team, unless one that stays proposes it too. */
export async function withdrawProposalsOf(held: Held, { memories }: Plan): Promise<void> {
  const { tx, key } = held;
  const ruleIds = memories.flatMap(({ teamRuleId }) => teamRuleId ?? []);
  const stillProposed = await tx.memory.findMany({ where: { ...key, teamRuleId: { in: ruleIds } } });
  const memoryId = { in: ruleIds, notIn: stillProposed.map(({ teamRuleId }) => teamRuleId!) };
  await held.asTeam((team) => withdrawProposals(team, { authorId: key.ownerId, memoryId }));
}

/**
 * Cuts what cannot wait for the sweep: the turns that said the fact, and those not yet extracted, which would make a
 * memory of it again. Returns the target with the further turns that turned out to say it.
 */
export async function cutAtOnce(held: Held, plan: Plan, target: Target, heldBy: string | null): Promise<Target> {
  const { tx, key } = held;
  await cutTexts(held, await sourceCuts(held, plan, target), heldBy);

  const { finder, kept } = await loadFinder(tx, key, target);
  const waiting = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM messages WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId}
      AND extraction <> 'done' AND role = 'user' AND ${holdsAny('content', finder.needles)} LIMIT ${MOST_WAITING}`;
  const messages = await tx.message.findMany({ where: { ...key, id: { in: waiting.map(byId) } } });
  const reader = new TraceReader(target, finder, kept);
  const turns = messages.map((message) => ({ message, answers: null, closely: false }));
  await cutTexts(held, reader.inMessages(turns, NO_MODEL), heldBy);
  return { ...target, sources: reader.sources };
}
