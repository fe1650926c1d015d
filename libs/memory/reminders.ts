import { isOccurrence } from '#libs/language/dates/recurrence/index.js';
import { later } from '#libs/platform/clock.js';
import { type Memory, newId, Prisma, type Reminder } from '#libs/platform/database/index.js';
import { loadSettings } from '#libs/tenancy/index.js';
import { resume, retract } from '#libs/webhooks/index.js';
import { seriesOf } from './occurrences.js';
import type { Held } from './owners.js';
import { EVENT_END } from './reading.js';
import { ReminderSeries } from './reminder-series.js';
import { ALARM_LASTS, reminderTime } from './reminder-time.js';
import { DOUBTED } from './standing.js';

const { sql } = Prisma;

export const REMINDER_STATUSES = ['scheduled', 'due', 'acknowledged'] as const;
export type ReminderStatus = (typeof REMINDER_STATUSES)[number];

/** For a memory `m`: it is an event that is still on. A reminder of any other memory counts as cancelled. */
export const DESERVES_REMINDER = sql`(
  m.type = 'event' AND m.event_at IS NOT NULL AND m.status = 'active' AND m.confidence > ${DOUBTED})`;

/** For a memory `m`: its reminder has come due and nobody has acknowledged it. It is not over, or is an alarm that has just come. */
export const hasDueReminder = (now: Date) => sql`(${DESERVES_REMINDER} AND EXISTS (
  SELECT FROM reminders r
  WHERE r.tenant_id = m.tenant_id AND r.owner_id = m.owner_id AND r.memory_id = m.id AND r.status = 'due'
    AND CASE WHEN m.alarm
      THEN r.event_at + CASE WHEN m.all_day THEN interval '24 hours' ELSE interval '0' END > ${later(now, -ALARM_LASTS)}
      ELSE ${EVENT_END} > ${now} END))`;

type Schedule = Pick<Memory, 'eventAt' | 'allDay' | 'timezone' | 'recurrence' | 'alarm'>;
type Event = Schedule & Pick<Memory, 'id' | 'supersededBy'> & { on: boolean };

/**
 * Schedules, moves or cancels the reminders of memories that have changed. One that has already come due keeps its
 * row while its event is off, so that an event which is restored does not remind twice. That of a recurring event goes,
 * since it would be out of date by then.
 */
export async function syncReminders(held: Held, memoryIds: string[]): Promise<void> {
  const { tx, key } = held;
  const events = await tx.$queryRaw<Event[]>`
    SELECT m.id, m.event_at "eventAt", m.all_day "allDay", m.timezone, m.recurrence, m.alarm,
      m.superseded_by "supersededBy", ${DESERVES_REMINDER} AS on
    FROM memories m LEFT JOIN reminders r ON r.tenant_id = m.tenant_id AND r.owner_id = m.owner_id AND r.memory_id = m.id
    WHERE m.tenant_id = ${key.tenantId}::uuid AND m.owner_id = ${key.ownerId} AND m.id = ANY (${memoryIds}::uuid[])
      AND (m.event_at IS NOT NULL OR r.id IS NOT NULL)`;
  if (!events.length) return;

  const rows = await tx.reminder.findMany({ where: { ...key, memoryId: { in: events.map((each) => each.id) } } });
  const reminders = new Map(rows.map((each) => [each.memoryId, each]));
  const eventsById = new Map(events.map((each) => [each.id, each]));
  const handedTo = new Set<string>();
  for (const reminder of rows) {
    const event = eventsById.get(reminder.memoryId)!;
    if (event.on && sameTime(event, reminder)) continue;
    const successor = eventsById.get(event.supersededBy ?? '');
    if (!successor?.on || !passesTo(successor, event, reminder)) {
      await cancel(held, reminder, event);
    } else if (!handedTo.has(successor.id) && isFurtherOn(reminder, reminders.get(successor.id))) {
      await handOver(held, reminder, event, successor);
      handedTo.add(successor.id);
    } else if (event.recurrence) {
      await cancel(held, reminder, event);
    }
  }

  for (const event of events.filter((each) => each.on && !handedTo.has(each.id))) {
    const reminder = reminders.get(event.id);
    const current = reminder && sameTime(event, reminder) ? reminder : await create(held, event);
    if (!current) continue;
    const { changesAt } = await moveOn(held, current, event);
    if (changesAt) await held.schedule({ kind: 'remind', subject: current.id, dueAt: changesAt });
    if (current.status === 'due' && !event.recurrence && current.eventAt > held.now)
      await resume(held, 'reminder.due', event.id);
  }
}

