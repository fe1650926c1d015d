import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/platform/clock.js';
import {
  Database,
  newestPage,
  newId,
  type Page,
  type PageRequest,
  type Webhook,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { ErasureRecord } from '#libs/platform/erasures/index.js';
import { KinmemError, notFound } from '#libs/platform/errors.js';
import { AddressPolicy } from '#libs/platform/outbound/index.js';
import { Audit, type Auditee } from '#libs/tenancy/index.js';
import type { EventType } from './events.js';

const MOST_WEBHOOKS = 20;

@Injectable()
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly policy: AddressPolicy,
    private readonly audit: Audit,
    private readonly erasures: ErasureRecord,
    private readonly clock: Clock,
  ) {}

  async create(by: Auditee, { url, events }: { url: URL; events: EventType[] }): Promise<Webhook> {
    const objection = this.policy.objectionTo(url);
    if (objection) throw new KinmemError('invalid_request', `url: ${objection}`);
    const { tenantId } = by;
    return this.database.transaction(wholeTenant(by), async (tx) => {
      await tx.$executeRaw`SELECT FROM tenants WHERE id = ${tenantId}::uuid FOR NO KEY UPDATE`;
      if ((await tx.webhook.count({ where: { tenantId } })) >= MOST_WEBHOOKS) {
        throw new KinmemError('conflict', `A tenant may have ${MOST_WEBHOOKS} webhooks. Delete one first.`);
      }
      const secret = `whsec_${randomBytes(32).toString('base64')}`;
      const webhook = await tx.webhook.create({
        data: {
          tenantId,
          id: newId(),
          url: url.href,
          events: [...new Set(events)],
          secret,
          createdAt: this.clock.now(),
        },
      });
      await this.audit.recordIn(tx, by, { action: 'webhook.create', target: webhook.id });
      return webhook;
    });
  }

  list(by: Auditee, page: PageRequest): Promise<Page<Webhook>> {
    return this.database.transaction(wholeTenant(by), (tx) =>
      newestPage(page, { tenantId: by.tenantId }, (search) => tx.webhook.findMany(search)),
    );
  }

  /** Its deliveries go with it, sent or not. */
  delete(by: Auditee, id: string): Promise<void> {
    return this.database.transaction(wholeTenant(by), async (tx) => {
      if (!(await tx.webhook.deleteMany({ where: { tenantId: by.tenantId, id } })).count) notFound('webhook');
      await this.audit.recordIn(tx, by, { action: 'webhook.delete', target: id });
      await this.erasures.add(tx, wholeTenant(by), { kind: 'webhook', details: { id } });
    });
  }
}
