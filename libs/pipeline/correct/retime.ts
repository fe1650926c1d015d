// What an edit of an event's words does to its time. Only what the person changed is read anew.
import { DateTime } from 'luxon';
import { type DateMention, findDates } from '#libs/language/dates/index.js';
import { movedRule } from '#libs/language/dates/recurrence/index.js';
import { readingOf } from '#libs/memory/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import type { Memory } from '#libs/platform/database/index.js';
import {
  type EventTime,
  eventDateIn,
  eventTimeIn,
  eventTimeOf,
  localDate,
  type Moment,
  movedTime,
  startingAt,
  withDate,
  wordsOf,
} from '#libs/understanding/index.js';
import { type Edit, typeAfter } from './edit.js';

interface Zoned {
  time: EventTime;
  timezone: string;
}

/** A memory's words, and the date that Kinmem put after them. */
interface Wording {
  words: string;
  date: string | undefined;
}

/** Far enough for another weekday and month, so that "Friday" and "tomorrow" cannot agree both now and then. */
const ANOTHER_DAY = 45 * DAY;

function wordingOf(content: string): Wording {
  const words = wordsOf({ content });
  return { words, date: content.slice(words.length).trim().slice(1, -1) || undefined };
}

const dayOf = (time: Date | string, zone: string) => DateTime.fromJSDate(new Date(time), { zone }).toISODate()!;

function onDay(time: EventTime, day: string, zone: string): EventTime {
  const { hour, minute } = DateTime.fromISO(time.start, { zone });
  return startingAt(time, DateTime.fromISO(day, { zone }).set({ hour, minute }).toJSDate());
}

const isAmong = (dates: DateMention[], { start, end }: DateMention) =>
  dates.some((each) => +each.start === +start && +each.end === +end);

/** The date that the new words have and the old had not, and whether it is given by the same day as before. */
function changedDate(before: string, after: string, moment: Moment, day: string) {
  const { timezone } = moment;
  const reference = { timezone, prefer: 'future', day: DateTime.fromISO(day, { zone: timezone }).toJSDate() } as const;
  const read = (words: string, at: Date) =>
    findDates(words, { ...reference, at }).filter(({ grain }) => grain !== 'year');
  const [old, all] = [read(before, moment.at), read(after, moment.at)];
  const fresh = all.filter((each) => !isAmong(old, each));
  const main = eventDateIn(after, moment);
  const replaces = !old.length || old.some((each) => !isAmong(all, each));
  const date = fresh.find(({ index }) => index === main?.index) ?? (replaces ? fresh.at(-1) : undefined);
  if (!date) return undefined;

  const sameDayAt = (at: Date) => {
    const own = read(after, at).find(({ index }) => index === date.index);
    const days = read(before, at).map(({ start }) => dayOf(start, timezone));
    return own !== undefined && days.includes(dayOf(own.start, timezone));
  };
  return { time: eventTimeOf(date), sameDay: sameDayAt(moment.at) && sameDayAt(later(moment.at, ANOTHER_DAY)) };
}

/** `dayHolds` is whether an unchanged "tomorrow" still means the event's own day. */
function byWords(old: Zoned, before: string, after: string, now: Moment, dayHolds: boolean): Zoned {
  const day = dayOf(old.time.start, old.timezone);
  // An event stays in its zone when its user travels, unless that was UTC for want of a better.
  const own = { at: now.at, timezone: old.timezone === 'UTC' ? now.timezone : old.timezone };
  const [oldSeries, series] = [before, after].map((words) => eventTimeIn(words, own)?.time);
  if (series?.recurrence) {
    if (JSON.stringify(series) === JSON.stringify(oldSeries)) return old;
    // The same rule keeps its weeks, so that "every other Friday" does not slip by one.
    const time = series.recurrence === old.time.recurrence ? onDay(series, day, own.timezone) : series;
    return { time, timezone: own.timezone };
  }

  const changed = changedDate(before, after, own, day);
  if (!changed) return old;
  const moved = (time: EventTime, timezone: string) => {
    const { recurrence, ...once } = old.time;
    const kept = recurrence && (!oldSeries?.recurrence || dayOf(time.start, timezone) === day);
    return { time: movedTime(kept ? old.time : once, time, timezone), timezone };
  };
  if (changed.sameDay && dayHolds) return moved(onDay(changed.time, day, own.timezone), own.timezone);
  if (dayOf(changed.time.start, own.timezone) === day) return moved(changed.time, own.timezone);
  return moved((changedDate(before, after, now, day) ?? changed).time, now.timezone);
}

