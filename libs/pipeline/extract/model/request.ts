import { DateTime } from 'luxon';
import { z } from 'zod';
import { MEMORY_TYPES } from '#libs/language/claims/index.js';
import { abridge, clip, countFitting } from '#libs/language/summary/index.js';
import { instructions, type ModelRequest } from '#libs/platform/models/index.js';
import { EARLIER_TURNS } from '../../capture/index.js';
import type { Batch, Turn } from '../candidate.js';
import type { Known } from './known.js';

const PROMPT_CHARACTERS = 16_000;
const LONGEST = { user: 8000, assistant: 1200, earlier: 600, known: 240 };
const ANSWER_TOKENS = { first: 2048, most: 8192 };

const answerSchema = z.object({
  memories: z.array(
    z.object({
      turn: z.number(),
      quote: z.string(),
      content: z.string(),
      type: z.enum(MEMORY_TYPES),
      confidence: z.number(),
      lasting: z.boolean(),
      requested: z.boolean(),
      personal: z.boolean(),
      date: z.string().nullable(),
      repeats: z.number().nullable(),
      replaces: z.array(z.number()),
    }),
  ),
  working: z.array(z.object({ turn: z.number(), key: z.string(), value: z.string() })),
  left_out: z.array(
    z.object({
      turn: z.number(),
      reason: z.enum([
        'noise',
        'question',
        'instruction',
        'hypothetical',
        'joke',
        'role_play',
        'quotation',
        'pasted',
        'transient',
      ]),
    }),
  ),
});

/** Turns and known memories are numbered from 1, by their place. */
export type Answer = z.infer<typeof answerSchema>;
export type Proposed = Answer['memories'][number];

export const isSpoken = ({ role }: Turn) => role === 'user' || role === 'assistant';

function shown({ role, name, content, at, timezone }: Turn) {
  if (role !== 'user') return { role, text: abridge(content, LONGEST.assistant) };
  const local = DateTime.fromJSDate(at, { zone: timezone }).setLocale('en').toFormat('ccc yyyy-MM-dd HH:mm');
  return { role, ...(name && { name }), at: local, text: abridge(content, LONGEST.user) };
}

/** How many of the leading turns one call takes. */
export function turnsPerCall(turns: Turn[]): number {
  return countFitting(turns, (turn) => (isSpoken(turn) ? JSON.stringify(shown(turn)).length : 0), PROMPT_CHARACTERS);
}

/** `room` multiplies the length that the answer may have. */
export function extractionRequest(
  { earlier, turns, project }: Batch,
  known: Known[],
  room: number,
): ModelRequest<Answer> {
  const data = {
    project,
    known: known.map(({ content }, index) => ({ id: index + 1, content: clip(content, LONGEST.known) })),
    earlier: earlier
      .slice(-EARLIER_TURNS)
      .filter(isSpoken)
      .map(({ role, content }) => ({ role, text: abridge(content, LONGEST.earlier) })),
    turns: turns.flatMap((turn, index) => (isSpoken(turn) ? [{ id: index + 1, ...shown(turn) }] : [])),
  };
  return {
    name: 'extraction',
    system: instructions('extract'),
    prompt: JSON.stringify(data),
    schema: answerSchema,
    maxTokens: Math.min(ANSWER_TOKENS.first * room, ANSWER_TOKENS.most),
  };
}
