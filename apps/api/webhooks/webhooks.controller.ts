import { Body, Controller, Param, Query } from '@nestjs/common';
import type { z } from 'zod';
import type { Caller } from '#libs/tenancy/index.js';
import { Deliveries, Webhooks } from '#libs/webhooks/index.js';
import { Calling } from '../auth/access.guard.js';
import { listOf, pageQuery, recordId, showPage } from '../http/fields.js';
import { Route } from '../http/route.js';
import {
  deliveriesQuery,
  deliverySchema,
  newWebhookSchema,
  showDelivery,
  showWebhook,
  webhookRequest,
  webhookSchema,
} from './webhooks.wire.js';

@Controller()
export class WebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly deliveries: Deliveries,
  ) {}

  @Route('POST /v1/webhooks', {
    access: 'admin',
    audit: 'itself',
    summary: 'Create a webhook',
    status: 201,
    answer: newWebhookSchema,
  })
  async createWebhook(
    @Calling() caller: Caller,
    @Body({ schema: webhookRequest }) body: z.infer<typeof webhookRequest>,
  ) {
    const webhook = await this.webhooks.create(caller, body);
    return { ...showWebhook(webhook), secret: webhook.secret };
  }

  @Route('GET /v1/webhooks', {
    access: 'admin',
    audit: 'never',
    summary: 'List webhooks',
    answer: listOf(webhookSchema),
  })
  async listWebhooks(@Calling() caller: Caller, @Query({ schema: pageQuery }) page: z.infer<typeof pageQuery>) {
    return showPage(await this.webhooks.list(caller, page), showWebhook);
  }

  @Route('DELETE /v1/webhooks/:id', {
    access: 'admin',
    audit: 'itself',
    summary: 'Delete a webhook and its deliveries',
  })
  deleteWebhook(@Calling() caller: Caller, @Param('id', { schema: recordId }) id: string) {
    return this.webhooks.delete(caller, id);
  }

  @Route('GET /v1/webhooks/:id/deliveries', {
    access: 'admin',
    summary: "List a webhook's deliveries, newest first",
    answer: listOf(deliverySchema),
  })
  async listDeliveries(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: deliveriesQuery }) { status, ...page }: z.infer<typeof deliveriesQuery>,
  ) {
    return showPage(await this.deliveries.list(caller, id, status, page), showDelivery);
  }

  @Route('POST /v1/webhooks/:id/deliveries/:delivery_id/replay', {
    access: 'admin',
    audit: 'itself',
    summary: 'Send a delivery again',
    status: 202,
    answer: deliverySchema,
  })
  async replayDelivery(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Param('delivery_id', { schema: recordId }) deliveryId: string,
  ) {
    return showDelivery(await this.deliveries.replay(caller, id, deliveryId));
  }
}
