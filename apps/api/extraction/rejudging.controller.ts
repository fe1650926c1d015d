import { Body, Controller, Query } from '@nestjs/common';
import { z } from 'zod';
import { Rejudgings, type RejudgingState } from '#libs/pipeline/rejudge/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { listOf, pageQuery, shownTime, showPage, showTime, user } from '../http/fields.js';
import { Route } from '../http/route.js';
import { memorySchema, showMemory } from '../memories/memories.wire.js';

const startRequest = z.strictObject({
  ...user,
  preview: z.boolean().describe('With true, the run finds what it would do and changes nothing'),
});

const runSchema = z
  .object({
    preview: z.boolean(),
    user_id: z.string().nullable().describe('Null for every user'),
    messages: z.int(),
    judged: z.int().describe('Fewer than `messages` at the end if the run was stopped, or some failed or were deleted'),
    dormant: z.int().describe('Memories that would not be kept today'),
    withdrawn: z.int().describe('Their proposals to the team'),
    added: z.int().describe('Statements that were missed, or that were stored in words which do not stand alone'),
    requested_at: shownTime,
    finished_at: shownTime.nullable(),
  })
  .meta({ id: 'Rejudging' });

function showRun({ userId, requestedAt, finishedAt, ...counts }: RejudgingState): z.infer<typeof runSchema> {
  return { ...counts, user_id: userId, requested_at: showTime(requestedAt), finished_at: showTime(finishedAt) };
}

@Controller()
export class RejudgingController {
  constructor(private readonly rejudgings: Rejudgings) {}

  @Route('POST /v1/rejudging', {
    access: 'admin',
    summary: "Start judging stored conversations again: all, or a user's",
    status: 202,
    answer: runSchema,
  })
  async startRejudging(@Calling() caller: Caller, @Body({ schema: startRequest }) body: z.infer<typeof startRequest>) {
    return showRun(await this.rejudgings.start(actForUserOrTenant(caller, body.user_id), body.preview));
  }

  @Route('GET /v1/rejudging', {
    access: 'admin',
    audit: 'never',
    summary: 'See how far the latest run has come',
    answer: z.object({ run: runSchema.nullable() }),
  })
  async getRejudging(@Calling() caller: Caller) {
    const run = await this.rejudgings.latest(actForUserOrTenant(caller, undefined));
    return { run: run && showRun(run) };
  }

  @Route('GET /v1/rejudging/dormant', {
    access: 'admin',
    summary: 'List the memories that the latest run has made dormant, or as a preview would',
    answer: listOf(memorySchema),
  })
  async listRejudged(@Calling() caller: Caller, @Query({ schema: pageQuery }) page: z.infer<typeof pageQuery>) {
    return showPage(await this.rejudgings.dormant(actForUserOrTenant(caller, undefined), page), showMemory);
  }

  @Route('DELETE /v1/rejudging', { access: 'admin', summary: 'Stop the run; what it has done stands' })
  stopRejudging(@Calling() caller: Caller) {
    return this.rejudgings.stop(actForUserOrTenant(caller, undefined));
  }
}
