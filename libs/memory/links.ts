// Two memories are linked when the later may have replaced the earlier. Both stay, and a context shows them together.
import { byId, type Memory } from '#libs/platform/database/index.js';
import type { Held } from './owners.js';
import { unmerge } from './settle.js';

export async function addLinks(
  held: Held,
  memoryId: string,
  linked: Pick<Memory, 'id' | 'mergedInto'>[],
): Promise<void> {
  const { tx, key } = held;
  const others = linked.map(byId).filter((id) => id !== memoryId);
  if (!others.length) return;
  // A link shows only between active memories, which a merged sentence's parts are not.
  for (const whole of new Set(linked.flatMap(({ mergedInto }) => mergedInto ?? []))) await unmerge(held, whole);
  await tx.$executeRaw`
    UPDATE memories SET linked = ARRAY(
      SELECT DISTINCT unnest(linked || CASE WHEN id = ${memoryId}::uuid THEN ${others}::uuid[] ELSE ARRAY[${memoryId}::uuid] END) ORDER BY 1)
    WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId} AND id = ANY (${[memoryId, ...others]}::uuid[])`;
}

export async function removeLink({ tx, key }: Held, oneId: string, otherId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE memories SET linked = array_remove(array_remove(linked, ${oneId}::uuid), ${otherId}::uuid)
    WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId} AND id IN (${oneId}::uuid, ${otherId}::uuid)`;
}
