import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Rollback } from '#libs/pipeline/correct/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { chosenId, forUser, inOrder, time, user } from '../http/fields.js';
import { Route } from '../http/route.js';

const period = z.strictObject({ ...user, assistant: chosenId, since: time, until: time.optional() }).refine(...inOrder);
const removed = z.object({ messages: z.int(), statements: z.int(), memories: z.int() }).meta({ id: 'RolledBack' });

@Controller()
export class RollbackController {
  constructor(private readonly rollback: Rollback) {}

  @Route('DELETE /v1/sessions/:id', {
    access: 'service',
    summary: 'Roll a session back, restoring what it replaced',
    answer: removed,
  })
  rollBackSession(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return this.rollback.session(actForUserOrTenant(caller, user_id), id);
  }

  @Route('POST /v1/rollbacks', {
    access: 'admin',
    audit: 'itself',
    summary: 'Roll back all that one assistant sent in a period',
    answer: removed,
  })
  rollBackAssistant(@Calling() caller: Caller, @Body({ schema: period }) { user_id, ...body }: z.infer<typeof period>) {
    return this.rollback.assistant(actForUserOrTenant(caller, user_id), body);
  }
}
