import type { DateTime } from 'luxon';
import { type DayPart, type Viewpoint, type When, current, dayAt, derive, nearest } from './calendar.js';

export type { DayPart };

export const DAY_PARTS = {
  smallHours: { from: 0, to: 6 },
  morning: { from: 6, to: 12 },
  noon: { from: 11, to: 14 },
  afternoon: { from: 12, to: 18 },
  evening: { from: 18, to: 24 },
} satisfies Record<string, DayPart>;

export interface Clock {
  hour: number;
  /** Below zero in "ten to three". */
  minute: number;
  second?: number;
  /** The hour is on the 24-hour clock, so there is no half of the day to work out. */
  settled?: boolean;
  /** As in "9 at night". */
  part?: DayPart;
  /** The zones that the name beside it can mean. */
  zones?: string[];
}

export function clock(hour: number, minute = 0, settled = false): Clock | undefined {
  return hour <= 24 && minute < 60 ? { hour, minute, settled: settled || hour === 0 || hour > 12 } : undefined;
}

export function inHalf(time: Clock, half: 'am' | 'pm'): Clock {
  return { ...time, hour: time.hour > 12 ? time.hour : (time.hour % 12) + (half === 'pm' ? 12 : 0), settled: true };
}

/** With nothing to go by, one to six o'clock are in the afternoon, when people make appointments. */
function likelyHour(hour: number, half?: Viewpoint['half']): number {
  if (half === 'am' && hour >= 4) return hour;
  return hour <= (half === 'pm' ? 9 : 6) ? hour + 12 : hour;
}

function hourOf({ hour, settled }: Clock, part?: DayPart, half?: Viewpoint['half']): number {
  // "Tonight at one" is after midnight, on the next date.
  if (part === DAY_PARTS.evening && (hour < 4 || (hour === 12 && !settled))) return 24 + (hour % 12);
  if (settled) return hour;
  if (!part) return likelyHour(hour, half);
  if (part === DAY_PARTS.smallHours) return hour % 12;
  if (part === DAY_PARTS.morning) return hour;
  return part === DAY_PARTS.noon && hour >= 10 ? hour : (hour % 12) + 12;
}

/** A time in a named zone, on the speaker's wall clock. Of several zones, the speaker's own is meant. */
function onOwnClock(moment: DateTime, zones: string[] | undefined, { zone }: DateTime): DateTime {
  if (!zones) return moment;
  const readings = zones.map((name) => moment.setZone(name, { keepLocalTime: true }));
  const meant = readings.find((each) => each.offset === each.setZone(zone).offset) ?? readings[0]!;
  return meant.setZone(zone).setZone('utc', { keepLocalTime: true });
}

/** On the given day, or else on the one that the sentence is about, or else on the nearest. */
function daily(day: When | undefined, onDay: (day: When) => When): When {
  if (day) return onDay(day);
  return (viewpoint) => {
    const { day: known } = viewpoint;
    if (known) return onDay(partOf(() => dayAt(known.start, known.basis), known.part))(viewpoint);
    const period = nearest('day', onDay)(viewpoint);
    return period && { ...period, undated: true };
  };
}

export const partOf = (day: When, part: DayPart | undefined) => derive(day, (period) => ({ ...period, part }));

export const doubtful = (time: When) => derive(time, (period) => ({ ...period, doubtful: true }));

export const timeOn = (day: When | undefined, time: Clock, named?: DayPart) =>
  daily(day, (one) =>
    derive(one, ({ start, grain, basis, part: ofDay }, { instant, now, prefer, half }) => {
      if (grain !== 'day') return undefined;
      // "Tonight" does not reach a "9am" elsewhere in the sentence.
      const part = time.part ?? named ?? (time.settled ? undefined : ofDay);
      const hour = hourOf(time, part, half);
      const at = (hours: number) =>
        onOwnClock(start.plus({ hours, minute: time.minute, second: time.second ?? 0 }), time.zones, instant);
      // Said at noon, "at 8" is this evening.
      const isOpen = prefer === 'future' && !time.settled && !part && hour < 12;
      const moment = isOpen && at(hour) < now && now < at(hour + 12) ? at(hour + 12) : at(hour);
      return { start: moment, end: moment, grain: 'time', basis, part };
    }),
  );

export const thisTimeOn =
  (day: When): When =>
  (viewpoint) =>
    timeOn(day, { hour: viewpoint.now.hour, minute: viewpoint.now.minute, settled: true })(viewpoint);

export function timesOn(day: When | undefined, from: Clock, to: Clock, part?: DayPart): When {
  let first = hourOf(from, part);
  // "3 to 5pm": the start is the last such hour before the end.
  if (!from.settled && to.settled) first = (from.hour % 12) + ((from.hour % 12) + 12 <= to.hour ? 12 : 0);
  let minutes = (to.hour - first) * 60 + to.minute - from.minute;
  while (minutes <= 0) minutes += to.settled ? 24 * 60 : 12 * 60;
  return daily(day, (one) =>
    derive(timeOn(one, { ...from, hour: first, settled: true, zones: from.zones ?? to.zones }), (period) => ({
      ...period,
      end: period.start.plus({ minutes }),
      range: true,
    })),
  );
}

export const endOfDay = (day: When = current('day')) =>
  timeOn(day, { hour: 23, minute: 59, second: 59, settled: true });
