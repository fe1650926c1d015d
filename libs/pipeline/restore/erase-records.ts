import { DELETED_MARK } from '#libs/language/text/index.js';
import { type Held, raiseEpoch } from '#libs/memory/index.js';
import { byId, TEAM } from '#libs/platform/database/index.js';
import type { Blanking, DetailsOf } from '#libs/platform/erasures/index.js';
import { eraseForgotten, eraseStatements, markCuts, planFor, withdrawProposalsOf } from '../correct/index.js';
import { summariseAfterSilence } from '../summarise/index.js';

/**
 * Repeats what a deletion did, and not its search. The backup may hold a message without the memory that was later
 * drawn from it, and a search would then have nothing to start from.
 */
export async function eraseRecords(held: Held, erased: DetailsOf<'records'>): Promise<void> {
  const { tx, key } = held;
  const { messages = [], summaries = [], notes = [], quotes = [], forgettings = [] } = erased;
  await raiseEpoch(held);
  for (const id of forgettings) await eraseForgotten(held, id);
  const quoting = { ...key, id: { in: quotes }, quote: { not: null } };
  await tx.statement.updateMany({ where: quoting, data: { quote: DELETED_MARK } });
  const sessions = [...(await eraseMemories(held, erased)), ...(await blankMessages(held, messages))];

  // Summaries and working memory get rewritten, so the backup's may say what the live ones no longer did.
  const inSessionsOr = (ids: string[]) => ({ ...key, OR: [{ id: { in: ids } }, { sessionId: { in: sessions } }] });
  await tx.workingNote.deleteMany({ where: inSessionsOr(notes) });
  const stale = await tx.summary.findMany({ where: inSessionsOr(summaries) });
  await tx.summary.deleteMany({ where: inSessionsOr(summaries) });
  for (const { sessionId, saidAt } of stale) await summariseAfterSilence(held, sessionId, saidAt);
}

/** Returns the sessions in which they were said. */
async function eraseMemories(held: Held, { memories = [], statements = [] }: DetailsOf<'records'>): Promise<string[]> {
  const { tx, key } = held;
  const said = await tx.statement.findMany({
    where: { ...key, OR: [{ memoryId: { in: memories } }, { id: { in: statements } }] },
  });
  if (!said.length) return [];
  const rows = await tx.memory.findMany({ where: { ...key, id: { in: said.map(({ memoryId }) => memoryId) } } });
  const plan = { ...(await planFor(held, [], rows)), statements: said };
  await eraseStatements(held, plan);
  if (key.ownerId !== TEAM) await withdrawProposalsOf(held, plan);
  return said.flatMap((each) => each.sessionId ?? []);
}

/** Returns their sessions. Offsets mean nothing in another text than the one that they were taken from, so that goes whole. */
async function blankMessages(held: Held, blankings: Blanking[]): Promise<string[]> {
  const rows = await held.tx.message.findMany({ where: { ...held.key, id: { in: blankings.map(byId) } } });
  const cuts = rows.map((row) => {
    const { length, cut } = blankings.find(({ id }) => id === row.id)!;
    const stretches = length === row.content.length ? cut : [{ start: 0, end: row.content.length }];
    return { kind: 'message' as const, row, stretches: [stretches] };
  });
  await markCuts(held, cuts);
  return rows.map(({ sessionId }) => sessionId);
}
