import type { Fields, Memory } from 'kinmem/client';
import { DateTime } from 'luxon';

/** An event's start on the clocks of its own zone. With no time, it lasts all day. */
export interface EventFields {
  date: string;
  time: string;
  timezone: string;
}

type Timed = Pick<Memory, 'event_at' | 'event_end' | 'all_day' | 'timezone'>;
type TimeEdit = Pick<Fields<'PATCH /v1/memories/{id}'>, keyof Timed>;

export function eventFieldsOf({ event_at, all_day, timezone }: Timed): EventFields {
  const start = event_at ? DateTime.fromISO(event_at, { zone: timezone }) : undefined;
  return { date: start?.toISODate() ?? '', time: start && !all_day ? start.toFormat('HH:mm') : '', timezone };
}

/** Nothing if the fields are untouched, so that a new wording can give the time. A moved event lasts as long as it did. */
export function timeEdit(old: Timed, { date, time, timezone }: EventFields): TimeEdit {
  const before = eventFieldsOf(old);
  if (date === before.date && time === before.time && timezone === before.timezone) return {};
  if (!date) return { event_at: null };
  const start = DateTime.fromISO(`${date}T${time || '00:00'}`, { zone: timezone });
  // The service says what is wrong with the zone.
  if (!start.isValid) return { timezone };
  const local = (moment: string) => DateTime.fromISO(moment, { zone: old.timezone });
  const length =
    old.event_at && old.event_end && old.all_day === !time
      ? local(old.event_end).diff(local(old.event_at), ['days', 'minutes'])
      : undefined;
  return { event_at: start.toISO(), event_end: length ? start.plus(length).toISO() : null, all_day: !time, timezone };
}
