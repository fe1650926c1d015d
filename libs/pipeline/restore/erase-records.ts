import { addItems, type Held, messageItem, raiseEpoch, removeItems } from '#libs/memory/index.js';
import { TEAM } from '#libs/platform/database/index.js';
import { type Blanking, type DetailsOf, repeatBlanking } from '#libs/platform/erasures/index.js';
import { eraseForgotten, withdrawProposals, withdrawStatements } from '../correct/index.js';
import { summariseAfterSilence } from '../summarise/index.js';

/**
 * Repeats what a deletion did, and not its search. The backup may hold a message without the memory that was later
 * drawn from it, and a search would then have nothing to start from.
 */
export async function eraseRecords(held: Held, erased: DetailsOf<'records'>): Promise<void> {
  const { tx, key } = held;
  const { memories = [], messages = [], summaries = [], notes = [], quotes = [], forgettings = [] } = erased;
  await raiseEpoch(held);
  for (const id of forgettings) await eraseForgotten(held, id);
  await tx.statement.updateMany({ where: { ...key, id: { in: quotes } }, data: { quote: null } });
  const sessions = [...(await eraseMemories(held, memories)), ...(await blankMessages(held, messages))];

  // Summaries and working memory get rewritten, so the backup's may say what the live ones no longer did.
  const inSessionsOr = (ids: string[]) => ({ ...key, OR: [{ id: { in: ids } }, { sessionId: { in: sessions } }] });
  await tx.workingNote.deleteMany({ where: inSessionsOr(notes) });
  const stale = await tx.summary.findMany({ where: inSessionsOr(summaries) });
  await tx.summary.deleteMany({ where: inSessionsOr(summaries) });
  for (const { sessionId, saidAt } of stale) await summariseAfterSilence(held, sessionId, saidAt);
}

/** Returns the sessions in which they were said. */
async function eraseMemories(held: Held, ids: string[]): Promise<string[]> {
  if (!ids.length) return [];
  const { tx, key } = held;
  const memories = await tx.memory.findMany({ where: { ...key, id: { in: ids } } });
  const said = await tx.statement.groupBy({ by: 'sessionId', where: { ...key, memoryId: { in: ids } } });
  await withdrawStatements(held, { memoryId: { in: ids } });
  const rules = memories.flatMap((each) => each.teamRuleId ?? []);
  if (key.ownerId !== TEAM && rules.length)
    await held.asTeam((team) => withdrawProposals(team, { authorId: key.ownerId, memoryId: { in: rules } }));
  return said.flatMap((each) => each.sessionId ?? []);
}

/** Returns their sessions. */
async function blankMessages(held: Held, blankings: Blanking[]): Promise<string[]> {
  const { tx, key } = held;
  const sessions = new Set<string>();
  for (const blanking of blankings) {
    const where = { ...key, id: blanking.id };
    const message = await tx.message.findFirst({ where });
    if (!message) continue;
    const content = repeatBlanking(message.content, blanking);
    await tx.message.updateMany({ where, data: { content } });
    await removeItems(held, 'message', [message.id]);
    await addItems(held, 'message', [messageItem({ ...message, content })]);
    sessions.add(message.sessionId);
  }
  return [...sessions];
}
