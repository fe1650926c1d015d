import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Failures, Previews } from '#libs/pipeline/extract/index.js';
import { actForUser, actForUserOrTenant, type Caller, Metering } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { listOf, recordId, showPage, userPageQuery } from '../http/fields.js';
import { Route } from '../http/route.js';
import {
  failureSchema,
  previewRequest,
  previewSchema,
  replayRequest,
  showFailure,
  showPreview,
  showUsage,
  usageQuery,
  usageSchema,
} from './extraction.wire.js';

@Controller()
export class ExtractionController {
  constructor(
    private readonly previews: Previews,
    private readonly failures: Failures,
    private readonly metering: Metering,
  ) {}

  @Route('POST /v1/extractions/preview', {
    access: 'service',
    summary: 'See what a conversation would yield and why, storing nothing',
    answer: previewSchema,
  })
  async previewExtraction(
    @Calling() caller: Caller,
    @Body({ schema: previewRequest }) { user_id, ...body }: z.infer<typeof previewRequest>,
  ) {
    return showPreview(await this.previews.preview(actForUser(caller, user_id), body));
  }

  @Route('GET /v1/failures', {
    access: 'admin',
    summary: 'List the messages whose extraction has failed',
    answer: listOf(failureSchema),
  })
  async listFailures(
    @Calling() caller: Caller,
    @Query({ schema: userPageQuery }) { user_id, ...page }: z.infer<typeof userPageQuery>,
  ) {
    return showPage(await this.failures.list(actForUserOrTenant(caller, user_id), page), showFailure);
  }

  @Route('POST /v1/failures/replay', {
    access: 'admin',
    summary: "Extract failed messages again: all, a user's or a session's",
    answer: z.object({ messages: z.int(), sessions: z.int() }),
  })
  replayFailures(@Calling() caller: Caller, @Body({ schema: replayRequest }) body: z.infer<typeof replayRequest>) {
    return this.failures.replay(actForUserOrTenant(caller, body.user_id), body.session_id);
  }

  @Route('GET /v1/usage', {
    access: 'admin',
    audit: 'never',
    summary: 'See model tokens by day and assistant',
    answer: usageSchema,
  })
  async getUsage(@Calling() caller: Caller, @Query({ schema: usageQuery }) period: z.infer<typeof usageQuery>) {
    return showUsage(await this.metering.usage(caller.tenantId, period));
  }

  @Route('GET /v1/admin/tenants/:id/usage', {
    access: 'operator',
    summary: "See a tenant's model tokens by day and assistant",
    answer: usageSchema,
  })
  async getTenantUsage(
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: usageQuery }) period: z.infer<typeof usageQuery>,
  ) {
    return showUsage(await this.metering.usage(id, period));
  }
}
