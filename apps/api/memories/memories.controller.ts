import { Body, Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { Memories } from '#libs/memory/index.js';
import { Corrections, Deletion } from '#libs/pipeline/correct/index.js';
import { DirectWrites } from '#libs/pipeline/reconcile/index.js';
import { actForUser, actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { camelCased, forUser, listOf, recordId, showPage, userPageQuery } from '../http/fields.js';
import { Route } from '../http/route.js';
import {
  editRequest,
  feedbackRequest,
  linkRequest,
  listQuery,
  memorySchema,
  showMemory,
  writeRequest,
} from './memories.wire.js';

@Controller()
export class MemoriesController {
  constructor(
    private readonly memories: Memories,
    private readonly writes: DirectWrites,
    private readonly corrections: Corrections,
    private readonly deletion: Deletion,
  ) {}

  @Route('POST /v1/memories', {
    access: 'service',
    summary: 'Write a memory; 200 gives the one that it repeats',
    status: 201,
    otherStatus: 200,
    answer: memorySchema,
  })
  async createMemory(
    @Calling() caller: Caller,
    @Body({ schema: writeRequest }) { user_id, ...body }: z.infer<typeof writeRequest>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    const { memory, created } = await this.writes.write(actForUser(caller, user_id), camelCased(body));
    reply.status(created ? 201 : 200);
    return showMemory(memory);
  }

  @Route('GET /v1/memories', {
    access: 'reader',
    summary: "List a user's memories and the team's, newest first",
    answer: listOf(memorySchema),
  })
  async listMemories(
    @Calling() caller: Caller,
    @Query({ schema: listQuery }) { user_id, limit, cursor, ...filter }: z.infer<typeof listQuery>,
  ) {
    return showPage(
      await this.memories.list(actForUserOrTenant(caller, user_id), camelCased(filter), { limit, cursor }),
      showMemory,
    );
  }

  @Route('GET /v1/memories/:id', { access: 'reader', summary: 'Get a memory', answer: memorySchema })
  async getMemory(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return showMemory(await this.memories.get(actForUserOrTenant(caller, user_id), id));
  }

  @Route('GET /v1/memories/:id/history', {
    access: 'reader',
    summary: "List a memory's versions, oldest first",
    answer: listOf(memorySchema),
  })
  async getHistory(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: userPageQuery }) { user_id, ...page }: z.infer<typeof userPageQuery>,
  ) {
    return showPage(await this.memories.history(actForUserOrTenant(caller, user_id), id, page), showMemory);
  }

  @Route('PATCH /v1/memories/:id', {
    access: 'service',
    summary: 'Edit a memory; all but `pinned` and `expires_at` make a new version',
    answer: memorySchema,
  })
  async updateMemory(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Body({ schema: editRequest }) { user_id, ...body }: z.infer<typeof editRequest>,
  ) {
    return showMemory(await this.corrections.edit(actForUserOrTenant(caller, user_id), id, camelCased(body)));
  }

  @Route('DELETE /v1/memories/:id', {
    access: 'service',
    summary: 'Delete a memory, its earlier versions, and the sentences that state or echo it',
  })
  deleteMemory(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return this.deletion.delete(actForUserOrTenant(caller, user_id), id);
  }

  @Route('POST /v1/memories/:id/links/:other_id', {
    access: 'service',
    summary: 'Settle a link: both memories hold, or this one replaces the other',
    answer: memorySchema,
  })
  async settleLink(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Param('other_id', { schema: recordId }) otherId: string,
    @Body({ schema: linkRequest }) { user_id, outcome }: z.infer<typeof linkRequest>,
  ) {
    return showMemory(await this.corrections.settleLink(actForUserOrTenant(caller, user_id), id, otherId, outcome));
  }

  @Route('POST /v1/memories/:id/feedback', {
    access: 'service',
    summary: 'Confirm, doubt or correct a memory, or mark a task done',
    answer: memorySchema,
  })
  async sendFeedback(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Body({ schema: feedbackRequest }) { user_id, ...body }: z.infer<typeof feedbackRequest>,
  ) {
    return showMemory(await this.corrections.feedback(actForUserOrTenant(caller, user_id), id, body));
  }
}