/** Takes a recurring event's reminder to the time that it now stands for, and says when a reminder next changes by itself. */
export async function moveOn<R extends Reminder>(
  held: Held,
  reminder: R,
  event: Schedule,
): Promise<{ reminder: R; changesAt: Date | null }> {
  const series = seriesOf(event);
  if (!series) return { reminder, changesAt: reminder.status === 'scheduled' ? reminder.dueAt : null };
  const reminders = new ReminderSeries(series, event, await leadHoursOf(held));
  const { eventAt, dueAt, status } = reminders.at(reminder, held.now);
  const data = { eventAt, dueAt, status };
  if (+eventAt !== +reminder.eventAt)
    await held.tx.reminder.updateMany({ where: { ...held.key, id: reminder.id }, data });
  return { reminder: { ...reminder, ...data }, changesAt: reminders.changesAt(data) };
}

const leadHoursOf = async ({ tx, key }: Held) => (await loadSettings(tx, key.tenantId)).reminder_lead_hours;

/** A one-off that is still to come is simply made anew. A series must not lose its place, or it would remind twice. */
function passesTo(successor: Event, event: Event, reminder: Reminder): boolean {
  if (successor.alarm !== event.alarm || successor.recurrence !== event.recurrence) return false;
  if (!sameTime(successor, reminder)) return false;
  return reminder.status !== 'scheduled' || (event.recurrence !== null && successor.eventAt! >= event.eventAt!);
}

function isFurtherOn(reminder: Reminder, other: Reminder | undefined): boolean {
  const stages: readonly string[] = REMINDER_STATUSES;
  return !other || stages.indexOf(reminder.status) > stages.indexOf(other.status);
}

function sameTime(event: Event, reminder: Reminder): boolean {
  const series = seriesOf(event);
  return series ? isOccurrence(series, reminder.eventAt) : event.eventAt?.getTime() === reminder.eventAt.getTime();
}

async function create(held: Held, event: Event): Promise<Reminder | null> {
  const { tx, key, now } = held;
  const [eventAt, series, leadHours] = [event.eventAt!, seriesOf(event), await leadHoursOf(held)];
  const dueAt = reminderTime({ ...event, eventAt }, leadHours, now);
  const first = series
    ? new ReminderSeries(series, event, leadHours).first(now)
    : dueAt && { eventAt, dueAt, status: 'scheduled' };
  return first && tx.reminder.create({ data: { ...key, id: newId(), memoryId: event.id, ...first } });
}

/** A new wording for the same time is the same event, so a reminder that went out stands, under the id that it had. */
async function handOver({ tx, key }: Held, reminder: Reminder, event: Event, successor: Event): Promise<void> {
  await tx.reminder.deleteMany({ where: { ...key, memoryId: successor.id } });
  await tx.reminder.updateMany({ where: { ...key, id: reminder.id }, data: { memoryId: successor.id } });
  if (!event.recurrence) await tx.reminder.createMany({ data: { ...reminder, id: newId() } });
}

async function cancel(held: Held, reminder: Reminder, event: Event): Promise<void> {
  const { tx, key } = held;
  if (reminder.status !== 'scheduled' || event.recurrence) await retract(held, 'reminder.due', event.id);
  if (reminder.status !== 'scheduled' && !event.recurrence && sameTime(event, reminder)) return;
  await tx.reminder.deleteMany({ where: { ...key, id: reminder.id } });
  await tx.task.deleteMany({ where: { ...key, kind: 'remind', subject: reminder.id } });
}
