import { DateTime } from 'luxon';
import { DAY, HOUR, later } from '#libs/platform/clock.js';

const MORNING_HOUR = 9;
/** An alarm that is stored or looked for this late still counts, since its time may be only minutes after it was asked for. */
export const ALARM_LASTS = 6 * HOUR;

export interface DatedEvent {
  eventAt: Date;
  allDay: boolean;
  timezone: string;
  alarm?: boolean;
}

/** When a reminder usually comes, and from when on the event has begun or, if all-day, its day has passed. */
export function reminderWindow(event: DatedEvent, leadHours: number): { usual: Date; latest: Date } {
  const hours = event.alarm ? 0 : leadHours;
  return event.allDay
    ? allDayTimes(event, Math.ceil(hours / 24))
    : { usual: later(event.eventAt, -hours * HOUR), latest: event.eventAt };
}

/** When to remind of an event: now if the usual time has gone by, and null if the event has. */
export function reminderTime(event: DatedEvent, leadHours: number, now: Date): Date | null {
  const { usual, latest } = reminderWindow(event, leadHours);
  if (later(latest, event.alarm && !event.allDay ? ALARM_LASTS : 0) <= now) return null;
  return usual > now ? usual : now;
}

function allDayTimes({ eventAt, timezone }: DatedEvent, daysAhead: number): { usual: Date; latest: Date } {
  const day = DateTime.fromJSDate(eventAt, { zone: timezone });
  // It is midnight in some other zone, as after an edit by a user who has travelled. Only the instant can be trusted.
  if (!day.equals(day.startOf('day'))) {
    return { usual: later(eventAt, MORNING_HOUR * HOUR - daysAhead * DAY), latest: later(eventAt, DAY) };
  }
  return {
    usual: day.minus({ days: daysAhead }).set({ hour: MORNING_HOUR }).toJSDate(),
    latest: day.endOf('day').toJSDate(),
  };
}
