import { DESERVES_REMINDER, occurrenceAt, type ReminderStatus } from '#libs/memory/index.js';
import {
  type Memory,
  Prisma,
  type Reminder,
  type Scope,
  TEAM,
  type Transaction,
} from '#libs/platform/database/index.js';

export type LiveReminder = Reminder &
  Pick<Memory, 'content' | 'project' | 'allDay' | 'timezone' | 'recurrence' | 'alarm'> & { firstAt: Date };

interface Selection {
  id?: string;
  status?: ReminderStatus;
  cursor?: string;
  limit?: number;
}

/** Those not cancelled, newest first. The join leaves out a reminder whose memory the scope hides. */
export function liveReminders(
  tx: Transaction,
  { tenantId, ownerId }: Scope,
  now: Date,
  { id, status, cursor, limit = 1 }: Selection,
): Promise<LiveReminder[]> {
  const { sql, empty } = Prisma;
  return tx.$queryRaw`
    SELECT r.tenant_id "tenantId", r.owner_id "ownerId", r.id, r.memory_id "memoryId", r.event_at "eventAt",
      r.due_at "dueAt", r.status, m.content, m.project, m.all_day "allDay", m.timezone, m.recurrence, m.alarm,
      m.event_at "firstAt"
    FROM reminders r JOIN memories m ON m.tenant_id = r.tenant_id AND m.owner_id = r.owner_id AND m.id = r.memory_id
    WHERE r.tenant_id = ${tenantId}::uuid AND ${DESERVES_REMINDER} AND (m.expires_at IS NULL OR m.expires_at > ${now})
      ${ownerId ? sql`AND r.owner_id IN (${ownerId}, ${TEAM})` : empty}
      ${id ? sql`AND r.id = ${id}::uuid` : empty}
      ${status ? sql`AND r.status = ${status}` : empty}
      ${cursor ? sql`AND r.id < ${cursor}::uuid` : empty}
    ORDER BY r.id DESC LIMIT ${limit}`;
}

export const eventOf = (reminder: LiveReminder) => ({ ...reminder, eventAt: reminder.firstAt, eventEnd: null });

/** A recurring alarm stays due after its time, and is then listed with the next. */
export function withNextTime(reminder: LiveReminder, now: Date): LiveReminder {
  if (!reminder.recurrence || reminder.status !== 'due' || reminder.eventAt > now) return reminder;
  return { ...reminder, eventAt: occurrenceAt(eventOf(reminder), now)!.start };
}

/** The same in a list and in a webhook. */
export function showReminder(reminder: LiveReminder) {
  return {
    id: reminder.id,
    memory_id: reminder.memoryId,
    user_id: reminder.ownerId === TEAM ? null : reminder.ownerId,
    project: reminder.project,
    content: reminder.content,
    event_at: reminder.eventAt.toISOString(),
    all_day: reminder.allDay,
    timezone: reminder.timezone,
    recurrence: reminder.recurrence,
    alarm: reminder.alarm,
    due_at: reminder.dueAt.toISOString(),
    status: reminder.status,
  };
}
