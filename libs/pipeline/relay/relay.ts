import { Inject, Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { type Platform, PLATFORM } from '#libs/platform/platform.js';
import { actForUser, type Caller, Metering, requireWritableProject, type UserActor } from '#libs/tenancy/index.js';
import { captureIn } from '../capture/index.js';
import { Contexts } from '../inject/index.js';
import { type ChatMessage, derivedSessionId, lastUserText, newTurn, textsOf, withContext } from './chat.js';
import { ReplyReader } from './reply-reader.js';
import { callUpstream } from './upstream.js';

const CONTEXT_DEADLINE_MS = 1000;
const BYTES_PER_TOKEN = 4;

interface ChatRequest {
  body: { messages: ChatMessage[]; user?: string | null; tools?: unknown };
  sessionId?: string;
  project?: string;
  timezone?: string;
  /** A secret of the installation's, for ids that are derived from text. */
  salt: string;
  /** Its keys for hashing the session's secrets. */
  hashKeys: Buffer[];
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  /** Hears of what the answer will not show. */
  report: { degraded(): void; failed(message: string, error: unknown): void };
}

interface Relayed {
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
  ) {}

  async relay(caller: Caller, request: ChatRequest): Promise<Relayed> {
    const { KINMEM_PROXY_URL: baseUrl, KINMEM_PROXY_API_KEY: key } = this.platform.config;
    if (!baseUrl)
      throw new KinmemError('not_found', 'The proxy is off. The operator turns it on with KINMEM_PROXY_URL.');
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
    const epoch = actor && (await withoutFailing(request, 'find its user', this.owners.epochOf(actor)));
    const context =
      actor && (await withoutFailing(request, 'get its context', this.contextFor(actor, sessionId, request)));
    const sent = { ...request.body, messages: withContext(request.body.messages, context ?? '') };
    const count = (reply?: ReplyReader) => withoutFailing(request, 'count its tokens', this.count(caller, sent, reply));

    const { signal } = request;
    const { body, hideUsage, ...head } = await callUpstream({ baseUrl, key }, sent, signal).catch(
      async (error: unknown) => {
        // The upstream may bill for a call that its caller gave up, so leaving early is no way round the cap.
        if (signal.aborted) await count();
        throw error;
      },
    );
    if (typeof body === 'string') return { ...head, body };

    const reply = new ReplyReader(/^text\/event-stream/i.test(head.headers['content-type'] ?? ''), hideUsage);
    const finish = async () => {
      await count(reply);
      if (actor)
        await withoutFailing(request, 'store its turn', this.captureTurn(actor, sessionId, request, reply.text, epoch));
    };
    return { ...head, body: followed(body, reply, finish) };
  }

  private async contextFor(
    actor: UserActor,
    sessionId: string,
    { body, project, report, sessionId: named }: ChatRequest,
  ): Promise<string> {
    // Chats that open alike share a derived session, and each must still be able to recall the others.
    const inPrompt = named === undefined ? new Set(textsOf(body.messages)) : undefined;
    const request = {
      query: lastUserText(body.messages),
      sessionId,
      inPrompt,
      project,
      deadlineMs: CONTEXT_DEADLINE_MS,
    };
    const { context, degraded } = await this.contexts.build(actor, { ...request, format: 'xml', onlyNew: false });
    if (degraded) report.degraded();
    return context;
  }

  private async count(caller: Caller, sent: ChatRequest['body'], reply?: ReplyReader): Promise<void> {
    const estimate = (bytes: number) => Math.ceil(bytes / BYTES_PER_TOKEN);
    const usage = reply?.usage ?? {
      input: estimate(Buffer.byteLength(textsOf(sent.messages).join('\n') + JSON.stringify(sent.tools ?? ''))),
      output: estimate(reply?.outputBytes ?? 0),
    };
    this.platform.metrics.countTokens('proxy', usage);
    await this.metering.record(caller, usage);
  }

  /** A user erased meanwhile stays erased. After a delete the answer is left out, as it may repeat what was deleted. */
  private async captureTurn(
    actor: UserActor,
    sessionId: string,
    request: ChatRequest,
    answer: string,
    epoch: bigint | null,
  ): Promise<void> {
    const { salt, hashKeys, body, project, timezone } = request;
    await this.owners.writeIfPresent(actor, async (held) => {
      const { preceding, fresh } = newTurn(salt, body.messages, held.epoch === epoch ? answer : '');
      if (fresh.length)
        await captureIn(held, actor, { sessionId, project, timezone, preceding, messages: fresh, hashKeys });
    });
  }
}

/** The chat goes on whatever happens to its memory. */
function withoutFailing<T>({ report }: ChatRequest, what: string, work: Promise<T>): Promise<T | null> {
  return work.catch((error: unknown) => {
    report.failed(`a proxied chat could not ${what}`, error);
    return null;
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
