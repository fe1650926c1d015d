import { catalogue, LOCALES, useText } from './language.js';

const SECONDS_IN = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60, second: 1 };
type Unit = keyof typeof SECONDS_IN;

const EVENT_DAY = { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' } as const;
const EVENT_TIME = { hour: 'numeric', minute: '2-digit' } as const;

function inLargestUnit(seconds: number): [number, Unit] {
  const unit = (Object.keys(SECONDS_IN) as Unit[]).find((each) => Math.abs(seconds) >= SECONDS_IN[each]) ?? 'second';
  return [Math.round(seconds / SECONDS_IN[unit]), unit];
}

const UNITS: Record<string, string> = {
  MINUTELY: 'minute',
  HOURLY: 'hour',
  DAILY: 'day',
  WEEKLY: 'week',
  MONTHLY: 'month',
  YEARLY: 'year',
};
const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

/** How often an RFC 5545 rule falls, and on which weekdays. The event's time, shown beside it, tells the rest. */
function howOften(rule: string, locale: string, every: string): string {
  const {
    FREQ = '',
    INTERVAL = '1',
    BYDAY,
  }: Record<string, string | undefined> = Object.fromEntries(rule.split(';').map((part) => part.split('=')));
  const weekly = FREQ === 'WEEKLY' || FREQ === 'DAILY';
  // 1 January 2024 was a Monday.
  const days = (weekly && BYDAY ? BYDAY.split(',') : []).map((name) =>
    new Date(2024, 0, 1 + WEEKDAYS.indexOf(name)).toLocaleDateString(locale, { weekday: 'short' }),
  );
  const list = new Intl.ListFormat(locale, { style: 'narrow' }).format(days);
  if (list && INTERVAL === '1') return every + list;
  const length = Number(INTERVAL).toLocaleString(locale, { style: 'unit', unit: UNITS[FREQ], unitDisplay: 'long' });
  return every + length.replace(/^1(?!\d)\s?/, '') + (list && ` (${list})`);
}

function formatsFor(locale: string, every: string) {
  const dateTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  const day = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  const relative = new Intl.RelativeTimeFormat(locale);
  const now = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(0, 'second');
  return {
    number: (value: number) => value.toLocaleString(locale, { maximumFractionDigits: 2 }),
    compact: (value: number) => value.toLocaleString(locale, { notation: 'compact' }),
    percent: (share: number) => share.toLocaleString(locale, { style: 'percent' }),
    dateTime: (time: string) => dateTime.format(new Date(time)),
    /** For a UTC day, such as 2031-03-05. */
    day: (date: string) => day.format(new Date(date)),
    /** An all-day event is a date in the zone where it was mentioned, whatever the browser's is. */
    event: (time: string, { all_day, timezone }: { all_day: boolean; timezone: string }) =>
      new Date(time).toLocaleString(locale, { ...EVENT_DAY, ...(all_day ? { timeZone: timezone } : EVENT_TIME) }),
    repeats: (rule: string) => howOften(rule, locale, every),
    fromNow: (time: string) => {
      const [amount, unit] = inLargestUnit((Date.parse(time) - Date.now()) / 1000);
      return unit === 'second' ? now : relative.format(amount, unit);
    },
    duration: (seconds: number) => {
      const [amount, unit] = inLargestUnit(seconds);
      return amount.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });
    },
  };
}

const FORMATS = catalogue(formatsFor(LOCALES.en, 'Every '), formatsFor(LOCALES.zh, '每'));

export const useFormats = () => useText(FORMATS);
