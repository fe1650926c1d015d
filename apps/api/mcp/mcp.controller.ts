import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { Controller, Req, Res } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { KinmemError } from '#libs/platform/errors.js';
import { actForUser, type Caller, RequestLimit } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { anchorOf } from '../http/anchor.js';
import { Mishaps } from '../http/mishaps.js';
import { PROBLEM, Route } from '../http/route.js';
import { MemoryTools } from './memory-tools.js';

const LONGEST_BATCH = 100;
const JSON_RPC = { 'application/json': { schema: { type: 'object' } } } as const;

/** Matching the Host header would not do: a page that rebinds its name to this server sends its own in both. */
const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** The protocol requires 403 for a web page that has no business here, whether or not it has a credential. */
export function refuseForeignMcpOrigins(app: NestFastifyApplication): void {
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onRequest', async ({ routeOptions, headers: { origin } }) => {
      if (origin === undefined || routeOptions.url !== '/mcp' || LOCAL_ORIGIN.test(origin)) return;
      throw new KinmemError('forbidden', 'Origin: a web page may call MCP only from localhost.');
    });
}

function refuseMethod(reply: FastifyReply): never {
  reply.header('allow', 'POST');
  throw new KinmemError('method_not_allowed', 'This MCP server keeps no session or stream. Send a POST.');
}

/** Stateless, so that any API process can answer any call. */
@Controller()
export class McpController {
  constructor(
    private readonly tools: MemoryTools,
    private readonly limit: RequestLimit,
    private readonly mishaps: Mishaps,
  ) {}

  @Route('POST /mcp', {
    access: 'reader',
    summary: 'Model Context Protocol, over Streamable HTTP',
    answer: z.looseObject({}),
  })
  @ApiResponse({ status: 202, description: 'A notification was received' })
  @ApiResponse({ status: '4XX', description: 'A problem, or a JSON-RPC error', content: { ...PROBLEM, ...JSON_RPC } })
  async callMcp(@Calling() caller: Caller, @Req() request: FastifyRequest, @Res() reply: FastifyReply) {
    if (caller.userId === null)
      throw new KinmemError('invalid_request', 'MCP needs a token, or a key that is bound to a user_id.');
    const messages = [request.body].flat().length;
    if (messages > LONGEST_BATCH)
      throw new KinmemError('too_large', `body: a batch may have ${LONGEST_BATCH} messages`);
    // Each is a request, and the guard has counted only one.
    if (messages > 1) await this.limit.count(caller, messages - 1);

    const call = { ...anchorOf(request.headers), report: this.mishaps.of(request) };
    const server = this.tools.serverFor(actForUser(caller, undefined), call);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    await server.connect(transport);
    reply.hijack();
    reply.raw.once('close', () => void server.close());
    await transport.handleRequest(request.raw, reply.raw, request.body);
  }

  @Route('GET /mcp', { access: 'reader', summary: 'Refused: the MCP server opens no stream', status: 405 })
  openMcpStream(@Res({ passthrough: true }) reply: FastifyReply) {
    refuseMethod(reply);
  }

  @Route('DELETE /mcp', { access: 'reader', summary: 'Refused: the MCP server keeps no session', status: 405 })
  endMcpSession(@Res({ passthrough: true }) reply: FastifyReply) {
    refuseMethod(reply);
  }
}
