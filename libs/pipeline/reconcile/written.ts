import type { Source } from '#libs/memory/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { type Caller, redactionRules } from '#libs/tenancy/index.js';
import { eventDateIn, eventTimeOf, type MemoryType, type Reading } from '#libs/understanding/index.js';
import { safeText } from '../capture/index.js';
import { NOT_COMPARED } from './comparisons.js';
import type { Entry } from './remember.js';

export interface Written {
  content: string;
  type?: MemoryType;
  confidence?: number;
  eventAt?: Date | null;
  eventEnd?: Date | null;
  allDay?: boolean;
}

export function directSource(caller: Caller, saidAt: Date, timezone: string | null | undefined): Source {
  return { origin: 'direct', assistant: caller.assistant, saidAt, timezone: timezone ?? caller.settings.timezone };
}

export function safeContent(caller: Caller, content: string): string {
  const safe = safeText(content, redactionRules(caller.settings));
  if (!safe.trim()) throw new KinmemError('invalid_request', 'content: has no text of its own');
  return safe;
}

export function requireShareable(type: MemoryType | undefined): void {
  if (type === 'task')
    throw new KinmemError('invalid_request', "type: a task is one user's own, and cannot be team memory");
}

/** What was written through the API, where the caller's word on type and time overrides what the text suggests. */
export function writtenEntry(written: Written, read: Reading, project: string | null, source: Source): Entry {
  const type = written.type ?? (written.eventAt ? 'event' : read.type);
  const date =
    type === 'event' ? eventDateIn(written.content, { at: source.saidAt, timezone: source.timezone }) : undefined;
  return {
    reading: { ...read, type, event: eventOf(written, date ? eventTimeOf(date) : null) },
    project,
    comparison: NOT_COMPARED,
    untyped: !read.subject && !written.type && written.eventAt === undefined,
    confidence: written.confidence ?? 1,
    requested: true,
    standing: true,
    source: { ...source, quote: written.content },
  };
}

function eventOf({ eventAt, eventEnd, allDay }: Written, inText: Reading['event']): Reading['event'] {
  const given = eventAt && { start: eventAt.toISOString(), end: null, allDay: allDay ?? false };
  const event = eventAt === undefined ? inText : (given ?? null);
  if (!eventEnd) return event;
  if (!event) throw new KinmemError('invalid_request', 'event_end: needs event_at');
  if (eventEnd < new Date(event.start))
    throw new KinmemError('invalid_request', 'event_end: must not be before event_at');
  return { ...event, end: eventEnd.toISOString() };
}
