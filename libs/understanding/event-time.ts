import { DateTime } from 'luxon';
import { type DateMention, findDates } from '#libs/language/dates/index.js';
import {
  clockAt,
  findRecurrence,
  isOccurrence,
  lastOccurrence,
  movedRule,
  occurrenceFrom,
  type RecurrenceOptions,
  type Series,
} from '#libs/language/dates/recurrence/index.js';
import { DAY, later } from '#libs/platform/clock.js';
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

/** The time that a move names, with what its words left open. Only `movedTime` reads that, and its result is without it. */
export interface NewTime extends EventTime {
  unsaid?: 'day' | 'day and half';
}

/** When the words say that an event happens: its recurrence if they have one, or else its date. */
export function eventTimeIn(
  text: string,
  moment: Moment,
  options: RecurrenceOptions = {},
): { time: NewTime; relative: boolean } | undefined {
  const { isMove = false } = options;
  const found = findRecurrence(text, moment, options);
  // "The class every Tuesday moves to Thursday" gives the old days first.
  const moved = isMove ? newTimeIn((found?.rest ?? text).replace(SAME_TIME, ' '), moment) : undefined;
  if (moved) return moved;
  if (found) {
    const { start, end, allDay, rule, relative } = found;
    return {
      time: { start: start.toISOString(), end: end?.toISOString() ?? null, allDay, recurrence: rule },
      relative,
    };
  }
  const date = eventDateIn(text, moment);
  return date && { time: eventTimeOf(date), relative: date.relative };
}

/** In a move this is the event's own hour, where the date grammar would take the hour of speaking. */
const SAME_TIME = /\b(?:at )?(?:the )?same time\b|(?:同一个?|同样的?|老)时间/gi;
const MOVES_TO = /\b(?:to|now at) |[到成为]/g;
const NAMES_HALF = /[ap]\.? ?m\b|\d[ap]\b|noon|midday|night|morning|evening|\b(?:0\d|1[3-9]|2\d)[:点]|[早午晚晨夜]/i;

function newTimeIn(text: string, moment: Moment): { time: NewTime; relative: boolean } | undefined {
  const date = eventDateIn(text, moment, true);
  const hourAlone = (time: EventTime, words: string) => ({
    time: { ...time, unsaid: NAMES_HALF.test(words) ? ('day' as const) : ('day and half' as const) },
    relative: true,
  });
  // The date grammar takes no bare "4:30" for a time, but after "moved to" it is one.
  const to = [...text.matchAll(MOVES_TO)].at(-1);
  const from = to && to.index + to[0].length;
  const clock = from && from >= (date ? date.index + date.text.length : 0) && clockAt(text.toLowerCase(), from, moment);
  if (clock && /^\s*(?:$|[^\sa-z]|instead|now|sharp)/i.test(text.slice(clock.end))) {
    const today = DateTime.fromJSDate(moment.at, { zone: moment.timezone }).startOf('day');
    const onToday = today.set({ hour: clock.hour, minute: clock.minute });
    const start = (+onToday > +moment.at ? onToday : onToday.plus({ days: 1 })).toJSDate().toISOString();
    return hourAlone({ start, end: null, allDay: false }, text.slice(from, clock.end));
  }
  if (!date) return undefined;
  const time = eventTimeOf(date);
  return namesNoDay(date, text, moment) ? hourAlone(time, date.text) : { time, relative: date.relative };
}

/** Only a clock time with no day of its own follows the day that it is read against. */
function namesNoDay({ index, start, grain }: DateMention, text: string, moment: Moment): boolean {
  if (grain !== 'time') return false;
  const elsewhere = findDates(text, { ...moment, prefer: 'future', day: later(start, 10 * DAY) });
  return elsewhere.some((each) => each.index === index && +each.start - +start > 5 * DAY);
}

const seriesOf = ({ start }: EventTime, rule: string, timezone: string): Series => ({
  rule,
  start: new Date(start),
  timezone,
});

/** The same event beginning at another time, and lasting as long. */
export function startingAt(time: EventTime, start: Date): EventTime {
  const end = time.end && later(start, Date.parse(time.end) - Date.parse(time.start)).toISOString();
  return { ...time, start: start.toISOString(), end };
}

/** The last time of an event, as one that does not recur. Null if it recurs without end. */
export function lastTime({ recurrence, ...time }: EventTime, zone: string): EventTime | null {
  if (!recurrence) return time;
  const last = lastOccurrence(seriesOf(time, recurrence, zone));
  return last && startingAt(time, last);
}