function byAddedDate({ time, timezone }: Zoned, date: string, at: Date): Zoned {
  // A series shows its last day too, which is not the end of its first time.
  const named = eventDateIn(time.recurrence ? date.split(' – ')[0]! : date, { at, timezone });
  return { time: named ? movedTime(time, eventTimeOf(named), timezone) : time, timezone };
}

function reworded(old: Zoned, before: Wording, after: Wording, now: Moment): Zoned {
  const redated = after.date && after.date !== before.date ? byAddedDate(old, after.date, now.at) : old;
  // Someone who writes the sentence afresh, after its day, means their own tomorrow.
  const isPast = dayOf(old.time.start, old.timezone) < dayOf(now.at, old.timezone);
  const result = byWords(redated, before.words, after.words, now, !(isPast && before.date && !after.date));
  if (redated === old) return result;
  return { ...result, time: onDay(result.time, dayOf(redated.time.start, old.timezone), result.timezone) };
}

/** A series follows its new start: a class on Tuesdays that now starts on a Thursday is on Thursdays. */
function byNewStart({ time, timezone: oldZone }: Zoned, start: Date, edit: Edit, userZone: string): Zoned {
  // A rule is read in its own zone, also after its user has travelled.
  const timezone = edit.timezone ?? (time.recurrence ? oldZone : userZone);
  const day = DateTime.fromJSDate(start, { zone: timezone });
  const series = time.recurrence && { rule: time.recurrence, start: new Date(time.start), timezone: oldZone };
  const recurrence =
    series && +start !== +series.start
      ? movedRule(series, { day, time: { hour: day.hour, minute: day.minute }, fromFirst: true })
      : time.recurrence;
  return { time: { start: start.toISOString(), end: null, allDay: false, recurrence }, timezone };
}

/** The edit of a dated memory with its whole time spelt out, and with the date after its words brought up to date. */
export function retimed(memory: Memory, edit: Edit, now: Moment): Edit {
  const { event } = readingOf(memory);
  const type = typeAfter(memory, edit);
  if (!event || type !== memory.type) return edit;
  const [before, after] = [wordingOf(memory.content), wordingOf(edit.content ?? memory.content)];
  if (edit.eventAt === null) return after.date ? { ...edit, content: after.words } : edit;

  const old = { time: event, timezone: memory.timezone };
  const found = edit.eventAt ? byNewStart(old, edit.eventAt, edit, now.timezone) : reworded(old, before, after, now);
  const {
    eventEnd = found.time.end === null ? null : new Date(found.time.end),
    allDay = found.time.allDay,
    recurrence = found.time.recurrence ?? null,
    alarm = memory.alarm,
    timezone = found.timezone,
  } = edit;
  const { start } = found.time;
  const result = { ...edit, type, eventAt: new Date(start), eventEnd, allDay, recurrence, alarm, timezone };
  if (!after.date) return result;
  const end = eventEnd?.toISOString() ?? null;
  const date = localDate({ start, end, allDay, recurrence: recurrence ?? undefined }, timezone);
  const isUntouched = after.date === before.date && date === localDate(event, memory.timezone);
  return isUntouched ? result : { ...result, content: withDate(after.words, date) };
}
