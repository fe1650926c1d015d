import { Body, Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { Capture } from '#libs/pipeline/capture/index.js';
import { Progress } from '#libs/pipeline/extract/index.js';
import { actForUser, type Caller, ServiceKeys } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { showStatus, statusSchema } from '../extraction/extraction.wire.js';
import { camelCased, chosenId } from '../http/fields.js';
import { Route } from '../http/route.js';
import { captureRequest, flushRequest } from './sessions.wire.js';

@Controller()
export class CaptureController {
  constructor(
    private readonly capture: Capture,
    private readonly progress: Progress,
    private readonly serviceKeys: ServiceKeys,
  ) {}

  @Route('POST /v1/messages', {
    access: 'service',
    summary: 'Store turns of a conversation',
    status: 202,
    answer: z.object({ accepted: z.int(), duplicates: z.int() }),
  })
  addMessages(
    @Calling() caller: Caller,
    @Body({ schema: captureRequest }) { user_id, ...body }: z.infer<typeof captureRequest>,
  ) {
    const { hashKeys } = this.serviceKeys;
    return this.capture.capture(actForUser(caller, user_id), { ...camelCased(body), hashKeys });
  }

  @Route('POST /v1/sessions/:id/flush', {
    access: 'service',
    summary: 'Extract a session now, and wait for it',
    answer: z.object({ status: z.enum(['done', 'pending', 'failed']) }),
  })
  async flushSession(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Body({ schema: flushRequest }) { user_id, ...body }: z.infer<typeof flushRequest>,
  ) {
    return { status: await this.progress.flush(actForUser(caller, user_id), id, camelCased(body)) };
  }

  @Route('GET /v1/status', {
    access: 'reader',
    audit: 'never',
    summary: 'See the backlog and the models in use',
    answer: statusSchema,
  })
  async getStatus(@Calling() caller: Caller) {
    return showStatus(await this.progress.status(caller));
  }
}
