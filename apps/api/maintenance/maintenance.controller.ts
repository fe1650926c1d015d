import { Body, Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Corrections } from '#libs/pipeline/correct/index.js';
import { addCounts, COUNTED, type Counts, MaintenanceRuns } from '#libs/pipeline/maintain/index.js';
import type { MaintenanceRun } from '#libs/platform/database/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { forUser, listOf, pageQuery, recordId, shownTime, showPage, showTime } from '../http/fields.js';
import { Route } from '../http/route.js';
import { memorySchema, showMemory } from '../memories/memories.wire.js';

const runRequest = z.strictObject({ wait_ms: z.int().min(0).max(600_000).default(240_000) });

const runSchema = z
  .object({
    id: z.string(),
    night: z.string().nullable().describe("The tenant's local date for a nightly run; null for one on request"),
    requested_at: shownTime,
    finished_at: shownTime.nullable(),
    ...Object.fromEntries(COUNTED.map((name) => [name, z.int()])),
  })
  .meta({ id: 'MaintenanceRun' });

function showRun({ id, night, requestedAt, finishedAt, counts }: MaintenanceRun) {
  const times = { requested_at: showTime(requestedAt), finished_at: showTime(finishedAt) };
  return { id, night, ...times, ...addCounts(counts as Partial<Counts>) };
}

@Controller()
export class MaintenanceController {
  constructor(
    private readonly runs: MaintenanceRuns,
    private readonly corrections: Corrections,
  ) {}

  @Route('POST /v1/maintenance', {
    access: 'admin',
    summary: 'Run maintenance now; 202 means that the run goes on past `wait_ms`',
    otherStatus: 202,
    answer: runSchema,
  })
  async runMaintenance(
    @Calling() caller: Caller,
    @Body({ schema: runRequest }) { wait_ms }: z.infer<typeof runRequest>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    const run = await this.runs.runNow(caller, wait_ms);
    reply.status(run.finishedAt ? 200 : 202);
    return showRun(run);
  }

  @Route('GET /v1/maintenance', {
    access: 'admin',
    audit: 'never',
    summary: 'List the maintenance runs of the last 90 days, newest first',
    answer: listOf(runSchema),
  })
  async listMaintenanceRuns(@Calling() caller: Caller, @Query({ schema: pageQuery }) page: z.infer<typeof pageQuery>) {
    return showPage(await this.runs.list(caller, page), showRun);
  }

  @Route('POST /v1/memories/:id/unmerge', {
    access: 'service',
    summary: "Bring a merged memory's parts back, and keep them apart",
    answer: listOf(memorySchema),
  })
  async unmergeMemory(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Body({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    const items = await this.corrections.unmerge(actForUserOrTenant(caller, user_id), id);
    return showPage({ items, nextCursor: null }, showMemory);
  }
}
