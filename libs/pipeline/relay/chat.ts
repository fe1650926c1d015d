import { createHash } from 'node:crypto';
import {
  EARLIER_TURNS,
  type IncomingMessage,
  isInstruction,
  LONGEST_SPEAKER,
  MESSAGE_ROLES,
  MOST_MESSAGES,
  REQUEST_BYTES,
  turnsOf,
} from '../capture/index.js';

/** A message of OpenAI's chat API. Whatever else it has is passed on untouched. */
export interface ChatMessage {
  role: string;
  content?: unknown;
  name?: unknown;
}

const digest = (...parts: unknown[]) => createHash('sha256').update(JSON.stringify(parts)).digest('base64url');

function asIncoming({ role, content, name }: ChatMessage): IncomingMessage {
  return {
    role: MESSAGE_ROLES.find((known) => known === role) ?? 'tool',
    content: Array.isArray(content) ? content.filter(Boolean) : typeof content === 'string' ? content : null,
    name: typeof name === 'string' ? name.slice(0, LONGEST_SPEAKER) : null,
  };
}

export function lastUserText(messages: ChatMessage[]): string {
  const last = messages.findLast(({ role }) => role === 'user');
  return (last && turnsOf([asIncoming(last)]).at(-1)?.content) ?? '';
}

export function textsOf(messages: ChatMessage[]): string[] {
  return turnsOf(messages.map(asIncoming)).map((turn) => turn.content);
}

/** The context joins the app's own instructions, as some models' chat templates refuse a second system message. */
export function withContext(messages: ChatMessage[], context: string): ChatMessage[] {
  if (!context) return messages;
  const dialogue = messages.findIndex((message) => !isInstruction(message));
  const last = (dialogue < 0 ? messages.length : dialogue) - 1;
  const own = messages[last];
  if (!own) return [{ role: 'system', content: context }, ...messages];
  const content = Array.isArray(own.content)
    ? [...own.content, { type: 'text', text: context }]
    : [own.content, context].filter(Boolean).join('\n\n');
  return messages.with(last, { ...own, content });
}

/**
 * A conversation is known by its opening turn, as a system prompt may carry the time. `salt` is a secret, so that the
 * id does not let anyone check a guess at what that turn said.
 */
export function derivedSessionId(salt: string, messages: ChatMessage[]): string {
  return `chat-${digest(salt, messages.find(({ role }) => role === 'user')?.content).slice(0, 22)}`;
}

/**
 * What follows the assistant's last message, with the answer, and what came before. A new message's id depends on all
 * that led to it, so that a retry does not store it again, while a repeated "go on" is kept.
 */
export function newTurn(
  salt: string,
  messages: ChatMessage[],
  answer: string,
): { preceding: IncomingMessage[]; fresh: IncomingMessage[] } {
  const dialogue = messages.filter((message) => !isInstruction(message));
  const start = dialogue.findLastIndex(({ role }) => role === 'assistant') + 1;
  const preceding = dialogue.slice(0, start).map(asIncoming);
  const said = [...dialogue.slice(start), ...(answer ? [{ role: 'assistant', content: answer }] : [])];
  let id = digest(salt, preceding);
  const fresh = said.map(asIncoming).map((message) => ({ ...message, id: (id = digest(id, message)) }));
  return { preceding: latestWithinLimits(preceding.slice(-EARLIER_TURNS)), fresh: latestWithinLimits(fresh) };
}

function bytesOf(message: IncomingMessage): number {
  return turnsOf([message]).reduce((sum, turn) => sum + Buffer.byteLength(turn.content), 0);
}

/** A chat may be larger than a capture request, and what is stored of it may not. */
function latestWithinLimits(messages: IncomingMessage[]): IncomingMessage[] {
  let left = REQUEST_BYTES;
  return messages
    .slice(-MOST_MESSAGES)
    .reverse()
    .filter((message) => {
      const bytes = bytesOf(message);
      if (bytes > left) return false;
      left -= bytes;
      return true;
    })
    .reverse();
}
