import { type Parts, onWeekdays } from './rule.js';

/** How often, as one phrase says it. */
export interface Cadence {
  parts: Parts;
  /** As in "twice a day". */
  timesADay?: number;
  /** The words repeat only if the sentence tells of a routine, as "on Tuesday" does. */
  needsHabit?: boolean;
  /** The words repeat only if the sentence names no date. */
  needsNoDate?: boolean;
}

export const WORKING_DAYS = [1, 2, 3, 4, 5];
export const WEEKEND = [6, 7];

export const every = (FREQ: string, interval = 1, days: Parts = {}): Cadence => ({
  parts: { FREQ, ...(interval > 1 && { INTERVAL: String(interval) }), ...days },
});

export const weeklyOn = (days: number[], interval = 1) => every('WEEKLY', interval, onWeekdays(days));

export const ifHabit = (cadence: Cadence): Cadence => ({ ...cadence, needsHabit: true });

export const weekdaysBetween = (first: number, last: number) =>
  Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, place) => ((first + place - 1) % 7) + 1);

/** The first to fifth of a weekday in the month, or with -1 the last. */
export const nthWeekdays = (places: number[], days: number[]): Parts | undefined => {
  if (places.some((place) => place > 5)) return undefined;
  const { BYDAY } = onWeekdays(days);
  return days.length > 1 ? { BYDAY, BYSETPOS: places.join() } : { BYDAY: places.map((place) => place + BYDAY!).join() };
};
