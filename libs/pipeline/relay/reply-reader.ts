import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { chatUsage, type TokenUsage } from '#libs/platform/models/index.js';

const words = z.string().nullish().catch(null);
const said = z
  .object({ content: words, reasoning_content: words, reasoning: words, tool_calls: z.unknown().optional() })
  .nullish();
const completion = z.object({
  choices: z.array(z.object({ index: z.number().default(0), message: said, delta: said })).catch([]),
  usage: chatUsage,
});

/** Follows an upstream answer, streamed or whole, as it passes. What it cannot read, it leaves to the caller. */
export class ReplyReader {
  /** The first choice's text. */
  text = '';
  /** All choices, reasoning and tool calls, for estimating tokens. */
  outputBytes = 0;
  usage: TokenUsage | null = null;
  /** The whole answer so far, or a stream's unfinished event. */
  private unread = '';
  private passing = '';
  private readonly decoder = new TextDecoder();
  private readonly events = createParser({
    onEvent: ({ data }) => {
      const chunk = this.read(data);
      if (this.hideUsage && chunk?.usage && !chunk.choices.length) this.unread = '';
      else this.pass();
    },
    onComment: () => this.pass(),
  });

  /** With `hideUsage`, a stream's chunk of usage alone is left out: it breaks a caller that expects a choice in each. */
  constructor(
    private readonly streamed: boolean,
    private readonly hideUsage: boolean,
  ) {}

  /** Returns what the caller is to get now. */
  add(bytes: Uint8Array): Uint8Array | string {
    const text = this.decoder.decode(bytes, { stream: true });
    if (!this.streamed) {
      this.unread += text;
      return bytes;
    }
    this.passing = '';
    for (const line of text.split(/(?<=\n)/)) {
      this.unread += line;
      this.events.feed(line);
    }
    return this.passing;
  }

  /** Returns what the caller has yet to get. */
  end(): string {
    if (this.streamed) return this.unread;
    this.read(this.unread);
    return '';
  }

  private pass(): void {
    this.passing += this.unread;
    this.unread = '';
  }

  private read(json: string): z.infer<typeof completion> | null {
    let parsed: z.infer<typeof completion>;
    try {
      parsed = completion.parse(JSON.parse(json));
    } catch {
      return null;
    }
    this.usage = parsed.usage ?? this.usage;
    for (const { index, message, delta } of parsed.choices) {
      const { content, reasoning_content, reasoning, tool_calls: calls } = message ?? delta ?? {};
      if (index === 0) this.text += content ?? '';
      // A server that sends both reasoning fields sends the same in each.
      const output = [content, reasoning_content || reasoning, calls ? JSON.stringify(calls) : ''];
      this.outputBytes += Buffer.byteLength(output.join(''));
    }
    return parsed;
  }
}
