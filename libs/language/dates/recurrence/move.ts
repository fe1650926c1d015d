import { DateTime } from 'luxon';
import { daysLike } from './find.js';
import {
  atTimes,
  onWeekdays,
  type Parts,
  partsOf,
  ruleOf,
  type TimeOfDay,
  timesOfDay,
  untilValue,
  WEEKDAYS,
} from './rule.js';
import { lastOccurrence, type Series } from './series.js';

/** The list with `value` in place of the item nearest to it, since a move names only the one that changes. */
function replacingNearest<T>(list: T[], value: T, measure: (item: T) => number): T[] {
  const distance = (item: T) => Math.abs(measure(item) - measure(value));
  return [value, ...list.toSorted((a, b) => distance(a) - distance(b)).slice(1)];
}

function onDay(parts: Parts, day: DateTime): Parts {
  const { FREQ, BYDAY } = parts;
  if (FREQ === 'WEEKLY' && BYDAY) {
    const days = BYDAY.split(',').map((name) => WEEKDAYS.indexOf(name) + 1);
    return { ...parts, ...onWeekdays(replacingNearest(days, day.weekday, Number)) };
  }
  if (FREQ !== 'MONTHLY' && FREQ !== 'YEARLY') return parts;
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

/** The series' rule with only the given parts changed. `rule` replaces how often it falls, and on which days. */
export function movedRule(series: Series, change: { rule?: string; day?: DateTime; time?: TimeOfDay }): string {
  const { rule, day, time } = change;
  const old = partsOf(series.rule);
  const times = timesOfDay(old, DateTime.fromJSDate(series.start, { zone: series.timezone }));
  if (rule) {
    const parts = { ...endOf(series), ...partsOf(rule) };
    return ruleOf(time ? parts : atTimes(parts, times));
  }
  const parts = { ...(day ? onDay(old, day) : old), ...endOf(series) };
  return ruleOf(
    time
      ? atTimes(
          parts,
          replacingNearest(times, time, ({ hour, minute }) => hour * 60 + minute),
        )
      : parts,
  );
}
