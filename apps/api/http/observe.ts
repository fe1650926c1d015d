import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { SECOND } from '#libs/platform/clock.js';
import type { Log } from '#libs/platform/log.js';
import type { Metrics } from '#libs/platform/monitoring/index.js';
import type { Caller } from '#libs/tenancy/index.js';

const ID_HEADER = 'x-request-id';
/** A UUID, with or without its hyphens. Any other id could carry text or a credential into the log. */
const TRUSTED_ID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const OBSERVED = /^\/(v1\/|mcp$)/;
/** As nginx records a caller who left before the answer. */
const CALLER_LEFT = 499;

export function requestId({ headers }: IncomingMessage): string {
  const given = headers[ID_HEADER];
  return typeof given === 'string' && TRUSTED_ID.test(given) ? given : randomUUID();
}

/** Logs and times each call under its route's pattern, since its path and query hold what the caller chose. */
export function observeRequests(fastify: FastifyInstance, log: Log, metrics: Metrics): void {
  const record = (request: FastifyRequest & { caller?: Caller }, { raw }: FastifyReply, ms: number) => {
    const { id, method, routeOptions, caller } = request;
    const call = { method, route: routeOptions.url, status: raw.headersSent ? raw.statusCode : CALLER_LEFT };
    metrics.requests.observe(call, ms / SECOND);
    log.info({ request: id, ...call, ms: Math.round(ms), tenantId: caller?.tenantId, keyId: caller?.keyId });
  };

  fastify.addHook('onRequest', (request, reply, done) => {
    const began = performance.now();
    reply.raw.setHeader(ID_HEADER, request.id);
    if (OBSERVED.test(request.routeOptions.url ?? ''))
      reply.raw.once('close', () => record(request, reply, performance.now() - began));
    done();
  });
  fastify.addHook('preSerialization', (request, _, answer: { degraded?: unknown }, done) => {
    if (request.method === 'POST' && answer.degraded === true)
      metrics.degradedAnswers.inc({ route: request.routeOptions.url });
    done();
  });
}
