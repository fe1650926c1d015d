import { Injectable } from '@nestjs/common';
import { Webhook as Signer } from 'standardwebhooks';
import { Clock, HOUR, later, MINUTE, SECOND } from '#libs/platform/clock.js';
import { Database, ownerKey, type Webhook, type WebhookDelivery, wholeTenant } from '#libs/platform/database/index.js';
import { Outbound, OutboundError } from '#libs/platform/outbound/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';

const TIMEOUT = 10 * SECOND;
/** The pause after each failed attempt: 34 hours in all. */
const PAUSES = [3 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, 12 * HOUR];
const WHILE_SUSPENDED = 5 * MINUTE;

/** Makes one attempt at a delivery, and says when the next is due. */
@Injectable()
export class DeliverTask implements TaskHandler {
  constructor(
    private readonly database: Database,
    private readonly outbound: Outbound,
    private readonly clock: Clock,
  ) {}

  async run(task: RunningTask): Promise<Date | null> {
    const { delivery, webhook, suspended } = await this.load(task);
    if (delivery?.status !== 'pending' || !webhook) return null;
    if (suspended) return later(this.clock.now(), WHILE_SUSPENDED);

    const { delivered, result } = await this.attempt(webhook, delivery);
    const now = this.clock.now();
    const pause = delivered ? undefined : PAUSES[delivery.attempts];
    const status = delivered ? 'delivered' : pause ? 'pending' : 'failed';
    const key = ownerKey(task);
    // One that was erased or replayed meanwhile is left as it is, and so is a cancelled one unless it arrived.
    await this.database.transaction(key, (tx) =>
      tx.webhookDelivery.updateMany({
        where: { ...key, id: delivery.id, attempts: delivery.attempts, status: delivered ? undefined : 'pending' },
        data: { status, attempts: { increment: 1 }, lastResult: result, lastAttemptAt: now },
      }),
    );
    return pause ? later(now, pause) : null;
  }

  private load({ tenantId, ownerId, subject: id }: RunningTask) {
    return this.database.transaction(wholeTenant({ tenantId }), async (tx) => {
      const delivery = await tx.webhookDelivery.findFirst({ where: { tenantId, ownerId, id } });
      return {
        delivery,
        webhook: delivery && (await tx.webhook.findFirst({ where: { tenantId, id: delivery.webhookId } })),
        suspended: (await tx.tenant.count({ where: { id: tenantId, suspended: true } })) > 0,
      };
    });
  }

  private async attempt({ url, secret }: Webhook, { id, type, createdAt, data }: WebhookDelivery) {
    const now = this.clock.now();
    const body = JSON.stringify({ type, timestamp: createdAt, data });
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Kinmem',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
      'webhook-signature': new Signer(secret).sign(id, now, body),
    };
    try {
      const { status } = await this.outbound.send(new URL(url), { method: 'POST', headers, body, timeoutMs: TIMEOUT });
      return { delivered: status >= 200 && status < 300, result: String(status) };
    } catch (error) {
      if (error instanceof OutboundError) return { delivered: false, result: error.reason };
      throw error;
    }
  }
}
