import { Injectable } from '@nestjs/common';
import { Owners, type ReminderStatus, syncReminders } from '#libs/memory/index.js';
import { Clock } from '#libs/platform/clock.js';
import { byId, Database, type Page, type PageRequest, TEAM, toPage } from '#libs/platform/database/index.js';
import { KinmemError, notFound } from '#libs/platform/errors.js';
import { type Actor, requireWritableProject } from '#libs/tenancy/index.js';
import { type LiveReminder, liveReminders, withNextTime } from './live-reminders.js';

@Injectable()
export class Reminders {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly clock: Clock,
  ) {}

  async list(actor: Actor, status: ReminderStatus | undefined, page: PageRequest): Promise<Page<LiveReminder>> {
    const now = this.clock.now();
    const rows = await this.database.transaction(actor, (tx) =>
      liveReminders(tx, actor, now, { status, cursor: page.cursor, limit: page.limit + 1 }),
    );
    return toPage(
      rows.map((each) => withNextTime(each, now)),
      page,
      byId,
    );
  }

  /**
   * One that is acknowledged before it comes due is never sent. A recurring one is acknowledged only while it is due, or
   * a call that is repeated would silence its next time.
   */
  async acknowledge(actor: Actor, id: string): Promise<LiveReminder> {
    const [reminder = notFound('reminder')] = await this.database.transaction(actor, (tx) =>
      liveReminders(tx, actor, this.clock.now(), { id }),
    );
    requireWritableProject(actor, reminder.project);
    if (reminder.ownerId === TEAM && actor.role !== 'admin') {
      throw new KinmemError(
        'forbidden',
        'Only an admin acknowledges a team reminder, since that ends it for everyone.',
      );
    }
    const status = 'acknowledged';
    const changed = await this.owners.writeIfPresent(reminder, async (held) => {
      const { tx, key, now } = held;
      const where = { ...key, id, ...(reminder.recurrence && { status: 'due' }) };
      const { count } = await tx.reminder.updateMany({ where, data: { status } });
      if (count && reminder.recurrence) await syncReminders(held, [reminder.memoryId]);
      return liveReminders(tx, key, now, { id });
    });
    return changed?.[0] ?? notFound('reminder');
  }
}
