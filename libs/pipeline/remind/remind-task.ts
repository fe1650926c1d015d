import { Injectable } from '@nestjs/common';
import { moveOn, Owners } from '#libs/memory/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';
import { publish, retract } from '#libs/webhooks/index.js';
import { eventOf, liveReminders, showReminder } from './live-reminders.js';

/** Marks a reminder due and publishes it in one transaction, so running twice sends it once. A recurring one runs again when it next changes. */
@Injectable()
export class RemindTask implements TaskHandler {
  constructor(private readonly owners: Owners) {}

  async run(task: RunningTask): Promise<Date | null> {
    const next = await this.owners.writeIfPresent(task, async (held) => {
      const { tx, key, now } = held;
      const [stored] = await liveReminders(tx, key, now, { id: task.subject });
      if (!stored) return null;
      const { reminder, changesAt } = await moveOn(held, stored, eventOf(stored));
      if (reminder.status !== 'scheduled' || reminder.dueAt > now) return changesAt;
      const due = { ...reminder, status: 'due' };
      await tx.reminder.updateMany({ where: { ...key, id: due.id }, data: { status: due.status } });
      // A receiver that was down gets the latest time, and not all that it missed.
      if (due.recurrence) await retract(held, 'reminder.due', due.memoryId);
      await publish(held, { type: 'reminder.due', memoryId: due.memoryId, data: showReminder(due) });
      return (await moveOn(held, due, eventOf(due))).changesAt;
    });
    return next ?? null;
  }
}
