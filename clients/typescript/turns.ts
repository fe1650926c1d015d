import type { Kinmem } from './kinmem.js';
import type { Fields, NewMessage } from './routes.js';

const SEND_WITHIN_MS = 30_000;
const UNANSWERED_SESSIONS = 1000;

/** A message in OpenAI's or Anthropic's shape. */
export interface ChatMessage {
  role: string;
  content?: unknown;
}

export interface Turn<Message extends ChatMessage>
  extends
    Pick<Fields<'POST /v1/context'>, 'user_id' | 'project' | 'max_tokens' | 'format'>,
    Pick<Fields<'POST /v1/messages'>, 'session_id' | 'timezone'> {
  /** The conversation so far, ending with what the user has just said. It is not changed. */
  messages: readonly Message[];
}

/** The assistant's text, or its message. */
export type Reply = string | ChatMessage | null | undefined;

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

const isInstruction = ({ role }: ChatMessage) => role === 'system' || role === 'developer';

const sessionOf = ({ user_id, session_id }: Pick<Turn<ChatMessage>, 'user_id' | 'session_id'>) =>
  JSON.stringify([user_id, session_id]);

/** Gives an assistant's turns memory, and never lets Kinmem fail one. */
export class Turns {
  /** Each session's latest send. The next waits for it, so that turns are stored in order. */
  readonly #sending = new Map<string, Promise<void>>();
  readonly #sentUnanswered = new Map<string, string[]>();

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

    let replied: ChatMessage[] = [];
    try {
      const reply = await respond(prompt, context);
      replied = messagesIn(reply);
      return reply;
    } finally {
      // What the user said is kept even when the reply is interrupted.
      this.#send(turn, [...this.#unsent(turn, messages, replied.length > 0), ...replied]);
    }
  }

  /** Resolves once every turn has been stored or reported as failed. Await it before the program exits. */
  async sent(): Promise<void> {
    while (this.#sending.size) await Promise.all(this.#sending.values());
  }

  /** What follows the assistant's last message, less what went with an earlier run that had no reply. */
  #unsent(turn: Turn<ChatMessage>, messages: ChatMessage[], answered: boolean): ChatMessage[] {
    const start = messages.findLastIndex(({ role }) => role === 'assistant') + 1;
    const unanswered = messages.slice(start).filter((message) => !isInstruction(message));
    const marks = unanswered.map((message) => JSON.stringify([start, withoutMedia(message)]));
    const session = sessionOf(turn);
    const sent = this.#sentUnanswered.get(session) ?? [];
    this.#sentUnanswered.delete(session);
    if (!answered) this.#sentUnanswered.set(session, marks);
    const [oldest] = this.#sentUnanswered.keys();
    if (this.#sentUnanswered.size > UNANSWERED_SESSIONS) this.#sentUnanswered.delete(oldest!);
    return unanswered.filter((_, place) => marks[place] !== sent[place]);
  }

  async #context({ user_id, session_id, project, max_tokens, format }: Turn<ChatMessage>, messages: ChatMessage[]) {
    const timeoutMs = this.options.contextTimeoutMs ?? 1500;
    // The service falls back on keywords early enough for its answer to arrive.
    const deadline_ms = Math.min(Math.ceil((timeoutMs * 2) / 3), 60_000);
    try {
      const query = messages.map((message) => (message.role === 'user' ? textOf(message) : '')).findLast(Boolean);
      const fields = { user_id, session_id, project, max_tokens, format, query, deadline_ms };
      return (await this.kinmem.context(fields, { timeoutMs, retries: 0 })).context;
    } catch (error) {
      void this.#report(error, 'context');
      return '';
    }
  }

  #send({ user_id, session_id, project, timezone }: Turn<ChatMessage>, said: ChatMessage[]): void {
    if (!said.length) return;
    const session = sessionOf({ user_id, session_id });
    const fields = { user_id, session_id, project, timezone, messages: said.map(withoutMedia) };
    // Counted from now, so that sends cannot pile up behind a service that hangs.
    const deadline = Date.now() + SEND_WITHIN_MS;
    const sending: Promise<void> = Promise.resolve(this.#sending.get(session))
      .then(() => this.kinmem.addMessages(fields, { timeoutMs: Math.max(deadline - Date.now(), 1) }))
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

/** The context joins the app's own instructions, as some models' chat templates refuse a second system message. */
function withContext<Message extends ChatMessage>(messages: Message[], context: string) {
  if (!context) return [...messages];
  const dialogue = messages.findIndex((message) => !isInstruction(message));
  const last = (dialogue < 0 ? messages.length : dialogue) - 1;
  const own = messages[last];
  if (!own) return [{ role: 'system' as const, content: context }, ...messages];
  const content = Array.isArray(own.content)
    ? [...own.content, { type: 'text', text: context }]
    : [own.content, context].filter(Boolean).join('\n\n');
  return messages.with(last, { ...own, content });
}

function messagesIn(reply: Reply): ChatMessage[] {
  if (!reply) return [];
  return [typeof reply === 'string' ? { role: 'assistant', content: reply } : reply];
}

type Part = { type?: string; text?: string; content?: unknown } | null;

function textOf({ content }: ChatMessage): string {
  if (typeof content === 'string') return content;
  return (Array.isArray(content) ? (content as Part[]) : []).flatMap((part) => part?.text ?? []).join('\n');
}

/** Kinmem keeps only text, and one inline image could take a turn past the size of a request. */
export function withoutMedia(message: ChatMessage): NewMessage {
  const textual = (content: unknown): unknown =>
    Array.isArray(content)
      ? (content as Part[]).map((part) => ({ type: part?.type, text: part?.text, content: textual(part?.content) }))
      : content;
  const { id, role, name, at, content } = message as NewMessage;
  return { id, role, name, at, content: textual(content) as NewMessage['content'] };
}
