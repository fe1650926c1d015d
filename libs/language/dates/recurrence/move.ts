import { DateTime } from 'luxon';
import { daysLike } from './find.js';
import {
  atTimes,
  onMonthDays,
  onWeekdays,
  type Parts,
  partsOf,
  ruleOf,
  type TimeOfDay,
  timesOfDay,
  untilValue,
  WEEKDAYS,
} from './rule.js';
import { lastOccurrence, occurrenceFrom, type Series } from './series.js';

/** The list with `value` in place of the item nearest to it, since a move names only the one that changes. */
function replacingNearest<T>(list: T[], value: T, measure: (item: T) => number): T[] {
  const distance = (item: T) => Math.abs(measure(item) - measure(value));
  return [value, ...list.toSorted((a, b) => distance(a) - distance(b)).slice(1)];
}

function fallsOn(series: Series, { year, month, day }: DateTime): boolean {
  const midnight = DateTime.fromObject({ year, month, day }, { zone: series.timezone });
  const next = occurrenceFrom(series, midnight.toJSDate());
  return next !== undefined && +next <= +midnight.endOf('day');
}

function onDay(parts: Parts, day: DateTime): Parts {
  const { FREQ, BYDAY, BYMONTHDAY, BYSETPOS } = parts;
  if (FREQ === 'WEEKLY' && BYDAY) {
    const days = BYDAY.split(',').map((name) => WEEKDAYS.indexOf(name) + 1);
    return { ...parts, ...onWeekdays(replacingNearest(days, day.weekday, Number)) };
  }
  if (FREQ !== 'MONTHLY' && FREQ !== 'YEARLY') return parts;
  if (FREQ === 'MONTHLY' && BYMONTHDAY?.includes(',') && !BYDAY && !BYSETPOS) {
    const days = replacingNearest(BYMONTHDAY.split(',').map(Number), day.day, (each) => (each < 0 ? 32 + each : each));
    return { ...parts, ...onMonthDays(days) };
  }
  const plain = { ...parts, BYDAY: undefined, BYMONTHDAY: undefined, BYSETPOS: undefined, ...daysLike(parts, day) };
  if (!BYDAY) return plain;
  const place = Math.ceil(day.day / 7);
  return { ...plain, BYMONTHDAY: undefined, BYDAY: `${place > 4 ? -1 : place}${WEEKDAYS[day.weekday - 1]}` };
}

/** A count would begin again with a new start, so it becomes the day on which the series was to end. */
function endOf(series: Series): Parts {
  const { COUNT, UNTIL } = partsOf(series.rule);
  const last = COUNT && DateTime.fromJSDate(lastOccurrence(series)!, { zone: series.timezone }).endOf('day');
  return { COUNT: undefined, UNTIL: last ? untilValue(last) : UNTIL };
}

interface Move {
  /** Replaces how often it falls, and on which days. */
  rule?: string;
  day?: DateTime;
  time?: TimeOfDay;
  /** It is the first time that moves, so all of a count is still to come. */
  fromFirst?: boolean;
}

/** The series' rule with only the given parts changed. */
export function movedRule(series: Series, { rule, day, time, fromFirst }: Move): string {
  const old = partsOf(series.rule);
  const end = fromFirst ? { COUNT: old.COUNT, UNTIL: old.UNTIL } : endOf(series);
  const times = timesOfDay(old, DateTime.fromJSDate(series.start, { zone: series.timezone }));
  if (rule) {
    const parts = { ...end, ...partsOf(rule) };
    return ruleOf(time ? parts : atTimes(parts, times));
  }
  // One of its own days says nothing new: the 30th of April would turn "the last day" into "the 30th".
  const parts = { ...(day && !fallsOn(series, day) ? onDay(old, day) : old), ...end };
  return ruleOf(
    time
      ? atTimes(
          parts,
          replacingNearest(times, time, ({ hour, minute }) => hour * 60 + minute),
        )
      : parts,
  );
}
