import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { isOutage } from '#libs/platform/database/index.js';
import { ERROR_STATUS, type ErrorCode, KinmemError } from '#libs/platform/errors.js';
import { Log, withoutText } from '#libs/platform/log.js';

export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(ERROR_STATUS)),
  detail: z.string(),
  error: z
    .object({ message: z.string(), type: z.string(), code: z.string() })
    .optional()
    .describe("On the chat proxy: the same, where OpenAI's clients look for it"),
});

const ISSUES_SHOWN = 5;

/** Names each wrong field. Too many messages is a matter of size, like too many bytes. */
export function invalidInput(found: readonly unknown[], whole = 'request'): KinmemError {
  const issues = found as z.core.$ZodIssue[];
  const tooMany = issues.find(({ code, path }) => code === 'too_big' && path.join() === 'messages');
  if (tooMany) return new KinmemError('too_large', `messages: ${tooMany.message}`);
  const lines = issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => `${path.join('.') || whole}: ${message}`.slice(0, 300));
  return new KinmemError('invalid_request', lines.join('; '));
}

/** What Fastify and Nest refuse before a route is reached. */
function refusal(error: unknown, { routeOptions }: FastifyRequest): KinmemError | null {
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number } | null)?.statusCode;
  if (!status || status >= 500) return null;
  const known: Record<number, [ErrorCode, string]> = {
    404: ['not_found', 'No such route. /docs lists them.'],
    413: ['too_large', `A body may have ${routeOptions.bodyLimit / 2 ** 20} MiB.`],
    415: ['unsupported_media_type', 'Content-Type: must be application/json'],
  };
  return new KinmemError(...(known[status] ?? ['invalid_request', (error as Error).message.slice(0, 300)]));
}

export function sendProblem(reply: FastifyReply, error: unknown, log: Log): void {
  let problem = error instanceof KinmemError ? error : refusal(error, reply.request);
  if (!problem && isOutage(error)) {
    log.warn({ request: reply.request.id, error: withoutText(error) }, 'the database cannot be reached');
    problem = new KinmemError('unavailable', 'The database cannot be reached. Try again shortly.', 1);
  }
  if (!problem) {
    log.error({ request: reply.request.id, error: withoutText(error) }, 'a request failed');
    problem = new KinmemError('internal', `Something went wrong. The log has it under request ${reply.request.id}.`);
  }
  const status = ERROR_STATUS[problem.code];
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  void reply.status(status).type('application/problem+json').send(showProblem(problem));
}

/** What Node's HTTP parser refuses. There is no request yet, so the answer is written to the socket. */
export function refuseUnparsed({ code }: { code: string }, socket: Socket): void {
  const problem =
    code === 'HPE_HEADER_OVERFLOW'
      ? new KinmemError('too_large', `The request line and headers may have ${maxHeaderSize / 1024} KiB.`)
      : new KinmemError('invalid_request', 'The request is not valid HTTP, or did not arrive in time.');
  const shown = showProblem(problem);
  const body = JSON.stringify(shown);
  const headers = `Content-Type: application/problem+json\r\nContent-Length: ${body.length}\r\nConnection: close`;
  if (socket.writable) socket.write(`HTTP/1.1 ${shown.status} ${shown.title}\r\n${headers}\r\n\r\n${body}`);
  socket.destroy();
}

function showProblem({ code, message }: KinmemError) {
  const status = ERROR_STATUS[code];
  return { title: STATUS_CODES[status], status, code, detail: message };
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse(), error, this.log);
  }
}
