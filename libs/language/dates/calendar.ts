import { DateTime, type DurationLikeObject } from 'luxon';
import { isSouthern } from './regions.js';

export type Grain = 'time' | 'day' | 'week' | 'month' | 'year';
export type Unit = 'day' | 'week' | 'month' | 'quarter' | 'year';
export type Amount = Partial<Record<Unit | 'hour' | 'minute' | 'second', number>>;

/** Dates are worked out on the wall clock, held as UTC, where every day has 24 hours. The zone is applied last. */
export interface Viewpoint {
  now: DateTime;
  /** The same moment in the real zone, for counting elapsed hours. */
  instant: DateTime;
  prefer: 'future' | 'past';
  /** The day of a time that names none. */
  day?: Pick<Period, 'start' | 'basis' | 'part'>;
  /** The half of the day that the words around an hour suggest, as "dinner" does. */
  half?: 'am' | 'pm';
}

/** Hours of the day; a night runs past 24. */
export interface DayPart {
  from: number;
  to: number;
}

export interface Period {
  start: DateTime;
  end: DateTime;
  grain: Grain;
  range?: boolean;
  /** `fixed` by the words alone, `counted` from today, or `chosen` as the nearest of several that the words allow. */
  basis: 'fixed' | 'counted' | 'chosen';
  /** The part of the day that was named, as in "tonight". */
  part?: DayPart;
  /** A time of day whose words give no day. */
  undated?: boolean;
  /** An hour that may be just a number, as in "at 5". */
  doubtful?: boolean;
  /** Hours or minutes from now. */
  elapsed?: boolean;
}

/** What an expression means. Nothing, if there is no such date. */
export type When = (viewpoint: Viewpoint) => Period | undefined;

function whole(unit: Unit, within: DateTime, basis: Period['basis']): Period | undefined {
  if (!within.isValid) return undefined;
  const start = within.startOf(unit);
  return { start, end: start.plus({ [unit]: 1 }), grain: unit === 'quarter' ? 'month' : unit, basis };
}

export function derive(when: When, change: (period: Period, viewpoint: Viewpoint) => Period | undefined): When {
  return (viewpoint) => {
    const period = when(viewpoint);
    return period && change(period, viewpoint);
  };
}

export const dayAt = (moment: DateTime, basis: Period['basis']) => whole('day', moment, basis);

/** This day, week, month, quarter or year, or the one `offset` away. */
export const current =
  (unit: Unit, offset = 0): When =>
  ({ now }) =>
    whole(unit, now.plus({ [unit]: offset }), 'counted');

export const year =
  (number: number): When =>
  () =>
    whole('year', DateTime.utc(number), 'fixed');

/** Of something that comes round in each `cycle`, the nearest on the preferred side. One under way counts. */
export function nearest(cycle: Unit, inCycle: (cycle: When) => When): When {
  return (viewpoint) => {
    const { now, prefer } = viewpoint;
    const step = prefer === 'future' ? 1 : -1;
    // A winter that began last year may still be on. A Friday the 13th can be 14 months off.
    for (let count = -1; count <= 14; count++) {
      const period = inCycle(current(cycle, count * step))(viewpoint);
      if (period && (prefer === 'future' ? period.end > now || +period.start === +now : period.start <= now))
        return { ...period, basis: 'chosen' };
    }
    return undefined;
  };
}

/** The first such period wholly after today, or the last wholly before it. */
export const strictly =
  (prefer: Viewpoint['prefer'], when: When): When =>
  (viewpoint) => {
    const near = when({ ...viewpoint, prefer });
    if (!near) return undefined;
    const isUnderWay = near.start <= viewpoint.now && viewpoint.now < near.end;
    const now = prefer === 'future' ? near.end : near.start.minus({ second: 1 });
    const period = isUnderWay ? when({ ...viewpoint, prefer, now }) : near;
    return period && { ...period, basis: 'counted' };
  };

/** In the given year, or else in the nearest. */
export const yearly = (given: When | undefined, inYear: (year: When) => When) =>
  given ? inYear(given) : nearest('year', inYear);

/** A season is given by its northern months, and is half a year off in the south. */
export const monthsOf = (ofYear: When, first: number, count = 1, isSeason = false) =>
  derive(ofYear, ({ start, basis }, { instant }) => {
    const from = start.plus({ month: (first - 1 + (isSeason && isSouthern(instant) ? 6 : 0)) % 12 });
    return { start: from, end: from.plus({ month: count }), grain: 'month', basis };
  });

