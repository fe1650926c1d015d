import { newId, type OwnerKey, type Transaction } from '../database/index.js';
import type { TaskKind } from './catalogue.js';

export interface TaskRequest {
  kind: TaskKind;
  subject?: string;
  dueAt: Date;
  /** Someone is waiting: it goes ahead of the tenant's other work, and a later request cannot put it off. */
  urgent?: boolean;
}

/**
 * Records work in the transaction of its cause. A task for the same subject is moved, which debounces it. One that waits
 * to be retried stays put, or a caller who keeps asking would use up its attempts within a second.
 */
export async function scheduleTask(tx: Transaction, owner: OwnerKey, request: TaskRequest): Promise<void> {
  const { kind, subject = '', dueAt, urgent = false } = request;
  await tx.$executeRaw`
    INSERT INTO tasks (tenant_id, owner_id, kind, subject, id, urgent, due_at)
    VALUES (${owner.tenantId}::uuid, ${owner.ownerId}, ${kind}, ${subject}, ${newId()}::uuid, ${urgent}, ${dueAt})
    ON CONFLICT (tenant_id, owner_id, kind, subject) DO UPDATE SET
      revision = tasks.revision + 1,
      urgent = tasks.urgent OR excluded.urgent,
      due_at = CASE
        WHEN tasks.attempts > 0 AND tasks.leased_until IS NULL THEN tasks.due_at
        WHEN tasks.urgent THEN least(tasks.due_at, excluded.due_at)
        ELSE excluded.due_at
      END`;
}
