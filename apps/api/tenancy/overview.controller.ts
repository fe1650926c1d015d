import { Controller, Query } from '@nestjs/common';
import { z } from 'zod';
import { Overviews } from '#libs/memory/index.js';
import { Progress } from '#libs/pipeline/extract/index.js';
import { Clock, DAY, later } from '#libs/platform/clock.js';
import { type Caller, Metering, utcDay } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { showStatus, showUsage, statusSchema, usageSchema } from '../extraction/extraction.wire.js';
import { Route } from '../http/route.js';
import { memorySchema } from '../memories/memories.wire.js';

const overviewQuery = z.strictObject({
  days: z.coerce.number().int().min(1).max(366).default(30).describe('How many UTC days, ending today'),
});

const { tier, status } = memorySchema.shape;
const tally = z.object({ tier, status, count: z.int() });
const overviewSchema = z
  .object({
    since: z.string().describe('The first UTC day'),
    until: z.string().describe('Today, in UTC'),
    totals: z.array(tally).describe('All memories, of any age'),
    days: z
      .array(tally.extend({ day: z.string() }))
      .describe('Memories by the day on which they were first said, with the tier and status that they have now'),
    corrections: z.array(
      z.object({
        assistant: z.string(),
        memories: z.int().describe('Said to this assistant in the period'),
        corrected: z.int().describe('Those of them that were doubted, marked wrong or replaced by a direct write'),
      }),
    ),
    backlog: statusSchema,
    usage: usageSchema,
  })
  .meta({ id: 'Overview' });

@Controller()
export class OverviewController {
  constructor(
    private readonly overviews: Overviews,
    private readonly progress: Progress,
    private readonly metering: Metering,
    private readonly clock: Clock,
  ) {}

  @Route('GET /v1/overview', {
    access: 'admin',
    audit: 'never',
    summary: 'Count memories, corrections, backlog and model tokens',
    answer: overviewSchema,
  })
  async getOverview(
    @Calling() caller: Caller,
    @Query({ schema: overviewQuery }) { days }: z.infer<typeof overviewQuery>,
  ) {
    const now = this.clock.now();
    const period = { since: utcDay(later(now, (1 - days) * DAY)), until: utcDay(now) };
    return {
      ...period,
      ...(await this.overviews.since(caller, new Date(period.since))),
      backlog: showStatus(await this.progress.status(caller)),
      usage: showUsage(await this.metering.usage(caller.tenantId, period)),
    };
  }
}
