import { byId, type Memory, type Transaction } from '#libs/platform/database/index.js';
import { partsOf } from './merged.js';

/**
 * The memory with all that it replaced and all that replaced it, in the order in which they last held. A merged memory
 * comes with its parts, and a part with the merged memory, but not with the other parts.
 */
export async function versionsOf(tx: Transaction, memory: Memory): Promise<Memory[]> {
  const key = { tenantId: memory.tenantId, ownerId: memory.ownerId };
  const wholesOf = (parts: Memory[]) =>
    tx.memory.findMany({ where: { ...key, id: { in: parts.flatMap((part) => part.mergedInto ?? []) } } });
  const start = [memory, ...(await partsOf(tx, key, [memory.id])), ...(await wholesOf([memory]))];
  const found = new Map(start.map((each) => [each.id, each]));
  for (let frontier = start; frontier.length;) {
    const rivalries = await tx.rivalry.findMany({
      where: { ...key, memoryId: { in: frontier.map((each) => each.id) } },
    });
    const unseen = [...new Set(rivalries.map((each) => each.rivalId))].filter((id) => !found.has(id));
    const rivals = await tx.memory.findMany({ where: { ...key, id: { in: unseen } } });
    frontier = [];
    // One pass can link a whole chain, since the values of one setting are all rivals of each other.
    for (let linked = true; linked;) {
      const successors = new Set([...found.values()].map((each) => each.supersededBy));
      const next = rivals.filter(
        (each) => !found.has(each.id) && (successors.has(each.id) || found.has(each.supersededBy ?? '')),
      );
      for (const each of next) found.set(each.id, each);
      frontier.push(...next);
      linked = next.length > 0;
    }
  }
  for (const whole of await wholesOf([...found.values()])) found.set(whole.id, whole);

  const lastHeld = (each: Memory) => (each.assertedAt.at(-1) ?? each.lastSeenAt).getTime();
  const tieBreak = (each: Memory) => each.lastAssertionId ?? `~${each.id}`;
  return [...found.values()].sort((a, b) => lastHeld(a) - lastHeld(b) || (tieBreak(a) < tieBreak(b) ? -1 : 1));
}

/** Its versions in other projects. Only a move makes a rival there. */
export async function rivalsElsewhere(tx: Transaction, { tenantId, ownerId, id, project }: Memory): Promise<Memory[]> {
  const ids = await tx.$queryRaw<{ id: string }[]>`
    SELECT m.id FROM rivalries r JOIN memories m ON (m.tenant_id, m.owner_id, m.id) = (r.tenant_id, r.owner_id, r.rival_id)
    WHERE r.tenant_id = ${tenantId}::uuid AND r.owner_id = ${ownerId} AND r.memory_id = ${id}::uuid
      AND m.project IS DISTINCT FROM ${project}::text`;
  return ids.length ? tx.memory.findMany({ where: { tenantId, ownerId, id: { in: ids.map(byId) } } }) : [];
}
