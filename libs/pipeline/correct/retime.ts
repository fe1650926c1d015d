// What an edit of an event's words does to its time. Only what the person changed is read anew.
import { DateTime } from 'luxon';
import { type DateMention, findDates } from '#libs/language/dates/index.js';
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
import type { Edit } from './edit.js';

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

/** The edit of a dated event with its time spelt out, and with the date after its words brought up to date. */
export function retimed(memory: Memory, edit: Edit, now: Moment): Edit {
  const { event } = readingOf(memory);
  if (!event || memory.type !== 'event' || (edit.type ?? 'event') !== 'event') return edit;
  const after = wordingOf(edit.content ?? memory.content);
  if (edit.eventAt === null) return after.date ? { ...edit, content: after.words } : edit;

  const old = { time: event, timezone: memory.timezone };
  const { time, timezone } = edit.eventAt
    ? {
        time: { start: edit.eventAt.toISOString(), end: null, allDay: false },
        timezone: event.recurrence ? memory.timezone : now.timezone,
      }
    : reworded(old, wordingOf(memory.content), after, now);
  const result = {
    ...edit,
    eventAt: new Date(time.start),
    eventEnd: edit.eventEnd === undefined ? (time.end === null ? null : new Date(time.end)) : edit.eventEnd,
    allDay: edit.allDay ?? time.allDay,
    recurrence: edit.recurrence === undefined && !edit.eventAt ? (time.recurrence ?? null) : edit.recurrence,
    timezone: edit.timezone ?? timezone,
  };
  if (!after.date) return result;
  const shown = {
    start: time.start,
    end: result.eventEnd?.toISOString() ?? null,
    allDay: result.allDay,
    recurrence: result.recurrence === undefined ? event.recurrence : (result.recurrence ?? undefined),
  };
  const isAsBefore = localDate(shown, result.timezone) === localDate(event, memory.timezone);
  return isAsBefore ? result : { ...result, content: withDate(after.words, localDate(shown, result.timezone)) };
}
