import { z } from 'zod';
import { MEMORY_TYPES } from '#libs/understanding/index.js';
import { SOURCES, summaryText } from '#libs/memory/index.js';
import { type ContextPreview, REASONS } from '#libs/pipeline/inject/index.js';
import type { Ranked, Searched, SearchResult } from '#libs/pipeline/recall/index.js';
import { chosenId, inOrder, longText, shownTime, showTime, time, user } from '../http/fields.js';
import { memorySchema, showMemory } from '../memories/memories.wire.js';
import { messageSchema, showMessage } from '../sessions/sessions.wire.js';

const reading = {
  ...user,
  project: chosenId.optional().describe('This project, and what has none'),
  now: time.optional().describe('The time that "last week" and age count from'),
  deadline_ms: z.int().min(1).max(60_000).default(1000).describe('Past it, the answer comes from keywords'),
};

export const searchRequest = z
  .strictObject({
    ...reading,
    query: longText.regex(/\S/, 'must not be empty'),
    sources: z.array(z.enum(SOURCES)).min(1).max(SOURCES.length).default(['memory', 'summary']),
    types: z
      .array(z.enum(MEMORY_TYPES))
      .min(1)
      .max(MEMORY_TYPES.length)
      .optional()
      .describe('Only memories, of these types'),
    since: time.optional(),
    until: time.optional(),
    as_of: time.optional().describe('What held at that time, by when things were said'),
    limit: z.int().min(1).max(200).default(10),
    explain: z.boolean().default(false),
  })
  .refine(...inOrder);

export const contextRequest = z
  .strictObject({
    ...reading,
    query: longText.optional().describe("The user's turn. Without it, the answer is the session-start briefing."),
    session_id: chosenId.optional(),
    max_tokens: z.int().min(1).max(32_000).optional(),
    window_tokens: z.int32().min(1).optional().describe('The context takes at most 20% of what the window has left'),
    used_tokens: z.int32().min(0).optional(),
    format: z.enum(['xml', 'markdown']).default('xml'),
    only_new: z.boolean().default(false).describe('Leave out what this session has been given since its last briefing'),
  })
  .refine((body) => body.used_tokens === undefined || body.window_tokens !== undefined, {
    path: ['used_tokens'],
    error: 'needs window_tokens',
  })
  .refine((body) => !body.only_new || body.session_id !== undefined, { path: ['only_new'], error: 'needs session_id' });

const explanationSchema = z.object({
  matched_terms: z.array(z.string()),
  similarity: z.number().nullable(),
  relevance: z.number().describe('What the relevance floor is compared with'),
  factors: z.record(z.string(), z.number()).describe('The score is their product'),
});
const scored = { score: z.number(), explanation: explanationSchema.optional() };

const resultSchema = z.discriminatedUnion('source', [
  memorySchema.extend({
    source: z.literal('memory'),
    occurs_at: shownTime.nullable().describe("An event's time; if it recurs, the one asked about or else the next"),
    ...scored,
  }),
  messageSchema.extend({ source: z.literal('message'), ...scored }),
  z.object({
    source: z.literal('summary'),
    id: z.string(),
    session_id: z.string(),
    content: z.string(),
    project: z.string().nullable(),
    task_status: z.string(),
    at: shownTime,
    ...scored,
  }),
]);

export const searchAnswer = z.object({
  results: z.array(resultSchema),
  degraded: z.boolean(),
  explanation: z
    .object({
      terms: z.array(z.string()).describe('What was looked up, synonyms included'),
      periods: z.array(z.object({ start: shownTime, end: shownTime })).describe('The times that the query names'),
      relevance_floor: z.number(),
      missed: z.array(resultSchema).describe('The best few that fell under the floor'),
    })
    .optional(),
});

export const contextAnswer = z.object({
  context: z.string().describe('Ready to paste; empty when there is nothing to say'),
  tokens: z.int(),
  items: z.array(z.object({ source: z.enum([...SOURCES, 'working']), id: z.string() })),
  degraded: z.boolean(),
  suggested_project: z.string().nullable().describe("Another of the user's projects, which the session has drifted to"),
});

export const previewAnswer = contextAnswer
  .pick({ context: true, tokens: true, degraded: true })
  .extend({
    budget: z.int().describe('The most tokens that it could have taken'),
    items: z.array(
      contextAnswer.shape.items.element.extend({
        content: z.string().describe('In full, where the block may have a part'),
        reason: z.enum(REASONS),
        match: explanationSchema.extend({ score: z.number() }).nullable().describe('Null if the query did not find it'),
      }),
    ),
  })
  .meta({ id: 'ContextPreview' });

function showExplanation({ frequencies, similarity, relevance, factors }: Ranked): z.infer<typeof explanationSchema> {
  return { matched_terms: [...frequencies.keys()], similarity, relevance, factors };
}

export function showContextPreview({
  context,
  tokens,
  degraded,
  budget,
  items,
}: ContextPreview): z.infer<typeof previewAnswer> {
  return {
    context,
    tokens,
    degraded,
    budget,
    items: items.map(({ source, id, text, reason, match }) => ({
      source,
      id,
      content: text,
      reason,
      match: match && { score: match.score, ...showExplanation(match) },
    })),
  };
}

export function showSearch({ results, degraded, explanation }: Searched): z.infer<typeof searchAnswer> {
  const answer = { results: results.map((result) => showResult(result, Boolean(explanation))), degraded };
  if (!explanation) return answer;
  const { asked, floor, missed } = explanation;
  return {
    ...answer,
    explanation: {
      terms: [...asked.terms.keys()],
      periods: asked.question.periods.map(({ start, end }) => ({ start: showTime(start), end: showTime(end) })),
      relevance_floor: floor,
      missed: missed.map((result) => showResult(result, true)),
    },
  };
}

export function showResult(result: SearchResult, explain: boolean): z.infer<typeof resultSchema> {
  const scores = { score: result.score, ...(explain && { explanation: showExplanation(result) }) };
  if (result.source === 'memory')
    return { source: 'memory', ...showMemory(result.memory), occurs_at: showTime(result.occursAt), ...scores };
  if (result.source === 'message') return { source: 'message', ...showMessage(result.record), ...scores };
  const { id, sessionId, project, taskStatus, saidAt } = result.record;
  const summary = { id, session_id: sessionId, content: summaryText(result.record), project, task_status: taskStatus };
  return { source: 'summary', ...summary, at: showTime(saidAt), ...scores };
}
