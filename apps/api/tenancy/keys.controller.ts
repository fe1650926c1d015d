import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { actForUser, type Caller, Credentials, Keys, LONGEST_TOKEN_SECONDS } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { camelCased, listOf, pageQuery, recordId, shownTime, showPage, showTime, user } from '../http/fields.js';
import { Route } from '../http/route.js';
import { keyRequest, keySchema, newKeySchema, showKey, showNewKey } from './keys.wire.js';

const tokenRequest = z.strictObject({ ...user, ttl_seconds: z.int().min(1).max(LONGEST_TOKEN_SECONDS).default(3600) });

@Controller()
export class KeysController {
  constructor(
    private readonly keys: Keys,
    private readonly credentials: Credentials,
  ) {}

  @Route('POST /v1/keys', {
    access: 'admin',
    audit: 'itself',
    summary: 'Create an API key',
    status: 201,
    answer: newKeySchema,
  })
  async createKey(@Calling() caller: Caller, @Body({ schema: keyRequest }) body: z.infer<typeof keyRequest>) {
    return showNewKey(await this.keys.create(caller, camelCased(body)));
  }

  @Route('GET /v1/keys', {
    access: 'admin',
    audit: 'never',
    unlimited: true,
    summary: 'List API keys',
    answer: listOf(keySchema),
  })
  async listKeys(@Calling() caller: Caller, @Query({ schema: pageQuery }) page: z.infer<typeof pageQuery>) {
    return showPage(await this.keys.list(caller, page), showKey);
  }

  @Route('DELETE /v1/keys/:id', {
    access: 'admin',
    audit: 'itself',
    unlimited: true,
    summary: 'Revoke a key and the tokens that it made',
  })
  revokeKey(@Calling() caller: Caller, @Param('id', { schema: recordId }) id: string) {
    return this.keys.revoke(caller, id);
  }

  @Route('POST /v1/tokens', {
    access: 'service',
    summary: 'Create a JWT for one user',
    status: 201,
    answer: z.object({ token: z.string(), expires_at: shownTime }),
  })
  createToken(@Calling() caller: Caller, @Body({ schema: tokenRequest }) body: z.infer<typeof tokenRequest>) {
    const { token, expiresAt } = this.credentials.issueToken(actForUser(caller, body.user_id), body.ttl_seconds);
    return { token, expires_at: showTime(expiresAt) };
  }
}
