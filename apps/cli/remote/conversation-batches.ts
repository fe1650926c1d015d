import { createHmac } from 'node:crypto';
import { basename } from 'node:path';
import type { Fields, NewMessage } from 'kinmem/client';
import { type ConversationLine, type Defaults, readConversationLine } from './conversation-line.js';
import { badLine, readJsonLines } from './json-lines.js';

const BATCH_MESSAGES = 200;
/** A request may have 4 MiB, which leaves this for its messages. */
const BATCH_BYTES = 4 * 1024 * 1024 - 8192;

export interface Batch {
  /** Where in the file it begins. */
  line: number;
  fields: Fields<'POST /v1/messages'>;
}

type Said = ConversationLine['messages'][number];

/** Names what the file leaves unnamed, the same way each time, so that a repeat adds nothing. */
class Names {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly fileName: string,
    private readonly secret: string,
  ) {}

  session({ session, isWhole, user, project, messages }: ConversationLine): string {
    if (session !== undefined) return session;
    const owner = JSON.stringify([user, project]);
    if (!isWhole) return `import-${this.digest(owner)}`;
    return `import-${this.next(messages.find(({ role }) => role === 'user') ?? messages[0]!, owner)}`;
  }

  next({ at, timed, role, content }: Said, ...within: unknown[]): string {
    const outline = [...within, new Date(at).toISOString(), timed || this.fileName, role, content ?? ''];
    const name = this.digest(JSON.stringify(outline));
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    return `${name}-${count}`;
  }

  private digest(text: string): string {
    return createHmac('sha256', this.secret).update(text).digest('base64url').slice(0, 22);
  }
}

/** The file's messages in order, as requests that the service will take. */
export async function* conversationBatches(file: string, defaults: Defaults, secret: string): AsyncGenerator<Batch> {
  const names = new Names(basename(file), secret);
  let open: (Batch & { place: string; bytes: number }) | undefined;
  for await (const line of readJsonLines(file)) {
    const read = readConversationLine(line, defaults);
    if (!read.messages.length) continue;
    const fields = {
      user_id: read.user,
      session_id: names.session(read),
      project: read.project,
      timezone: read.timezone,
    };
    const place = JSON.stringify(fields);
    for (const said of read.messages) {
      const { id = names.next(said, read.user, fields.session_id), role, name, content, at } = said;
      const message: NewMessage = { id, role, name, content, at };
      const bytes = Buffer.byteLength(JSON.stringify(message)) + 1;
      if (bytes > BATCH_BYTES) throw badLine(line.number, 'a message may have 4 MiB');
      if (open?.place !== place || open.bytes + bytes > BATCH_BYTES || open.fields.messages.length === BATCH_MESSAGES) {
        if (open) yield open;
        open = { line: line.number, fields: { ...fields, messages: [] }, place, bytes: 0 };
      }
      open.fields.messages.push(message);
      open.bytes += bytes;
    }
  }
  if (open) yield open;
}
