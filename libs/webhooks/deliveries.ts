import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/platform/clock.js';
import {
  Database,
  newestPage,
  type Page,
  type PageRequest,
  type WebhookDelivery,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { notFound } from '#libs/platform/errors.js';
import { Dispatcher, scheduleTask } from '#libs/platform/queue/index.js';
import { Audit, type Auditee } from '#libs/tenancy/index.js';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** The log of what each webhook was sent. */
@Injectable()
export class Deliveries {
  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  list(
    by: Auditee,
    webhookId: string,
    status: DeliveryStatus | undefined,
    page: PageRequest,
  ): Promise<Page<WebhookDelivery>> {
    const { tenantId } = by;
    return this.database.transaction(wholeTenant(by), async (tx) => {
      if (!(await tx.webhook.count({ where: { tenantId, id: webhookId } }))) notFound('webhook');
      return newestPage(page, { tenantId, webhookId, status }, (search) => tx.webhookDelivery.findMany(search));
    });
  }

  /** Sends it again now under the same id, with a fresh run of retries. */
  async replay(by: Auditee, webhookId: string, id: string): Promise<WebhookDelivery> {
    const { tenantId } = by;
    const replayed = await this.database.transaction(wholeTenant(by), async (tx) => {
      const [delivery = notFound('delivery')] = await tx.webhookDelivery.updateManyAndReturn({
        where: { tenantId, webhookId, id },
        data: { status: 'pending', attempts: 0 },
      });
      await scheduleTask(tx, delivery, { kind: 'deliver', subject: id, dueAt: this.clock.now() });
      await this.audit.recordIn(tx, by, { action: 'webhook.replay', target: id });
      return delivery;
    });
    this.dispatcher.wake(tenantId);
    return replayed;
  }
}
