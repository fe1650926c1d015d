import { occurrenceAfter, occurrenceUpTo, type Series } from '#libs/language/dates/recurrence/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import type { Memory } from '#libs/platform/database/index.js';

export type Timed = Pick<Memory, 'eventAt' | 'eventEnd' | 'allDay' | 'timezone' | 'recurrence'>;

export interface Occurrence {
  start: Date;
  end: Date;
}

export function seriesOf({
  recurrence,
  eventAt,
  timezone,
}: Pick<Timed, 'recurrence' | 'eventAt' | 'timezone'>): Series | null {
  return recurrence && eventAt ? { rule: recurrence, start: eventAt, timezone } : null;
}

/** The time of an event that is under way at `time`, or else its next, or else its last. An all-day one lasts its day. */
export function occurrenceAt(memory: Timed, time: Date): Occurrence | null {
  const { eventAt, eventEnd, allDay } = memory;
  if (!eventAt) return null;
  const length = eventEnd ? +eventEnd - +eventAt : allDay ? DAY : 0;
  const series = seriesOf(memory);
  const found = series && (occurrenceAfter(series, later(time, length ? -length : -1)) ?? occurrenceUpTo(series, time));
  const start = found ?? eventAt;
  return { start, end: later(start, length) };
}

/** The dated events in the order of their times from `now` on, without those that start only after `until`. */
export function soonestFirst<Event extends Timed>(events: Event[], now: Date, until?: Date): Event[] {
  return events
    .map((event) => ({ event, start: occurrenceAt(event, now)!.start }))
    .filter(({ start }) => !until || start < until)
    .sort((a, b) => +a.start - +b.start)
    .map(({ event }) => event);
}
