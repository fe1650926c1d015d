import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { REMINDER_STATUSES } from '#libs/memory/index.js';
import { Reminders, showReminder } from '#libs/pipeline/remind/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { forUser, listOf, recordId, shownTime, showPage, userPageQuery } from '../http/fields.js';
import { Route } from '../http/route.js';

const listQuery = userPageQuery.extend({ status: z.enum(REMINDER_STATUSES).optional() });
const acknowledgement = forUser.default({});

const reminderSchema = z
  .object({
    id: z.string(),
    memory_id: z.string(),
    user_id: z.string().nullable().describe('Null for a team event'),
    project: z.string().nullable(),
    content: z.string(),
    event_at: shownTime.describe('For a recurring event, its next time'),
    all_day: z.boolean(),
    timezone: z.string().describe('The zone in which the event was mentioned'),
    recurrence: z.string().nullable(),
    alarm: z.boolean().describe('It comes at `event_at` itself, and not ahead of it'),
    due_at: shownTime,
    status: z.enum(REMINDER_STATUSES),
  })
  .meta({ id: 'Reminder' });

@Controller()
export class RemindersController {
  constructor(private readonly reminders: Reminders) {}

  @Route('GET /v1/reminders', {
    access: 'reader',
    summary: "List a user's reminders and the team's, newest first",
    answer: listOf(reminderSchema),
  })
  async listReminders(
    @Calling() caller: Caller,
    @Query({ schema: listQuery }) { user_id, status, ...page }: z.infer<typeof listQuery>,
  ) {
    return showPage(await this.reminders.list(actForUserOrTenant(caller, user_id), status, page), showReminder);
  }

  @Route('POST /v1/reminders/:id/acknowledge', {
    access: 'service',
    summary: 'Acknowledge a reminder',
    answer: reminderSchema,
  })
  async acknowledgeReminder(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Body({ schema: acknowledgement }) { user_id }: z.infer<typeof acknowledgement>,
  ) {
    return showReminder(await this.reminders.acknowledge(actForUserOrTenant(caller, user_id), id));
  }
}
