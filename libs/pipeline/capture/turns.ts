import { type HashedSecrets, redact, type RedactionRules, redactTurns } from '#libs/language/secrets/index.js';
import { cleanText, cutToBytes, withoutInjectedBlocks } from '#libs/language/text/index.js';
import type { Timestamp } from '#libs/tenancy/index.js';

export const MESSAGE_ROLES = ['user', 'assistant', 'system', 'developer', 'tool'] as const;
export type MessageRole = (typeof MESSAGE_ROLES)[number];

const TOOL_OUTPUT_BYTES = 16 * 1024;
export const CUT_MARK = '\n[cut: tool output is kept to 16 KiB]';

/** OpenAI's and Anthropic's parts. Only text is kept: images and files are never fetched or stored. */
export interface Part {
  type?: string;
  text?: string;
  content?: unknown;
}

export interface IncomingMessage {
  id?: string;
  role: MessageRole;
  content?: string | Part[] | null;
  name?: string | null;
  automated?: boolean;
  at?: Timestamp;
}

export interface IncomingTurn {
  /** Its message's place in the request. */
  index: number;
  id?: string;
  role: MessageRole;
  name: string | null;
  content: string;
  automated: boolean;
  at?: Timestamp;
}

export const INSTRUCTING_ROLES = ['system', 'developer'];
export const isInstruction = ({ role }: { role: string }): boolean => INSTRUCTING_ROLES.includes(role);

export function turnsOf(messages: IncomingMessage[]): IncomingTurn[] {
  return messages.flatMap(({ id, role, content, name, automated = false, at }, index) => {
    const parts = typeof content === 'string' ? [{ text: content }] : (content ?? []);
    const turn = { index, id, role, at, automated, name: cleanText(name ?? '').trim() || null, content: textOf(parts) };

    // Anthropic sends tool results in the user's turn, though the user did not say them.
    const results = parts.filter((part: Part) => part.type === 'tool_result');
    if (!results.length) return [turn];
    const output = results
      .map(({ content: inner }: Part) => textOf(Array.isArray(inner) ? inner : [{ text: inner }]))
      .join('\n');
    const tool = { ...turn, role: 'tool' as const, content: output };
    return turn.content ? [{ ...tool, id: id && `${id}#tool` }, turn] : [tool];
  });
}

function textOf(parts: ({ type?: unknown; text?: unknown } | null)[]): string {
  const texts = parts.flatMap((part) =>
    typeof part?.text === 'string' && part.type !== 'reasoning' ? [part.text] : [],
  );
  return withoutInjectedBlocks(cleanText(texts.join('\n')));
}

/** The turns as they may be stored. `earlier` shows whether the first of them answers a request for a secret. */
export function madeSafe(
  turns: IncomingTurn[],
  rules: RedactionRules,
  earlier: { role: string; content: string }[],
  secrets?: HashedSecrets,
): IncomingTurn[] {
  // Redaction sees well past the cut, so that the cut cannot leave half a secret unrecognised.
  const inView = turns.map((turn) =>
    turn.role === 'tool' ? { ...turn, content: cutToBytes(turn.content, 4 * TOOL_OUTPUT_BYTES) } : turn,
  );
  // Instructions go last, so that one between a request for a secret and its answer does not hide the one from the other.
  const ordered = inView.toSorted((a, b) => Number(isInstruction(a)) - Number(isInstruction(b)));
  const contents = redactTurns(ordered, rules, earlier, secrets);
  return turns.map((turn, index) => {
    const content = contents[ordered.indexOf(inView[index]!)]!;
    const oversized =
      turn.role === 'tool' &&
      (inView[index]!.content !== turn.content || Buffer.byteLength(content) > TOOL_OUTPUT_BYTES);
    return {
      ...turn,
      name: turn.name && redact(turn.name, rules),
      content: oversized ? cutToBytes(content, TOOL_OUTPUT_BYTES - CUT_MARK.length) + CUT_MARK : content,
    };
  });
}

/** Text written outside a conversation, as it may be stored. */
export function safeText(text: string, rules: RedactionRules, secrets?: HashedSecrets): string {
  return redact(withoutInjectedBlocks(cleanText(text)), rules, secrets);
}
