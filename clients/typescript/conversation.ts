import type { NewMessage } from './routes.js';

/** A message in OpenAI's or Anthropic's shape. */
export interface ChatMessage {
  role: string;
  content?: unknown;
}

/** The assistant's text, or its message. */
export type Reply = string | ChatMessage | null | undefined;

const isInstruction = ({ role }: ChatMessage) => role === 'system' || role === 'developer';

/** The context joins the app's own instructions, as some models' chat templates refuse a second system message. */
export function withContext<Message extends ChatMessage>(messages: Message[], context: string) {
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

export function latestQuestion(messages: ChatMessage[]): string | undefined {
  return messages.map((message) => (message.role === 'user' ? textOf(message) : '')).findLast(Boolean);
}

/** What a run adds to its conversation. */
export interface Said {
  /** How many messages precede it. */
  start: number;
  /** The assistant's words that it follows, and those that end it. */
  follows: string | undefined;
  reply: string | undefined;
  messages: NewMessage[];
}

/** What follows the assistant's last message, and the reply. The rest was sent with earlier turns. */
export function saidIn(messages: ChatMessage[], reply: Reply): Said {
  const dialogue = messages.filter((message) => !isInstruction(message));
  const start = dialogue.findLastIndex(({ role }) => role === 'assistant') + 1;
  const replied = reply ? [typeof reply === 'string' ? { role: 'assistant', content: reply } : reply] : [];
  const [follows, answer] = [dialogue[start - 1], replied[0]].map((message) => message && textOf(message));
  return { start, follows, reply: answer, messages: [...dialogue.slice(start), ...replied].map(withoutMedia) };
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
  const { id, role, name, at, automated, content } = message as NewMessage;
  return { id, role, name, at, automated, content: textual(content) as NewMessage['content'] };
}
