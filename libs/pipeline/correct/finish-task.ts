import { type Held, rest } from '#libs/memory/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';

/** A finished task expires, so saying it again, or confirming it, opens it again. One that has ended is left as it is. */
export async function finishTask(held: Held, { id, type, status }: Memory): Promise<string> {
  if (type !== 'task') throw new KinmemError('conflict', 'Only a task can be marked done.');
  if (status !== 'active') return id;
  await held.tx.memory.updateMany({ where: { ...held.key, id }, data: { expiresAt: held.now } });
  await rest(held, [id], 'expired');
  return id;
}
