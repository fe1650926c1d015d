import { Inject, Injectable } from '@nestjs/common';
import { Clock, DAY, later, MINUTE } from '#libs/platform/clock.js';
import { Database, type ModelUsage, wholeTenant } from '#libs/platform/database/index.js';
import { KinmemError, notFound } from '#libs/platform/errors.js';
import { ModelFailure, type ModelRequest, type TokenUsage } from '#libs/platform/models/index.js';
import { type Platform, PLATFORM } from '#libs/platform/platform.js';

const PAUSES = {
  daily_cap: "The tenant has used today's model tokens (model_tokens_per_day). The count restarts at 00:00 UTC.",
  suspended: 'The tenant is suspended.',
};
export type Pause = keyof typeof PAUSES;

/** How long paused work waits before it looks again. */
export const PAUSE_LENGTH = MINUTE;
const DAYS_SHOWN = 30;

/** No call was made. It is no failure: the work waits. */
export class ModelPaused extends KinmemError {
  constructor(readonly pause: Pause) {
    super('unavailable', PAUSES[pause]);
  }
}

/** Whom a call is counted against. */
export interface Payer {
  tenantId: string;
  assistant: string;
}

export interface UsageReport {
  days: ModelUsage[];
  tokensToday: number;
  tokensPerDay: number | null;
}

export const utcDay = (time: Date) => time.toISOString().slice(0, 10);

/** The only way to the language model, so that every call is counted. Call none of it inside a transaction. */
@Injectable()
export class Metering {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The language model's name, or null if none is configured. */
  get model(): string | null {
    return this.platform.languageModel?.model ?? null;
  }

  /** Throws `ModelPaused` before the call, or `ModelFailure` after it. A failed call is counted too. */
  async ask<T>(payer: Payer, request: ModelRequest<T>): Promise<T> {
    const { languageModel } = this.platform;
    if (!languageModel) throw new Error('No language model is configured');
    const pause = await this.pause(payer.tenantId);
    if (pause) throw new ModelPaused(pause);
    const { answer, usage } = await languageModel.ask(request).catch(async (error: unknown) => {
      if (error instanceof ModelFailure) await this.record(payer, error.usage ?? { input: 0, output: 0 });
      throw error;
    });
    await this.record(payer, usage);
    return answer;
  }

  /** Why the tenant may make no model call now, or null if it may. */
  async pause(tenantId: string): Promise<Pause | null> {
    const [tenant] = await this.database.read(wholeTenant({ tenantId }), (query) =>
      query<{ suspended: boolean; capped: boolean | null }>(
        `SELECT suspended, model_tokens_per_day <= (
            SELECT sum(input_tokens + output_tokens) FROM model_usage WHERE tenant_id = $1 AND day = $2::date
          ) AS capped FROM tenants WHERE id = $1`,
        [tenantId, utcDay(this.clock.now())],
      ),
    );
    if (!tenant || tenant.suspended) return 'suspended';
    return tenant.capped ? 'daily_cap' : null;
  }

  /** Counts one call. Nothing is stored for a tenant that was erased meanwhile. */
  async record({ tenantId, assistant }: Payer, { input, output }: TokenUsage): Promise<void> {
    await this.database.transaction(
      wholeTenant({ tenantId }),
      (tx) => tx.$executeRaw`
        INSERT INTO model_usage AS used (tenant_id, day, assistant, calls, input_tokens, output_tokens)
        SELECT id, ${utcDay(this.clock.now())}::date, ${assistant}::text, 1, ${input}::bigint, ${output}::bigint
        FROM tenants WHERE id = ${tenantId}::uuid
        ON CONFLICT (tenant_id, day, assistant) DO UPDATE SET calls = used.calls + 1,
          input_tokens = used.input_tokens + excluded.input_tokens,
          output_tokens = used.output_tokens + excluded.output_tokens`,
    );
  }

  /** By UTC day and assistant, newest first. `since` and `until` are dates, both included. */
  usage(tenantId: string, period: { since?: string; until?: string }): Promise<UsageReport> {
    const today = new Date(utcDay(this.clock.now()));
    const until = period.until ? new Date(period.until) : today;
    const since = period.since ? new Date(period.since) : later(until, -(DAYS_SHOWN - 1) * DAY);
    return this.database.transaction(wholeTenant({ tenantId }), async (tx) => {
      const tenant = (await tx.tenant.findUnique({ where: { id: tenantId } })) ?? notFound('tenant');
      const days = await tx.modelUsage.findMany({
        where: { tenantId, day: { gte: since, lte: until } },
        orderBy: [{ day: 'desc' }, { assistant: 'asc' }],
      });
      const { _sum: used } = await tx.modelUsage.aggregate({
        where: { tenantId, day: today },
        _sum: { inputTokens: true, outputTokens: true },
      });
      const tokensToday = Number(used.inputTokens) + Number(used.outputTokens);
      return { days, tokensToday, tokensPerDay: tenant.modelTokensPerDay };
    });
  }
}
