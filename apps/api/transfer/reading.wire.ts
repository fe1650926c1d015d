import { z } from 'zod';
import { MEMORY_TYPES, type Reading, SUBJECTS } from '#libs/understanding/index.js';
import { time } from '../http/fields.js';
import { recurrence } from '../memories/memories.wire.js';

export const LONGEST_SENTENCE = 20_000;

const event = z
  .strictObject({
    start: time,
    end: time.nullable(),
    all_day: z.boolean(),
    recurrence: recurrence.optional(),
    alarm: z.boolean().optional(),
  })
  .refine(({ start, end }) => !end || start <= end, { path: ['end'], error: 'must not be before `start`' })
  .transform(({ start, end, all_day: allDay, ...repeating }) => ({
    start: start.toISOString(),
    end: end && end.toISOString(),
    allDay,
    ...repeating,
  }));

export const readingSchema = z
  .strictObject({
    content: z.string().max(LONGEST_SENTENCE).regex(/\S/, 'must have text'),
    type: z.enum(MEMORY_TYPES),
    subject: z.enum(SUBJECTS).optional(),
    speaker: z.string().min(1).max(LONGEST_SENTENCE).optional(),
    personal: z.boolean(),
    profile: z.boolean(),
    event: event.nullable(),
    // Version 1 has a parse of the sentence here, which nothing reads.
    claim: z.unknown().optional(),
  })
  .transform(({ claim: _claim, ...reading }): Reading => reading);

export function showReading({ content, type, subject, speaker, personal, profile, event: when }: Reading) {
  const shown = when && {
    start: when.start,
    end: when.end,
    all_day: when.allDay,
    recurrence: when.recurrence,
    alarm: when.alarm,
  };
  return { content, type, subject, speaker, personal, profile, event: shown };
}
