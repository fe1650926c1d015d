// A recurring event has one reminder, which stands for one of its times and then moves on to the next.
import { occurrenceAfter, occurrenceUpTo, type Series } from '#libs/language/dates/recurrence/index.js';
import { DAY, HOUR, later } from '#libs/platform/clock.js';
import type { Reminder } from '#libs/platform/database/index.js';
import { type DatedEvent, reminderTime, reminderWindow } from './reminder-time.js';

export type ReminderState = Pick<Reminder, 'eventAt' | 'dueAt' | 'status'>;

/** Enough times to find the shortest gap of any weekly pattern. */
const TIMES_COMPARED = 8;
/** Under a week, with room for a change of the clocks. */
const FREQUENT = 6.5 * DAY;

export class ReminderSeries {
  private readonly leadHours: number;

  constructor(
    private readonly series: Series,
    private readonly event: Omit<DatedEvent, 'eventAt'>,
    leadHours: number,
  ) {
    // A day's notice of something daily would come as the one before it begins.
    const gap = shortestGap(series);
    const most = gap < FREQUENT ? (event.allDay ? 0 : Math.min(HOUR, gap / 2)) : gap / 2;
    this.leadHours = Math.min(leadHours, most / HOUR);
  }

  /** The reminder of the first time that can still be reminded of. */
  first(now: Date): ReminderState | null {
    const { series, event } = this;
    const begun = occurrenceUpTo(series, now);
    const mayBeLate = begun && (event.allDay || +begun === +series.start);
    for (const eventAt of [mayBeLate && begun, occurrenceAfter(series, now)]) {
      const dueAt = eventAt && reminderTime({ ...event, eventAt }, this.leadHours, now);
      if (eventAt && dueAt) return { eventAt, dueAt, status: 'scheduled' };
    }
    return null;
  }

  /** When the reminder next changes by itself: it comes due, or moves on. Null after the last time. */
  changesAt({ eventAt, dueAt, status }: ReminderState): Date | null {
    if (status === 'scheduled') return dueAt;
    const next = occurrenceAfter(this.series, eventAt);
    if (!next) return null;
    const [nextDue, over] = [this.window(next).usual, this.window(eventAt).latest];
    // An alarm comes due as its time passes, so it waits to be acknowledged for as long as it can.
    return (this.event.alarm && status === 'due') || nextDue < over ? nextDue : over;
  }

  /** The reminder as it stands now. Of several times that came due unsent, as in an outage, only the latest is kept. */
  at(reminder: ReminderState, now: Date): ReminderState {
    const changesAt = this.changesAt(reminder);
    if (!changesAt || changesAt > now) return reminder;
    const { series } = this;
    const waiting = reminder.status === 'scheduled' ? reminder : this.of(occurrenceAfter(series, reminder.eventAt)!);
    const begun = occurrenceUpTo(series, now);
    const latest = [begun && occurrenceUpTo(series, later(begun, -1)), begun, occurrenceAfter(series, now)].findLast(
      (time) => time && time > waiting.eventAt && this.window(time).usual <= now,
    );
    return latest ? this.of(latest) : waiting;
  }

  private of(eventAt: Date): ReminderState {
    return { eventAt, dueAt: this.window(eventAt).usual, status: 'scheduled' };
  }

  private window(eventAt: Date) {
    return reminderWindow({ ...this.event, eventAt }, this.leadHours);
  }
}

function shortestGap(series: Series): number {
  let [gap, time] = [Infinity, series.start];
  for (let count = 1; count < TIMES_COMPARED; count++) {
    const next = occurrenceAfter(series, time);
    if (!next) break;
    [gap, time] = [Math.min(gap, +next - +time), next];
  }
  return gap;
}
