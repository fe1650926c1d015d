import { DateTime } from 'luxon';

export const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

const listOf = (item: string) => new RegExp(`^(?:${item})(?:,(?:${item}))*$`);

/** The parts of an RFC 5545 rule that are supported, in the order in which they are written. */
const PARTS = {
  FREQ: /^(?:MINUTELY|HOURLY|DAILY|WEEKLY|MONTHLY|YEARLY)$/,
  INTERVAL: /^[1-9]\d{0,2}$/,
  BYMONTH: listOf('0?[1-9]|1[0-2]'),
  BYMONTHDAY: listOf('[+-]?(?:0?[1-9]|[12]\\d|3[01])'),
  BYDAY: listOf(`(?:[+-]?[1-5])?(?:${WEEKDAYS.join('|')})`),
  BYHOUR: listOf('[01]?\\d|2[0-3]'),
  BYMINUTE: listOf('[0-5]?\\d'),
  BYSETPOS: listOf('[+-]?[1-9]\\d?'),
  WKST: new RegExp(`^(?:${WEEKDAYS.join('|')})$`),
  COUNT: /^[1-9]\d*$/,
  UNTIL: /^\d{8}(?:T\d{6}Z?)?$/,
};

export type Parts = Partial<Record<keyof typeof PARTS, string>>;

export interface TimeOfDay {
  hour: number;
  minute: number;
}

export const LONGEST_RULE = 300;
const MOST_COUNT = 1000;
const MOST_YEARS = 100;
const MOST_TIMES_TO_PICK_FROM = 12;
const FEWEST_MINUTES = 5;
/** The library works out a whole week, month or year at a time. */
const MOST_TIMES_A_DAY: Record<string, number> = { DAILY: 48, WEEKLY: 24, MONTHLY: 4, YEARLY: 1 };

const pairsOf = (rule: string) => rule.split(';').map((part) => part.split('='));

export const partsOf = (rule: string): Parts => Object.fromEntries(pairsOf(rule));

export const ruleOf = (parts: Parts): string =>
  (Object.keys(PARTS) as (keyof Parts)[]).flatMap((name) => (parts[name] ? `${name}=${parts[name]}` : [])).join(';');

export const isWithinDay = ({ FREQ }: Parts) => FREQ === 'HOURLY' || FREQ === 'MINUTELY';

export const untilValue = (time: DateTime) => time.toUTC().toFormat("yyyyMMdd'T'HHmmss'Z'");

/** Why the rule is refused, if it is. The limits keep the work of finding its next time small. */
export function faultInRule(rule: string): string | undefined {
  if (rule.length > LONGEST_RULE) return `must be at most ${LONGEST_RULE} characters`;
  const pairs = pairsOf(rule);
  for (const [name = '', value = '', more] of pairs) {
    if (!Object.hasOwn(PARTS, name))
      return `must be an RFC 5545 rule such as FREQ=WEEKLY;BYDAY=TU, made of ${Object.keys(PARTS).join(', ')}`;
    if (more !== undefined || !PARTS[name as keyof Parts].test(value)) return `has a ${name} that is not supported`;
  }
  const parts = partsOf(rule);
  const { FREQ, INTERVAL = '1', COUNT, UNTIL, BYDAY = '', BYMONTHDAY, BYMONTH } = parts;
  if (Object.keys(parts).length < pairs.length) return 'must not repeat a part';
  if (!FREQ) return 'needs FREQ';
  if (COUNT && UNTIL) return 'must not have both COUNT and UNTIL';
  const mostCount = FREQ === 'YEARLY' ? MOST_YEARS : MOST_COUNT;
  if (Number(COUNT) > mostCount) return `must have a COUNT of at most ${mostCount}`;
  if (UNTIL && !DateTime.fromISO(UNTIL).isValid) return 'has an UNTIL that is no date';
  if (FREQ === 'MINUTELY' && Number(INTERVAL) < FEWEST_MINUTES)
    return `must leave at least ${FEWEST_MINUTES} minutes between its times`;
  if (isWithinDay(parts)) return /BY/.test(rule) ? `takes no BY part with ${FREQ}; use DAILY with BYHOUR` : undefined;
  if ((FREQ === 'DAILY' || FREQ === 'WEEKLY') && (BYMONTHDAY || /\d/.test(BYDAY)))
    return 'needs MONTHLY or YEARLY for BYMONTHDAY or a numbered BYDAY';
  if (FREQ === 'YEARLY' && (BYDAY || BYMONTHDAY) && !BYMONTH) return 'needs BYMONTH to name a day of the year';
  if (parts.BYSETPOS && FREQ === 'WEEKLY') return 'takes no BYSETPOS with WEEKLY';
  if (picksTimes(parts) && (BYMONTH || timesOfDay(parts, { hour: 0, minute: 0 }).length === 0))
    return 'must use BYSETPOS with DAILY only to pick among the times of every day';
  const most = picksTimes(parts) ? MOST_TIMES_TO_PICK_FROM : MOST_TIMES_A_DAY[FREQ]!;
  return everyTime(parts, { hour: 0, minute: 0 }).length > most
    ? `must have at most ${most} times a day with ${FREQ}`
    : undefined;
}

