import { newId, type OwnerKey, TEAM, type Transaction } from '#libs/platform/database/index.js';
import type { TaskRequest } from '#libs/platform/queue/index.js';

export const EVENT_TYPES = ['reminder.due', 'review.opened', 'extraction.failed'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface WebhookEvent {
  type: EventType;
  /** As the receiver gets it. `user_id` is added: the owner's, or null for the team. */
  data: Record<string, string | number | boolean | null>;
  /** The memory that it tells of, whose deletion takes the deliveries along. */
  memoryId?: string;
}

/** The transaction in which an event happens, under its owner's lock. */
export interface Cause {
  tx: Transaction;
  key: OwnerKey;
  now: Date;
  schedule(request: TaskRequest): Promise<void>;
  asTenant<T>(work: () => Promise<T>): Promise<T>;
}

/** Records a delivery to each webhook that listens for the event. They commit with its cause, or not at all. */
export async function publish(cause: Cause, { type, data, memoryId }: WebhookEvent): Promise<void> {
  const { tx, key, now } = cause;
  const told = { type, memoryId, data: { user_id: key.ownerId === TEAM ? null : key.ownerId, ...data } };
  for (const { id: webhookId } of await listeners(cause, type)) {
    const id = newId();
    await tx.webhookDelivery.createMany({
      data: { ...key, id, webhookId, ...told, status: 'pending', createdAt: now },
    });
    await cause.schedule({ kind: 'deliver', subject: id, dueAt: now });
  }
}

/** Stops trying to deliver news of a memory that is no longer true. */
export async function retract({ tx, key }: Cause, type: EventType, memoryId: string): Promise<void> {
  await tx.webhookDelivery.updateMany({
    where: { ...key, memoryId, type, status: 'pending' },
    data: { status: 'failed', lastResult: 'cancelled' },
  });
}

/** Takes up what `retract` stopped, once the news is true again. */
export async function resume(cause: Cause, type: EventType, memoryId: string): Promise<void> {
  const resumed = await cause.tx.webhookDelivery.updateManyAndReturn({
    where: { ...cause.key, memoryId, type, lastResult: 'cancelled' },
    data: { status: 'pending', lastResult: null },
  });
  for (const { id } of resumed) await cause.schedule({ kind: 'deliver', subject: id, dueAt: cause.now });
}

/** An owner's scope hides webhooks, so this one query runs under the tenant's. */
function listeners(cause: Cause, type: EventType): Promise<{ id: string }[]> {
  // Without the lock, a webhook deleted at this moment would fail the write that publishes to it.
  return cause.asTenant(
    () => cause.tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM webhooks WHERE tenant_id = ${cause.key.tenantId}::uuid AND ${type} = ANY (events) FOR KEY SHARE`,
  );
}
