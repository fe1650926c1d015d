import type { Reading } from '#libs/understanding/index.js';
import type { Memory, Message, Reminder, Review, Session, Statement, Summary } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';

type Carried<Kind extends string, Row> = { record: Kind; ownerId: string } & Omit<Row, 'tenantId'>;

/** What a memory's statements do not determine. The rest is worked out again on import, and never taken on trust. */
type MemoryState = Pick<
  Memory,
  | 'id'
  | 'project'
  | 'pinned'
  | 'resting'
  | 'expiresAt'
  | 'lastUsedAt'
  | 'teamRuleId'
  | 'mergedInto'
  | 'keptApart'
  | 'reviewedAt'
  | 'linked'
> & { rivals: string[] };

export type UserRecord = Carried<'user', { timezone: string | null }>;
export type SessionRecord = Carried<'session', Omit<Session, 'messageCount' | 'secrets'>>;
export type MessageRecord = Carried<'message', Message>;
export type SummaryRecord = Carried<'summary', Summary>;
export type MemoryRecord = Carried<'memory', MemoryState>;
export type StatementRecord = Carried<'statement', Omit<Statement, 'reading'> & { reading: Reading | null }>;
export type ReviewRecord = Carried<'review', Review>;
export type ReminderRecord = Carried<'reminder', Reminder>;

/** These follow their memory directly, so that it can be stored whole. */
export type MemoryDetail = StatementRecord | ReviewRecord | ReminderRecord;

type OtherRecord = UserRecord | SessionRecord | MessageRecord | SummaryRecord | MemoryDetail;
export type ExportedRecord = OtherRecord | (MemoryRecord & Memory);
export type ImportedRecord = OtherRecord | MemoryRecord;

/** A record with the number and size of its line. */
export interface Line<Kind extends ImportedRecord = ImportedRecord> {
  number: number;
  bytes: number;
  value: Kind;
}

export type Added = Record<
  'sessions' | 'messages' | 'summaries' | 'memories' | 'statements' | 'reviews' | 'reminders',
  number
>;

export function badLine({ number }: Pick<Line, 'number'>, detail: string): KinmemError {
  return new KinmemError('invalid_request', `line ${number}: ${detail}`);
}

/** The record as a row of its table. */
export function rowOf<Kind extends ImportedRecord>(carried: Kind, tenantId: string) {
  const { record: _kind, ...columns } = carried;
  return { ...columns, tenantId };
}