export const dayOf = (month: When, day: number) =>
  derive(month, ({ start, basis }) => dayAt(DateTime.utc(start.year, start.month, day), basis));

export const date = (ofYear: When | undefined, month: number, day: number): When | undefined =>
  month >= 1 && month <= 12 && day >= 1 && day <= 31
    ? yearly(ofYear, (one) => dayOf(monthsOf(one, month), day))
    : undefined;

/** The weekday (Monday is 1) of the week in which a period starts. */
export const weekdayOf = (week: When, weekday: number) =>
  derive(week, ({ start, basis }) => dayAt(start.startOf('week').plus({ day: weekday - 1 }), basis));

export const weekOf = (day: When) => derive(day, ({ start, basis }) => whole('week', start, basis));

export const weekendOf = (week: When) =>
  derive(weekdayOf(week, 6), (saturday) => ({ ...saturday, end: saturday.end.plus({ day: 1 }) }));

export const comingWeekday = (weekday: number) => nearest('week', (week) => weekdayOf(week, weekday));

/** Someone who means today says "today", so a bare weekday is another day. */
export const bareWeekday =
  (weekday: number): When =>
  (viewpoint) => {
    const period = strictly(viewpoint.prefer, comingWeekday(weekday))(viewpoint);
    return period && { ...period, basis: 'chosen' };
  };

/** The day, if it falls on that weekday. */
export const fallingOn = (day: When, weekday: number) =>
  derive(day, (period) => (period.start.weekday === weekday ? period : undefined));

/** Two names for one day, as in "tomorrow, March 6". */
export const sameDay = (first: When, second: When) =>
  derive(first, (period, viewpoint) => (second(viewpoint)?.start.equals(period.start) ? period : undefined));

/** The first such weekday after a day, or the last before it. */
export const weekdayFrom = (day: When, weekday: number, sign: number) =>
  derive(day, ({ start, basis }) =>
    dayAt(start.plus({ day: sign * ((sign * (weekday - start.weekday) + 7) % 7 || 7) }), basis),
  );

/** Weekends are skipped. Public holidays are not. */
export const workingDaysAhead =
  (count: number): When =>
  ({ now }) => {
    const from = Math.min(now.weekday, 5) - 1 + count;
    return dayAt(now.startOf('week').plus({ week: Math.floor(from / 5), day: from % 5 }), 'counted');
  };

/** The first working day of a period, or the last. */
export const workingDayOf = (period: When, sign: number) =>
  derive(period, ({ start, end, basis }) => {
    const day = sign > 0 ? start : end.minus({ day: 1 });
    return dayAt(day.weekday <= 5 ? day : day.set({ weekday: 5 }).plus({ day: sign > 0 ? 3 : 0 }), basis);
  });

/** The nth such weekday of a period; -1 is the last. */
export const nthWeekday = (period: When, nth: number, weekday: number) =>
  derive(period, ({ start, end, basis }) => {
    const from = nth > 0 ? start.plus({ week: nth - 1 }) : end.minus({ week: 1 });
    const day = from.plus({ day: (weekday - from.weekday + 7) % 7 });
    return day < end ? dayAt(day, basis) : undefined;
  });

/** The nth day, week, month or quarter of a period; -1 is the last. A week belongs where its Thursday is. */
export const nthOf = (period: When, nth: number, unit: Unit): When =>
  unit === 'week'
    ? weekOf(nthWeekday(period, nth, 4))
    : derive(period, ({ start, end, basis }) => {
        const moment = nth > 0 ? start.plus({ [unit]: nth - 1 }) : end.minus({ [unit]: 1 });
        return moment < end ? whole(unit, moment, basis) : undefined;
      });

/** The first `amount` of a period, or the last. */
export const edgeOf = (period: When, amount: Amount, sign: number) =>
  derive(period, ({ start, end, basis }) => {
    const [from, to] = sign > 0 ? [start, start.plus(amount)] : [end.minus(amount), end];
    return from >= start && to <= end ? { start: from, end: to, grain: 'day', range: true, basis } : undefined;
  });

/** What is left of the period under way, or what has gone of it. Today is in both. */
export const restOf = (unit: Unit, sign: number) =>
  derive(current(unit), (period, { now }) => {
    const today = now.startOf('day');
    return { ...period, ...(sign > 0 ? { start: today } : { end: today.plus({ day: 1 }) }) };
  });

export type Portion = 'first day' | 'last day' | 'early' | 'middle' | 'late' | 'first half' | 'second half';

