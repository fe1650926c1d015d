// Tells the memories that are an extractor's work alone from those that a person has had a hand in.
import { type Held, isUnsaid } from '#libs/memory/index.js';
import { byId, type Memory, type Statement } from '#libs/platform/database/index.js';

export interface Stated extends Memory {
  statements: Statement[];
}

export async function withStatements({ tx, key }: Held, ids: string[]): Promise<Stated[]> {
  const memories = await tx.memory.findMany({ where: { ...key, id: { in: ids } } });
  const statements = await tx.statement.findMany({ where: { ...key, memoryId: { in: ids } } });
  return memories.map((memory) => ({
    ...memory,
    statements: statements.filter(({ memoryId }) => memoryId === memory.id),
  }));
}

/** Open sharing approves in the name of the message that proposed, so a person's act is one that has no message. */
export function isTouched({ pinned, statements }: Stated): boolean {
  return pinned || statements.some(({ kind, messageId, requested }) => kind !== 'merge' && (requested || !messageId));
}

/** Of a user's memories, the ids of those in force or replaced that nobody has touched, nor their merged whole or team rule. */
export async function openAmong(held: Held, memories: Stated[]): Promise<Set<string>> {
  const wholes = await withStatements(
    held,
    memories.flatMap(({ mergedInto }) => mergedInto ?? []),
  );
  const ruleIds = memories.flatMap(({ teamRuleId }) => teamRuleId ?? []);
  const rules = ruleIds.length ? await held.asTeam((team) => withStatements(team, ruleIds)) : [];
  const isOpen = (memory: Stated) => {
    const whole = wholes.find(({ id }) => id === memory.mergedInto);
    const rule = rules.find(({ id }) => id === memory.teamRuleId);
    const counts = whole
      ? whole.status === 'active' && isUnsaid(whole)
      : ['active', 'superseded'].includes(memory.status);
    return counts && ![memory, whole, rule?.status === 'active' && rule].some((each) => each && isTouched(each));
  };
  return new Set(memories.filter(isOpen).map(byId));
}