const ascending = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);

function everyTime({ BYHOUR, BYMINUTE }: Parts, first: TimeOfDay): TimeOfDay[] {
  const values = (list: string | undefined, own: number) => ascending(list?.split(',').map(Number) ?? [own]);
  return values(BYHOUR, first.hour).flatMap((hour) =>
    values(BYMINUTE, first.minute).map((minute) => ({ hour, minute })),
  );
}

const picksTimes = ({ FREQ, BYSETPOS }: Parts) => FREQ === 'DAILY' && BYSETPOS !== undefined;

/** The times of day at which a rule falls, given its first. */
export function timesOfDay(parts: Parts, first: TimeOfDay): TimeOfDay[] {
  const all = everyTime(parts, first);
  if (!picksTimes(parts)) return all;
  return parts
    .BYSETPOS!.split(',')
    .flatMap((place) => all.at(Number(place) > 0 ? Number(place) - 1 : Number(place)) ?? []);
}

/** The rule at these times of day. A single time is left to the series' start, which must be the first of them. */
export function atTimes(parts: Parts, times: TimeOfDay[]): Parts {
  const plain = { ...parts, BYHOUR: undefined, BYMINUTE: undefined, ...(picksTimes(parts) && { BYSETPOS: undefined }) };
  if (times.length < 2 || plain.BYSETPOS || parts.FREQ === 'YEARLY' || isWithinDay(parts)) return plain;
  const [BYHOUR, BYMINUTE] = (['hour', 'minute'] as const).map((unit) =>
    ascending(times.map((each) => each[unit])).join(),
  );
  const crossed = { ...plain, BYHOUR, BYMINUTE };
  const wanted = everyTime(crossed, times[0]!).map((a) =>
    times.some((b) => a.hour === b.hour && a.minute === b.minute),
  );
  if (wanted.every(Boolean)) return crossed;
  // A rule pairs every hour with every minute, so 8:00 and 20:30 must be picked out of each day's four.
  const canPick = parts.FREQ === 'DAILY' || (parts.FREQ === 'WEEKLY' && !parts.INTERVAL);
  const BYSETPOS = wanted.flatMap((is, place) => (is ? place + 1 : [])).join();
  return canPick ? { ...crossed, FREQ: 'DAILY', BYSETPOS } : plain;
}

/** A month that is too short for the day takes its last, since rent due on the 30th is due in February too. */
export function onMonthDays(days: number[]): Parts {
  const [only = 0] = days;
  if (days.length === 1 && (only === 29 || only === 30))
    return { BYMONTHDAY: only === 29 ? '28,29' : '28,29,30', BYSETPOS: '-1' };
  return { BYMONTHDAY: days.map((day) => (day === 31 ? -1 : day)).join() };
}

/** Monday is 1. */
export const onWeekdays = (days: number[]): Parts => ({
  BYDAY: ascending(days)
    .map((day) => WEEKDAYS[day - 1])
    .join(),
});
