import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Forgotten } from '#libs/pipeline/forget/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { forUser, listOf, recordId, shownTime, showPage, showTime, userPageQuery } from '../http/fields.js';
import { Route } from '../http/route.js';

const undoRequest = forUser.default({});

const forgettingSchema = z
  .object({
    id: z.string(),
    user_id: z.string(),
    session_id: z.string().describe('The session in which the user asked'),
    memories: z.array(z.string()),
    passages: z.array(z.string()).describe('The first 20 stretches that were taken out of messages'),
    forgotten_at: shownTime,
    erased_at: shownTime.describe('Until then it can be undone'),
  })
  .meta({ id: 'Forgetting' });

@Controller()
export class ForgottenController {
  constructor(private readonly forgotten: Forgotten) {}

  @Route('GET /v1/forgotten', {
    access: 'service',
    summary: 'List what was forgotten on request and can still be undone, newest first',
    answer: listOf(forgettingSchema),
  })
  async listForgotten(
    @Calling() caller: Caller,
    @Query({ schema: userPageQuery }) { user_id, ...page }: z.infer<typeof userPageQuery>,
  ) {
    return showPage(await this.forgotten.list(actForUserOrTenant(caller, user_id), page), (each) => ({
      id: each.id,
      user_id: each.userId,
      session_id: each.sessionId,
      memories: each.memories,
      passages: each.passages,
      forgotten_at: showTime(each.forgottenAt),
      erased_at: showTime(each.erasedAt),
    }));
  }

  @Route('POST /v1/forgotten/:id/undo', { access: 'service', summary: 'Bring back what was forgotten' })
  undoForgetting(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Body({ schema: undoRequest }) { user_id }: z.infer<typeof undoRequest>,
  ) {
    return this.forgotten.undo(actForUserOrTenant(caller, user_id), id);
  }

  @Route('DELETE /v1/forgotten/:id', { access: 'service', summary: 'Erase what was forgotten now, for good' })
  eraseForgotten(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return this.forgotten.erase(actForUserOrTenant(caller, user_id), id);
  }
}
