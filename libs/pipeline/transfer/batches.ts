import { KinmemError } from '#libs/platform/errors.js';
import {
  badLine,
  type Line,
  type MemoryDetail,
  type MemoryRecord,
  type MessageRecord,
  type ReminderRecord,
  type ReviewRecord,
  type SessionRecord,
  type StatementRecord,
  type SummaryRecord,
  type UserRecord,
} from './records.js';

// A batch is one transaction under its owner's lock, and a memory costs several times as much as another record.
const MOST_EFFORT = 200;
const MEMORY_EFFORT = 5;
const MOST_BYTES = 1024 * 1024;
/** A memory is stored whole, so all of its lines are held at once. */
const MEMORY_MIB = 128;

export interface WholeMemory extends Line<MemoryRecord> {
  statements: StatementRecord[];
  review?: ReviewRecord;
  reminder?: ReminderRecord;
}

export interface Batch {
  ownerId: string;
  user?: UserRecord;
  sessions: SessionRecord[];
  messages: MessageRecord[];
  summaries: SummaryRecord[];
  /** A memory on its own, or a merged one followed by its parts. */
  families: WholeMemory[][];
}

/** Groups one owner's neighbouring lines. A batch never ends inside a memory or a merge, even if the input does. */
export async function* inBatches(lines: AsyncIterable<Line>): AsyncGenerator<Batch> {
  let batch: Batch | undefined;
  let open: WholeMemory | undefined;
  let [effort, bytes, familyBytes] = [0, 0, 0];
  for await (const line of lines) {
    const { value } = line;
    bytes += line.bytes;
    const family = batch?.ownerId === value.ownerId ? batch.families.at(-1) : undefined;
    const isPart = value.record === 'memory' && family?.some((each) => each.value.id === value.mergedInto);
    familyBytes = line.bytes + (isPart || 'memoryId' in value ? familyBytes : 0);
    if (familyBytes > MEMORY_MIB * 1024 * 1024) {
      throw new KinmemError(
        'too_large',
        `line ${line.number}: a memory with its statements and parts may have ${MEMORY_MIB} MiB`,
      );
    }
    if ('memoryId' in value) {
      attach(open, { ...line, value });
      continue;
    }
    requireStatement(open);
    if (!batch || batch.ownerId !== value.ownerId || (!isPart && (effort >= MOST_EFFORT || bytes >= MOST_BYTES))) {
      if (batch) yield batch;
      batch = { ownerId: value.ownerId, sessions: [], messages: [], summaries: [], families: [] };
      [effort, bytes] = [0, line.bytes];
    }

    open = value.record === 'memory' ? { ...line, value, statements: [] } : undefined;
    effort += open ? MEMORY_EFFORT : 1;
    if (open && isPart) family!.push(open);
    else if (open) batch.families.push([open]);
    else if (value.record === 'user') batch.user = value;
    else if (value.record === 'session') batch.sessions.push(value);
    else if (value.record === 'message') batch.messages.push(value);
    else if (value.record === 'summary') batch.summaries.push(value);
  }
  requireStatement(open);
  if (batch) yield batch;
}

function attach(memory: WholeMemory | undefined, line: Line<MemoryDetail>): void {
  const { value } = line;
  if (memory?.value.id !== value.memoryId) throw badLine(line, `memory_id: a ${value.record} must follow its memory`);
  if (memory.value.ownerId !== value.ownerId) throw badLine(line, "user_id: must be the same as its memory's");
  if (value.record === 'statement') memory.statements.push(value);
  else if (value.record === 'review') memory.review = value;
  else memory.reminder = value;
}

function requireStatement(memory: WholeMemory | undefined): void {
  if (!memory || memory.statements.some(({ kind }) => kind === 'said' || kind === 'merge')) return;
  throw badLine(memory, 'record: a memory must be followed by a statement of kind `said`');
}
