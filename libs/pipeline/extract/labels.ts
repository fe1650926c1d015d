import { DateTime } from 'luxon';
import type { EventTime } from '#libs/language/claims/index.js';
import type { DateMention } from '#libs/language/dates/index.js';
import { languageOf } from '#libs/language/text/index.js';
import type { Turn } from './candidate.js';

// "Next Tuesday" and "I" mean nothing later, so a memory's sentence carries its date and its speaker.

export const speakerOf = ({ name }: Turn) => (name?.toLowerCase() === 'user' ? null : name);

export function labelled(content: string, { speaker, date }: { speaker: string | null; date: string | null }): string {
  const [colon, open, close] = languageOf(content) === 'zh' ? ['：', '（', '）'] : [': ', ' (', ')'];
  return (speaker ? speaker + colon : '') + content + (date ? open + date + close : '');
}

/** A span shows its first and last day, so that "next month" does not read as the first of it. */
export function localDate({ start, end, allDay }: EventTime, zone: string): string {
  const first = DateTime.fromISO(start, { zone });
  const last = end ? DateTime.fromISO(end, { zone }).minus(1) : first;
  const from = first.toFormat(allDay ? 'yyyy-MM-dd' : 'yyyy-MM-dd HH:mm');
  return last.hasSame(first, 'day') ? from : `${from} – ${last.toFormat('yyyy-MM-dd')}`;
}

export function eventTimeOf({ start, end, grain, range }: DateMention): EventTime {
  const lasts = range || (grain !== 'day' && grain !== 'time');
  return { start: start.toISOString(), end: lasts ? end.toISOString() : null, allDay: grain !== 'time' };
}
