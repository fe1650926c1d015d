import { z } from 'zod';
import type { Failure, Preview, TenantStatus } from '#libs/pipeline/extract/index.js';
import { READER_STATES } from '#libs/platform/models/index.js';
import type { UsageReport } from '#libs/tenancy/index.js';
import { chosenId, inOrder, shownTime, showTime, user } from '../http/fields.js';
import { captureRequest, messages } from '../sessions/sessions.wire.js';

export const previewRequest = captureRequest
  .pick({ user_id: true, project: true, timezone: true })
  .extend({ messages: messages.max(100, 'a dry run may have 100 messages') });

const message = z.int().describe("The message's place in the request, from 0");
const met = z.object({
  id: z.string().nullable().describe('Null if this conversation yields it too'),
  content: z.string(),
});

export const previewSchema = z
  .object({
    extractor: z.string().describe("`rules` for the local extractor, or the language model's name"),
    kept: z.array(
      z.object({
        message,
        quote: z.string(),
        content: z.string(),
        type: z.string(),
        tier: z.string(),
        status: z.string(),
        confidence: z.number(),
        project: z.string().nullable(),
        event_at: shownTime.nullable(),
        all_day: z.boolean(),
        timezone: z.string(),
        outcome: z.enum(['new', 'repeat', 'replacement']),
        repeats: met.nullable(),
        replaces: z.array(met),
        linked: z.array(met).describe('Those that it may replace. Both would stay.'),
        proposed: z.boolean().describe('It would also be put to the team'),
      }),
    ),
    working: z.array(z.object({ message, key: z.string(), value: z.string() })),
    left_out: z.array(z.object({ message, text: z.string(), reason: z.string() })),
  })
  .meta({ id: 'ExtractionPreview' });

export function showPreview({ extractor, kept, working, leftOut }: Preview): z.infer<typeof previewSchema> {
  return {
    extractor,
    kept: kept.map(
      ({ memory: { content, type, tier, status, confidence, project, eventAt, allDay, timezone }, ...rest }) => ({
        content,
        type,
        tier,
        status,
        confidence,
        project,
        event_at: showTime(eventAt),
        all_day: allDay,
        timezone,
        outcome: rest.replaces.length ? 'replacement' : rest.repeats ? 'repeat' : 'new',
        ...rest,
      }),
    ),
    working,
    left_out: leftOut,
  };
}

export const statusSchema = z.object({
  pending: z.int().describe('Messages and memories still to be extracted or embedded'),
  failed: z.int().describe('Messages whose extraction has failed'),
  oldest_pending_seconds: z.int(),
  degraded: z.boolean().describe('No worker is taking jobs, so what is pending will wait'),
  local_model: z
    .enum(READER_STATES)
    .describe(
      'Until it is ready, conversations wait unless a language model reads them, and written memories wait to be compared',
    ),
  embedding_model: z.string().nullable(),
  language_model: z.string().nullable(),
  paused: z.enum(['daily_cap', 'suspended']).nullable().describe('Why work that needs the language model is waiting'),
});

export function showStatus(status: TenantStatus): z.infer<typeof statusSchema> {
  return {
    pending: status.pending,
    failed: status.failed,
    oldest_pending_seconds: status.oldestPendingSeconds,
    degraded: status.degraded,
    local_model: status.localModel,
    embedding_model: status.embeddingModel,
    language_model: status.languageModel,
    paused: status.paused,
  };
}

export const replayRequest = z.strictObject({ ...user, session_id: chosenId.optional() });

export const failureSchema = z
  .object({
    user_id: z.string(),
    session_id: z.string(),
    message_id: z.string(),
    assistant: z.string(),
    reason: z.string(),
    received_at: shownTime,
  })
  .meta({ id: 'Failure' });

export function showFailure(failed: Failure): z.infer<typeof failureSchema> {
  return {
    user_id: failed.ownerId,
    session_id: failed.sessionId,
    message_id: failed.externalId,
    assistant: failed.assistant,
    reason: failed.failure!,
    received_at: showTime(failed.receivedAt),
  };
}

const day = z.iso
  .date('must be a date, such as 2031-03-05')
  .refine((date) => /^[1-8]/.test(date), 'must be between the years 1000 and 9000');
export const usageQuery = z
  .strictObject({
    since: day.optional().describe('The first UTC day; 30 days are shown by default'),
    until: day.optional().describe('The last UTC day; today by default'),
  })
  .refine(...inOrder);

export const usageSchema = z
  .object({
    tokens_today: z.int(),
    model_tokens_per_day: z.int().nullable(),
    days: z.array(
      z.object({
        day: z.string(),
        assistant: z.string(),
        calls: z.int(),
        input_tokens: z.int(),
        output_tokens: z.int(),
      }),
    ),
  })
  .meta({ id: 'Usage' });

export function showUsage({ tokensToday, tokensPerDay, days }: UsageReport): z.infer<typeof usageSchema> {
  return {
    tokens_today: tokensToday,
    model_tokens_per_day: tokensPerDay,
    days: days.map((used) => ({
      day: used.day.toISOString().slice(0, 10),
      assistant: used.assistant,
      calls: used.calls,
      input_tokens: Number(used.inputTokens),
      output_tokens: Number(used.outputTokens),
    })),
  };
}
