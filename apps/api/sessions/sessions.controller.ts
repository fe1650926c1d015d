import { Body, Controller, Param, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Listings } from '#libs/memory/index.js';
import { Sessions } from '#libs/pipeline/capture/index.js';
import { actForUser, actForUserOrTenant, type Caller, ServiceKeys } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { camelCased, chosenId, forUser, listOf, showPage, userPageQuery } from '../http/fields.js';
import { Route } from '../http/route.js';
import {
  messageSchema,
  messagesQuery,
  noteRequest,
  noteSchema,
  sessionSchema,
  sessionsQuery,
  showMessage,
  showNote,
  showSession,
} from './sessions.wire.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly sessions: Sessions,
    private readonly listings: Listings,
    private readonly serviceKeys: ServiceKeys,
  ) {}

  @Route('GET /v1/sessions', {
    access: 'reader',
    summary: 'List sessions with their summaries, newest first',
    answer: listOf(sessionSchema),
  })
  async listSessions(
    @Calling() caller: Caller,
    @Query({ schema: sessionsQuery }) { user_id, ...request }: z.infer<typeof sessionsQuery>,
  ) {
    return showPage(await this.listings.sessions(actForUserOrTenant(caller, user_id), request), showSession);
  }

  @Route('GET /v1/sessions/:id', {
    access: 'reader',
    summary: 'Get a session and its summary',
    answer: sessionSchema,
  })
  async getSession(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return showSession(await this.sessions.get(actForUserOrTenant(caller, user_id), id));
  }

  @Route('GET /v1/sessions/:id/messages', {
    access: 'reader',
    summary: "List a session's messages as they were stored",
    answer: listOf(messageSchema),
  })
  async listMessages(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Query({ schema: messagesQuery }) { user_id, ...page }: z.infer<typeof messagesQuery>,
  ) {
    return showPage(await this.sessions.messages(actForUserOrTenant(caller, user_id), id, page), showMessage);
  }

  @Route('GET /v1/sessions/:id/working', {
    access: 'reader',
    summary: "List a session's working memory",
    answer: listOf(noteSchema),
  })
  async listWorking(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Query({ schema: userPageQuery }) { user_id, ...page }: z.infer<typeof userPageQuery>,
  ) {
    return showPage(await this.sessions.notes(actForUserOrTenant(caller, user_id), id, page), showNote);
  }

  @Route('PUT /v1/sessions/:id/working/:key', {
    access: 'service',
    summary: 'Set a value for this session',
    answer: noteSchema,
  })
  async putWorking(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) sessionId: string,
    @Param('key', { schema: chosenId }) key: string,
    @Body({ schema: noteRequest }) { user_id, ...body }: z.infer<typeof noteRequest>,
  ) {
    const note = { sessionId, key, ...camelCased(body), hashKeys: this.serviceKeys.hashKeys };
    return showNote(await this.sessions.putNote(actForUser(caller, user_id), note));
  }

  @Route('DELETE /v1/sessions/:id/working/:key', { access: 'service', summary: 'Remove a value from this session' })
  deleteWorking(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) sessionId: string,
    @Param('key', { schema: chosenId }) key: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    return this.sessions.deleteNote(actForUser(caller, user_id), sessionId, key);
  }
}
