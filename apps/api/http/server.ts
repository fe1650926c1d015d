import { type DynamicModule, StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { REQUEST_BYTES } from '#libs/pipeline/capture/index.js';
import { type Config, StartError } from '#libs/platform/config.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Platform } from '#libs/platform/platform.js';
import { drainable } from './drain.js';
import { parseJsonBody } from './json-body.js';
import { observeRequests, requestId } from './observe.js';
import { invalidInput, ProblemFilter, refuseUnparsed, sendProblem } from './problems.js';
import type { BodyRule } from './route.js';

export async function createServer(module: DynamicModule, { log, metrics }: Platform): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    bodyLimit: REQUEST_BYTES,
    // The schemas limit ids, and say so; the router would only answer that there is no such route.
    routerOptions: { maxParamLength: 16_384 },
    genReqId: requestId,
    // The requests have been drained by then. Node would wait a minute for a connection that has yet to send one.
    forceCloseConnections: true,
    clientErrorHandler: refuseUnparsed,
    frameworkErrors: (error: FastifyError, _: FastifyRequest, reply: FastifyReply) => sendProblem(reply, error, log),
  });
  const fastify = adapter.getInstance();
  observeRequests(fastify, log, metrics);
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer) => (streamedType(request) ? undefined : parseJsonBody(bytes)),
  );
  // Any other body is left unread, for a route that takes it as a stream.
  fastify.addContentTypeParser('*', (request, _, done) =>
    done(request.is404 || streamedType(request) ? null : wrongType('application/json')),
  );
  fastify.addHook('preValidation', async (request) => refuseMisplacedFields(request));

  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
    logger: false,
    bodyParser: false,
    abortOnError: false,
  });
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidInput }));
  app.useGlobalFilters(new ProblemFilter(log));
  return app;
}

const streamedType = (request: FastifyRequest) => (request.routeOptions.config as BodyRule).streamsIn;
const wrongType = (type: string) => new KinmemError('unsupported_media_type', `Content-Type: must be ${type}`);

/** The route calls this, so that a caller with no credential hears of that first. */
export function requireStreamedType(request: FastifyRequest): void {
  const type = streamedType(request);
  if (type && request.headers['content-type']?.split(';')[0]!.trim().toLowerCase() !== type) throw wrongType(type);
}

/** A filter or a user id in the wrong place would be ignored, and the call would reach more than was meant. */
function refuseMisplacedFields(request: FastifyRequest): void {
  if (!request.routeOptions.url?.startsWith('/v1/')) return;
  const takesBody = ['POST', 'PUT', 'PATCH'].includes(request.method);
  if (takesBody && request.body === undefined) request.body = {};
  const [field] = Object.keys((takesBody ? request.query : request.body) ?? {});
  if (field === undefined) return;
  throw new KinmemError(
    'invalid_request',
    `${field.slice(0, 100)}: a ${request.method} takes its fields in the ${takesBody ? 'body' : 'query'}`,
  );
}

export interface Listening {
  url: string;
  app: NestFastifyApplication;
  /** Finishes the requests under way, then closes. */
  stop: () => Promise<void>;
}

export async function listen(app: NestFastifyApplication, { HOST, PORT }: Config): Promise<Listening> {
  const drain = drainable(app);
  await app.listen(PORT, HOST).catch(async (cause: Error) => {
    await app.close();
    throw new StartError(`HOST, PORT: ${cause.message}`, { cause });
  });
  return { url: await app.getUrl(), app, stop: () => drain().then(() => app.close()) };
}