/** A routine that is told again a week on starts a week later, and is still the same. */
export function isSameTime(said: EventTime | null, known: EventTime | null, zone: string): boolean {
  if (!said || !known) return said === known;
  if (said.recurrence !== known.recurrence || Boolean(said.alarm) !== Boolean(known.alarm)) return false;
  if (Date.parse(said.start) === Date.parse(known.start)) return true;
  return known.recurrence !== undefined && isOccurrence(seriesOf(known, known.recurrence, zone), new Date(said.start));
}

/** A span that runs from the past up to today, as "the last three months" does, is over too. */
export function isOver(time: EventTime, at: Date, zone = 'utc'): boolean {
  const last = lastTime(time, zone);
  if (!last) return false;
  const { start, end, allDay } = last;
  const [began, now] = [Date.parse(start), at.getTime()];
  if (!end) return began + (allDay ? DAY : 0) < now;
  return Date.parse(end) < now + (began < now - 2 * DAY ? DAY : 0);
}

/** A move changes only what was said: a new day keeps the hour, a new hour the day, and either keeps the rule. */
export function movedTime(before: EventTime | null, { unsaid, ...said }: NewTime, zone: string): EventTime {
  if (!before) return said;
  const local = (time: string) => DateTime.fromISO(time, { zone });
  const old = local(before.start);
  const after = targetOf(before, said, Boolean(unsaid), zone);
  const alarm = (after.alarm ?? before.alarm) ? { alarm: true } : {};
  const isSpan = after.allDay && after.end !== null;
  if (isSpan && !before.recurrence) return { ...after, ...alarm };

  const named = local(after.start);
  const clock = after.allDay
    ? undefined
    : { hour: hourMeant(named, old, unsaid === 'day and half' && !before.allDay), minute: named.minute };
  const day = unsaid && !before.recurrence ? old : named;
  const start = day.startOf('day').set(clock ?? { hour: old.hour, minute: old.minute });
  const allDay = after.allDay && before.allDay;
  // Two days do not become a meeting of 48 hours by being given an hour.
  const lasting = (after.end && !isSpan) || (before.allDay && !allDay) ? after : before;
  const { end } = startingAt(lasting, start.toJSDate());
  const moved = { start: start.toJSDate().toISOString(), end, allDay, ...alarm };
  if (!before.recurrence) return { ...moved, ...(after.recurrence && { recurrence: after.recurrence }) };

  const series = seriesOf(before, before.recurrence, zone);
  const recurrence = movedRule(series, {
    rule: after.recurrence,
    day: unsaid || isSpan ? undefined : named,
    time: clock,
  });
  // With no new day the series keeps its own weeks, so that "every other week" does not slip by one.
  const from = unsaid || isSpan ? old.set(clock ?? {}) : start;
  const first = occurrenceFrom({ ...series, rule: recurrence, start: from.toJSDate() }, start.toJSDate());
  return first ? startingAt({ ...moved, recurrence }, first) : moved;
}

/** "From 3pm to 5pm" reads as a span, but of an event that was at 3pm it names the old time and the new. */
function targetOf(before: EventTime, after: EventTime, hourAlone: boolean, zone: string): EventTime {
  if (!after.end || after.recurrence || (before.end && before.allDay === after.allDay)) return after;
  const [old, first, end] = [before.start, after.start, after.end].map((time) => DateTime.fromISO(time, { zone }));
  const day = before.recurrence ? 'c' : 'yyyy-MM-dd';
  const format = after.allDay ? day : hourAlone ? 'hh:mm' : `${day} HH:mm`;
  if (old!.toFormat(format) !== first!.toFormat(format)) return after;
  return { ...after, start: (after.allDay ? end!.minus({ days: 1 }) : end!).toJSDate().toISOString(), end: null };
}

/** Dinner at seven that moves "to eight" stays in the evening. */
function hourMeant({ hour }: DateTime, old: DateTime, eitherHalf: boolean): number {
  const other = (hour + 12) % 24;
  return eitherHalf && other >= 6 && Math.abs(other - old.hour) < Math.abs(hour - old.hour) ? other : hour;
}

/** A span shows its first and last day, so that "next month" does not read as the first of it. So does a series. */
export function localDate(time: EventTime, zone: string): string {
  const first = DateTime.fromISO(time.start, { zone });
  const from = first.toFormat(time.allDay ? 'yyyy-MM-dd' : 'yyyy-MM-dd HH:mm');
  const final = lastTime(time, zone);
  if (!final) return `${from} – …`;
  const last = final.end ? DateTime.fromISO(final.end, { zone }).minus(1) : DateTime.fromISO(final.start, { zone });
  return last.hasSame(first, 'day') ? from : `${from} – ${last.toFormat('yyyy-MM-dd')}`;
}