/** Where the thirds and the second half of a week, month or year start. */
const DIVISIONS: Partial<Record<Grain, { unit: 'day' | 'month'; middle: number; late: number; half: number }>> = {
  week: { unit: 'day', middle: 2, late: 4, half: 3 },
  month: { unit: 'day', middle: 10, late: 20, half: 15 },
  year: { unit: 'month', middle: 4, late: 8, half: 6 },
};

export const portionOf = (period: When, portion: Portion) =>
  derive(period, ({ start, end, grain, basis }) => {
    if (portion === 'first day') return dayAt(start, basis);
    // The end of a week, as a deadline, is its Friday.
    if (portion === 'last day') return dayAt(end.minus({ day: grain === 'week' ? 3 : 1 }), basis);
    const isSeason = grain === 'month' && end.diff(start).as('days') > 31;
    const division = isSeason ? ({ unit: 'month', middle: 1, late: 2, half: 2 } as const) : DIVISIONS[grain];
    if (!division) return undefined;
    const [middle, late, half] = [division.middle, division.late, division.half].map((count) =>
      start.plus({ [division.unit]: count }),
    ) as [DateTime, DateTime, DateTime];
    const bounds = {
      early: [start, middle],
      middle: [middle, late],
      late: [late, end],
      'first half': [start, half],
      'second half': [half, end],
    } as const;
    return { start: bounds[portion][0], end: bounds[portion][1], grain: division.unit, basis };
  });

function signed(amount: Amount, sign: number): DurationLikeObject {
  return Object.fromEntries(Object.entries(amount).map(([unit, count]) => [unit, count * sign]));
}

const isElapsed = (amount: Amount) => 'hour' in amount || 'minute' in amount || 'second' in amount;

export const shifted = (from: When, amount: Amount, sign: number): When | undefined =>
  isElapsed(amount)
    ? undefined
    : derive(from, ({ start, basis }) =>
        dayAt(start.plus(signed(amount, sign)), basis === 'fixed' ? basis : 'counted'),
      );

export const timeShifted = (from: When, amount: Amount, sign: number) =>
  derive(from, (period) => {
    const moment = period.start.plus(signed(amount, sign));
    return { ...period, start: moment, end: moment };
  });

/** "In two weeks" is a day, as a plan needs one. "Two weeks ago" is the week, as memory is no more exact. */
export function fromNow(amount: Amount, sign: number): When {
  return ({ now, instant }) => {
    const moment = (isElapsed(amount) ? instant : now).plus(signed(amount, sign));
    if (isElapsed(amount)) return { start: moment, end: moment, grain: 'time', basis: 'counted', elapsed: true };
    const units = Object.keys(amount) as Unit[];
    return whole(sign < 0 && units.length === 1 ? units[0]! : 'day', moment, 'counted');
  };
}

/** "The past three days", "the next two hours". Today is included. */
export function stretch(amount: Amount, sign: number): When {
  return ({ now, instant }) => {
    const timed = isElapsed(amount);
    const origin = timed ? instant : now.startOf('day');
    const other = origin.plus(signed(amount, sign));
    const [start, last] = sign < 0 ? [other, origin] : [origin, other];
    return {
      start,
      end: timed ? last : last.plus({ day: 1 }),
      grain: timed ? 'time' : 'day',
      range: true,
      basis: 'counted',
    };
  };
}

export const lasting = (from: When, amount: Amount) =>
  derive(from, (period) => {
    if (isElapsed(amount) ? period.grain !== 'time' : period.grain !== 'day' && period.grain !== 'time')
      return undefined;
    return { ...period, end: period.start.plus(amount), range: true };
  });

/** Both ends are included, and an end that leaves something out takes it from the other. */
export function between(from: When, to: When): When {
  return (viewpoint) => {
    const onwardFrom = ({ start }: Period) => to({ ...viewpoint, now: start, prefer: 'future' });
    let first = from(viewpoint);
    let last = to(viewpoint);
    if (!first || !last) return undefined;
    if (last.basis === 'chosen') {
      const begun = first.basis === 'chosen' ? from({ ...viewpoint, prefer: 'past' }) : undefined;
      const isUnderWay = begun && (onwardFrom(begun)?.start ?? viewpoint.now) > viewpoint.now;
      if (isUnderWay) first = begun;
      last = onwardFrom(first);
    } else if (first.basis === 'chosen') first = from({ ...viewpoint, now: last.start, prefer: 'past' });
    if (!first || !last || last.end <= first.start) return undefined;
    return {
      ...first,
      end: last.end,
      range: true,
      basis: last.basis === 'fixed' && first.basis === 'chosen' ? 'fixed' : first.basis,
    };
  };
}
