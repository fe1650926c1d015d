import { pipeline } from 'node:stream/promises';
import { Body, Controller, Req, Res } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Relay } from '#libs/pipeline/relay/index.js';
import { type Caller, ServiceKeys } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { anchorOf } from '../http/anchor.js';
import { chosenId } from '../http/fields.js';
import { Mishaps } from '../http/mishaps.js';
import type { problemSchema } from '../http/problems.js';
import { Route } from '../http/route.js';

const PATH = '/v1/chat/completions';
const CHAT_BYTES = 32 * 1024 * 1024;

type Problem = z.infer<typeof problemSchema>;

const chatRequest = z
  .looseObject({
    messages: z
      .array(z.looseObject({ role: z.string().max(200) }))
      .min(1)
      .max(10_000, 'a chat may have 10,000 messages'),
    user: chosenId.nullish().describe('Whose memory to use, unless the credential is bound to a user'),
  })
  .describe("OpenAI's request. Every other field is passed on.");

export function adaptChatRoute(app: NestFastifyApplication): void {
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onRoute', (route) => {
      if (route.url !== PATH) return;
      // A chat carries its whole history, and images inline.
      route.bodyLimit = CHAT_BYTES;
      // Only problems are serialised here, as the upstream's answers are written raw.
      route.preSerialization = async (_, reply, problem) => forOpenAiClients(reply, problem as Problem);
    });
}

/** OpenAI's clients read only `error`, and retry a 429 unless told that it is no use. */
function forOpenAiClients(reply: FastifyReply, problem: Problem): object {
  const { code, detail } = problem;
  if (code === 'token_cap_reached') reply.header('x-should-retry', 'false');
  return { ...problem, error: { message: detail, type: code, code } };
}

@Controller()
export class ProxyController {
  constructor(
    private readonly relay: Relay,
    private readonly serviceKeys: ServiceKeys,
    private readonly mishaps: Mishaps,
  ) {}

  @Route(`POST ${PATH}`, {
    access: 'service',
    summary: "Call the operator's OpenAI-compatible model, with memory",
    answer: z.looseObject({}),
  })
  async createChatCompletion(
    @Calling() caller: Caller,
    @Body({ schema: chatRequest }) body: z.infer<typeof chatRequest>,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ) {
    const left = new AbortController();
    reply.raw.once('close', () => left.abort());
    if (reply.raw.closed) return;
    const answer = await this.relay.relay(caller, {
      body,
      ...anchorOf(request.headers),
      salt: this.serviceKeys.idSalt,
      hashKeys: this.serviceKeys.hashKeys,
      signal: left.signal,
      report: this.mishaps.of(request),
    });
    reply.hijack();
    // The last header stops nginx from holding a stream back.
    reply.raw
      .writeHead(answer.status, { ...answer.headers, 'cache-control': 'no-store', 'x-accel-buffering': 'no' })
      .flushHeaders();
    // A break on either side ends the other, which is all that can be done once the answer has begun.
    await pipeline(typeof answer.body === 'string' ? [answer.body] : answer.body, reply.raw).catch(() => undefined);
  }
}
