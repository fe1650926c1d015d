import { Inject, Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { Log, withoutText } from '#libs/platform/log.js';
import { patientFetch } from '#libs/platform/models/index.js';
import { type Platform, PLATFORM } from '#libs/platform/platform.js';
import { actForUser, type Caller, Metering, requireWritableProject, type UserActor } from '#libs/tenancy/index.js';
import { captureIn } from '../capture/index.js';
import { Contexts } from '../inject/index.js';
import { type ChatMessage, derivedSessionId, lastUserText, newTurn, textOf, withContext } from './chat.js';
import { ReplyReader } from './reply-reader.js';

const CONTEXT_DEADLINE_MS = 1000;
const BYTES_PER_TOKEN = 4;
const PASSED_HEADERS = /^(content-type|retry-after(-ms)?|x-should-retry|x-request-id|x-ratelimit-.*)$/;

export interface ChatRequest {
  body: { messages: ChatMessage[]; user?: string | null; tools?: unknown; stream?: unknown; stream_options?: unknown };
  sessionId?: string;
  project?: string;
  timezone?: string;
  /** A secret of the installation's, for ids that are derived from text. */
  salt: string;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
}

export interface Relayed {
  status: number;
  headers: Record<string, string>;
  body: AsyncIterable<Uint8Array | string> | string;
}

/** Passes a chat completion to the operator's upstream, with memory added on the way there and captured on the way back. */
@Injectable()
export class Relay {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly contexts: Contexts,
    private readonly owners: Owners,
    private readonly metering: Metering,
    private readonly log: Log,
  ) {}

  async relay(caller: Caller, request: ChatRequest): Promise<Relayed> {
    const { KINMEM_PROXY_URL: url, KINMEM_PROXY_API_KEY: key } = this.platform.config;
    if (!url) throw new KinmemError('not_found', 'The proxy is off. The operator turns it on with KINMEM_PROXY_URL.');
    const user = request.body.user ?? caller.userId;
    const actor = user === null ? null : actForUser(caller, user);
    if (actor) requireWritableProject(actor, request.project ?? null);
    if (await this.metering.pause(caller.tenantId)) {
      throw new KinmemError(
        'token_cap_reached',
        "The tenant has used today's model_tokens_per_day. The count restarts at 00:00 UTC.",
      );
    }

    const sessionId =
      request.sessionId ??
      derivedSessionId(`${request.salt} ${caller.assistant} ${request.project}`, request.body.messages);
    const epoch = actor && (await this.withoutFailing('find its user', this.owners.epochOf(actor)));
    const context = actor && (await this.withoutFailing('get its context', this.contextFor(actor, sessionId, request)));
    const sent = { ...request.body, messages: withContext(request.body.messages, context ?? '') };
    const { upstream, hideUsage } = await askingForUsage(sent, (body) => callUpstream(url, key, body, request.signal));
    const { status } = upstream;
    const headers = Object.fromEntries([...upstream.headers].filter(([name]) => PASSED_HEADERS.test(name)));
    if (!upstream.ok || !upstream.body) {
      // Some servers quote the key that they refuse, and it is the operator's.
      const text = await upstream.text();
      return { status, headers, body: key ? text.replaceAll(key, '[redacted:token]') : text };
    }

    const reply = new ReplyReader(/^text\/event-stream/i.test(headers['content-type'] ?? ''), hideUsage);
    const finish = async () => {
      const estimate = (bytes: number) => Math.ceil(bytes / BYTES_PER_TOKEN);
      const usage = reply.usage ?? {
        input: estimate(Buffer.byteLength(textOf(sent.messages) + JSON.stringify(sent.tools ?? ''))),
        output: estimate(reply.outputBytes),
      };
      await this.withoutFailing('count its tokens', this.metering.record(caller, usage));
      if (actor)
        await this.withoutFailing('store its turn', this.captureTurn(actor, sessionId, request, reply.text, epoch));
    };
    return { status, headers, body: followed(upstream.body, reply, finish) };
  }

  private async contextFor(actor: UserActor, sessionId: string, { body, project }: ChatRequest): Promise<string> {
    const request = { query: lastUserText(body.messages), sessionId, project, deadlineMs: CONTEXT_DEADLINE_MS };
    return (await this.contexts.build(actor, { ...request, format: 'xml', onlyNew: false })).context;
  }

  /** A user erased meanwhile stays erased. After a delete the answer is left out, as it may repeat what was deleted. */
  private async captureTurn(
    actor: UserActor,
    sessionId: string,
    request: ChatRequest,
    answer: string,
    epoch: bigint | null,
  ): Promise<void> {
    const { salt, body, project, timezone } = request;
    await this.owners.writeIfPresent(actor, async (held) => {
      const { preceding, fresh } = newTurn(salt, body.messages, held.epoch === epoch ? answer : '');
      if (fresh.length) await captureIn(held, actor, { sessionId, project, timezone, preceding, messages: fresh });
    });
  }

  /** The chat goes on whatever happens to its memory. */
  private withoutFailing<T>(what: string, work: Promise<T>): Promise<T | null> {
    return work.catch((error: unknown) => {
      this.log.error({ error: withoutText(error) }, `a proxied chat could not ${what}`);
      return null;
    });
  }
}

/** A stream reports usage only if asked, and nothing else shows hidden reasoning. Some servers refuse the option. */
async function askingForUsage(
  body: ChatRequest['body'],
  send: (body: object) => Promise<Response>,
): Promise<{ upstream: Response; hideUsage: boolean }> {
  const options = body.stream_options as { include_usage?: unknown } | null | undefined;
  if (body.stream && !options?.include_usage) {
    const upstream = await send({ ...body, stream_options: { ...options, include_usage: true } });
    if (![400, 422].includes(upstream.status)) return { upstream, hideUsage: true };
    await upstream.body?.cancel();
  }
  return { upstream: await send(body), hideUsage: false };
}

/** None of the caller's headers go along, so neither does Kinmem's key. */
function callUpstream(baseUrl: string, key: string | undefined, body: object, signal: AbortSignal): Promise<Response> {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return patientFetch(url, { method: 'POST', headers, body: JSON.stringify(body), signal }).catch(() => {
    throw new KinmemError('upstream_unreachable', 'The model server at KINMEM_PROXY_URL cannot be reached.');
  });
}

/** `finish` runs before the answer ends, so the caller's next turn sees this one, and also if either side breaks off. */
async function* followed(
  body: AsyncIterable<Uint8Array>,
  reply: ReplyReader,
  finish: () => Promise<void>,
): AsyncIterable<Uint8Array | string> {
  try {
    for await (const bytes of body) yield reply.add(bytes);
    yield reply.end();
  } finally {
    await finish();
  }
}
