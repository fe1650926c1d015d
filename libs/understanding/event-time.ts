import { DateTime } from 'luxon';
import { type DateMention, findDates } from '#libs/language/dates/index.js';
import { DAY } from '#libs/platform/clock.js';
import type { EventTime } from './reading.js';

export interface Moment {
  at: Date;
  timezone: string;
}

export const datesIn = (text: string, { at, timezone }: Moment) =>
  findDates(text, { at, timezone, prefer: 'future' }).filter(({ grain }) => grain !== 'year');

export function eventTimeOf({ start, end, grain, range }: DateMention): EventTime {
  const lasts = range || (grain !== 'day' && grain !== 'time');
  return { start: start.toISOString(), end: lasts ? end.toISOString() : null, allDay: grain !== 'time' };
}

/** The date that says when an event happens: the first that is still to come or, in a move "from … to …", the last. */
export function eventDateIn(text: string, moment: Moment, isMove = false): DateMention | undefined {
  const dates = datesIn(text, moment);
  const coming = dates.filter((date) => !isOver(eventTimeOf(date), moment.at));
  // "Now" and "today" often only say when the news came, beside the event's own date.
  const beyondToday = coming.filter(({ start }) => start > moment.at);
  return [beyondToday, coming, dates].find((some) => some.length)?.at(isMove ? -1 : 0);
}

/** A span that runs from the past up to today, as "the last three months" does, is over too. */
export function isOver({ start, end, allDay }: EventTime, at: Date): boolean {
  const [began, now] = [Date.parse(start), at.getTime()];
  if (!end) return began + (allDay ? DAY : 0) < now;
  return Date.parse(end) < now + (began < now - 2 * DAY ? DAY : 0);
}

/** An event that is moved to another day keeps its hour, unless the move names one. */
export function movedTime(before: EventTime | null, after: EventTime, zone: string): EventTime {
  if (!before || before.allDay || !after.allDay || after.end) return after;
  const { hour, minute } = DateTime.fromISO(before.start, { zone });
  const start = DateTime.fromISO(after.start, { zone }).set({ hour, minute }).toJSDate();
  const length = before.end && Date.parse(before.end) - Date.parse(before.start);
  return { start: start.toISOString(), end: length ? new Date(+start + length).toISOString() : null, allDay: false };
}

/** A span shows its first and last day, so that "next month" does not read as the first of it. */
export function localDate({ start, end, allDay }: EventTime, zone: string): string {
  const first = DateTime.fromISO(start, { zone });
  const last = end ? DateTime.fromISO(end, { zone }).minus(1) : first;
  const from = first.toFormat(allDay ? 'yyyy-MM-dd' : 'yyyy-MM-dd HH:mm');
  return last.hasSame(first, 'day') ? from : `${from} – ${last.toFormat('yyyy-MM-dd')}`;
}
