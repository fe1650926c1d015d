import type { Claim, MemoryType, Reading } from '#libs/language/claims/claim.js';
import { type Memory, Prisma } from '#libs/platform/database/index.js';

type ReadingColumns = Pick<Memory, 'content' | 'type' | 'personal' | 'profile' | 'eventAt' | 'eventEnd' | 'allDay'>;

/** For a memory `m`: when its event is over. An all-day one lasts its day, and an undated one has no end. */
export const EVENT_END = Prisma.sql`coalesce(m.event_end, m.event_at + CASE WHEN m.all_day THEN interval '24 hours' ELSE interval '0' END)`;

export function asJson(value: Reading | Claim): Prisma.InputJsonObject {
  return value as unknown as Prisma.InputJsonObject;
}

export function columnsOf({ content, type, claim, personal, profile, event }: Reading) {
  return {
    content,
    type,
    claim: asJson(claim),
    keys: claim.keys,
    personal,
    profile,
    eventAt: event && new Date(event.start),
    eventEnd: event?.end ? new Date(event.end) : null,
    allDay: event?.allDay ?? false,
  };
}

export function readingOf(memory: ReadingColumns & { claim: unknown }): Reading {
  const { content, personal, profile, eventAt, eventEnd, allDay } = memory;
  const event = eventAt && { start: eventAt.toISOString(), end: eventEnd?.toISOString() ?? null, allDay };
  return { content, type: memory.type as MemoryType, claim: memory.claim as Claim, personal, profile, event };
}
