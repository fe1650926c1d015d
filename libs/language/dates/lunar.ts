// The Chinese calendar, as Intl gives it.
import { DateTime } from 'luxon';
import { type When, dayAt, derive } from './calendar.js';

const CALENDAR = new Intl.DateTimeFormat('en-u-ca-chinese', { timeZone: 'UTC', month: 'numeric', day: 'numeric' });

/** Where the new moon is minutes from midnight, Intl can be a day off. These are all such months from 1950 to 2099. */
const TRUE_STARTS = '1954-02-03 1955-02-22 1999-01-17 2012-08-17 2018-11-08 2027-02-06 2030-02-03 2070-03-12'
  .split(' ')
  .map((day) => DateTime.fromISO(day, { zone: 'utc' }));

/** A leap month's name is no plain number, so it is never taken for the month that it repeats. */
function monthAround(moment: DateTime): { name: string; start: DateTime } {
  const parts = Object.fromEntries(CALENDAR.formatToParts(+moment).map(({ type, value }) => [type, value]));
  const start = moment.minus({ day: Number(parts.day) - 1 });
  return { name: parts.month!, start: TRUE_STARTS.find((day) => Math.abs(+day - +start) <= 86_400_000) ?? start };
}

/** The twelfth month is the one that leads up to that year's Spring Festival. A 30th that a month lacks is its 29th. */
export const lunarDate = (month: number, day: number) => (year: When) =>
  derive(year, ({ start, basis }) => {
    const likely = DateTime.utc(start.year, 2, 19).plus({ day: Math.round((month === 12 ? -1 : month - 1) * 29.53) });
    for (const days of [0, -15, 15, 30]) {
      const found = monthAround(likely.plus({ days }));
      if (found.name !== String(month)) continue;
      const last = monthAround(found.start.plus({ day: 40 })).start.minus({ day: 1 });
      return dayAt(DateTime.min(found.start.plus({ day: day - 1 }), last), basis);
    }
    return undefined;
  });

/** A solar term, from its time in Beijing in 2000 and the days between one year's and the next. */
export const solarTerm = (in2000: string, yearLength: number) => (year: When) =>
  derive(year, ({ start, basis }) =>
    dayAt(DateTime.fromISO(in2000, { zone: 'utc' }).plus({ day: (start.year - 2000) * yearLength }), basis),
  );
