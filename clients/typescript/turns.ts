import { type ChatMessage, latestQuestion, type Reply, type Said, saidIn, withContext } from './conversation.js';
import type { Kinmem } from './kinmem.js';
import { LatestRuns } from './latest-runs.js';
import type { Fields } from './routes.js';

const SEND_WITHIN_MS = 30_000;

export interface Turn<Message extends ChatMessage>
  extends
    Pick<Fields<'POST /v1/context'>, 'user_id' | 'project' | 'max_tokens' | 'format'>,
    Pick<Fields<'POST /v1/messages'>, 'session_id' | 'timezone'> {
  /** The conversation so far, ending with what the user has just said. It is not changed. */
  messages: readonly Message[];
}

/** `messages` has the context in it. `context` is for a model that takes its system prompt apart. */
export type Respond<Message, Replied> = (
  messages: (Message | { role: 'system'; content: string })[],
  context: string,
) => Replied | Promise<Replied>;

export interface TurnOptions {
  /** How long a turn waits for its context. 1.5 seconds by default. */
  contextTimeoutMs?: number;
  /** Told of each failure, as none is thrown. `console.warn` by default. */
  onError?: (error: Error, step: 'context' | 'capture') => unknown;
}

/** Gives an assistant's turns memory, and never lets Kinmem fail one. */
export class Turns {
  /** Each session's latest send. The next waits for it, so that turns are stored in order. */
  readonly #sending = new Map<string, Promise<void>>();
  readonly #latest = new LatestRuns();

  constructor(
    private readonly kinmem: Kinmem,
    private readonly options: TurnOptions = {},
  ) {}

  /** Gets context, calls `respond`, and returns its reply while the turn is still being sent. */
  async run<Message extends ChatMessage, Replied extends Reply>(
    turn: Turn<Message>,
    respond: Respond<Message, Replied>,
  ): Promise<Replied> {
    const messages = [...turn.messages];
    const context = await this.#context(turn, messages);
    const prompt = withContext(messages, context);

    let reply: Replied | undefined;
    try {
      reply = await respond(prompt, context);
      return reply;
    } finally {
      // What the user said is kept even when the reply is interrupted.
      this.#send(turn, saidIn(messages, reply));
    }
  }

  /** Resolves once every turn has been stored or reported as failed. Await it before the program exits. */
  async sent(): Promise<void> {
    while (this.#sending.size) await Promise.all(this.#sending.values());
  }

  async #context({ user_id, session_id, project, max_tokens, format }: Turn<ChatMessage>, messages: ChatMessage[]) {
    const timeoutMs = this.options.contextTimeoutMs ?? 1500;
    // The service falls back on keywords early enough for its answer to arrive.
    const deadline_ms = Math.min(Math.ceil((timeoutMs * 2) / 3), 60_000);
    try {
      const query = latestQuestion(messages);
      const fields = { user_id, session_id, project, max_tokens, format, query, deadline_ms };
      return (await this.kinmem.context(fields, { timeoutMs, retries: 0 })).context;
    } catch (error) {
      void this.#report(error, 'context');
      return '';
    }
  }

  #send({ user_id, session_id, project, timezone }: Turn<ChatMessage>, said: Said): void {
    const session = JSON.stringify([user_id, session_id]);
    // Counted from now, so that sends cannot pile up behind a service that hangs.
    const deadline = Date.now() + SEND_WITHIN_MS;
    const store = async () => {
      const messages = this.#latest.unstored(session, said);
      if (!messages.length) return;
      const timeoutMs = Math.max(deadline - Date.now(), 1);
      await this.kinmem.addMessages({ user_id, session_id, project, timezone, messages }, { timeoutMs });
      this.#latest.record(session, said);
    };
    const sending: Promise<void> = Promise.resolve(this.#sending.get(session))
      .then(store)
      .catch((error: unknown) => this.#report(error, 'capture'))
      .then(() => {
        if (this.#sending.get(session) === sending) this.#sending.delete(session);
      });
    this.#sending.set(session, sending);
  }

  async #report(error: unknown, step: 'context' | 'capture'): Promise<void> {
    const warn = (failure: unknown) => console.warn(`Kinmem ${step} failed:`, failure);
    try {
      await (this.options.onError ?? warn)(error as Error, step);
    } catch (failure) {
      warn(failure);
    }
  }
}
