// Two memories are linked when the later may have replaced the earlier. Both stay, and a context shows them together.
import type { Held } from './owners.js';

export async function addLinks({ tx, key }: Held, memoryId: string, otherIds: string[]): Promise<void> {
  const others = otherIds.filter((id) => id !== memoryId);
  if (!others.length) return;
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
