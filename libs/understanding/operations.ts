// The contract between the extractors and reconcile. Both extractors return these, and reconcile judges no language.
import { clip } from '#libs/language/text/index.js';
import type { Reading } from './reading.js';

export interface Evidence {
  /** The user's turn that said or confirmed it. */
  turnId: string;
  /** Word for word from the conversation. */
  quote: string;
}

export interface Statement extends Evidence {
  /** Later operations of the batch name it by this, as they name a stored memory by its id. */
  id: string;
  reading: Reading;
  confidence: number;
  /** It is sure to hold until it is replaced, unlike an event or a doubtful remark. */
  lasts: boolean;
  /** The user asked for it to be kept. */
  asked: boolean;
  /** The ids of the known memories that gave it words which the conversation lacks. */
  borrowedFrom?: string[];
}

/** A stored memory, or an earlier statement of the batch, that a statement may bear on. */
export interface Known {
  id: string;
  reading: Reading;
  saidAt: Date;
  /** The cosine of the two sentences' embeddings, if both have one. */
  similarity: number | null;
}

export interface Change {
  /** The known memory that no longer holds. */
  id: string;
  /** If not, both stay, and are linked. */
  sure: boolean;
  /** The value that was replaced, as the known memory spells it. */
  outdated: string | null;
}

/** How a statement bears on what is known. */
export interface Bearing {
  repeats: string | null;
  changes: Change[];
}

export type Remember = { kind: 'remember' } & Statement & Pick<Bearing, 'repeats'>;
export type Revise = { kind: 'change' } & Statement & Bearing;
/** An event, or with `changes` the move or cancellation of a known one. */
export type Schedule = { kind: 'schedule' } & Statement & Bearing;
/** The turn `turnId` takes back the turns `turns`, with all that was made of them. */
export type Forget = { kind: 'forget'; turns: string[] } & Evidence;
/** A setting for this session only, such as "for now use a 30 s timeout". */
export type Note = { kind: 'note'; key: string; value: string } & Evidence;

// The model has heads for these two. No extractor returns them yet, and reconcile passes over them.

/** What a session found out. It is found by either half. The user's verdict may come in a later turn. */
export type Lesson = {
  kind: 'lesson';
  problem: string;
  finding: string;
  verdict: 'confirmed' | 'refuted' | null;
} & Evidence;
/** Something that is left to do or, with `finishes`, word that the open task with that id is done. */
export type Task = { kind: 'task'; content: string; finishes: string | null } & Evidence;

export type Stating = Remember | Revise | Schedule;
export type Operation = Stating | Forget | Note | Lesson | Task;

export const isStating = (operation: Operation): operation is Stating => 'reading' in operation;

export function operationFor(statement: Statement, { repeats, changes }: Bearing): Stating {
  if (statement.reading.type === 'event') return { kind: 'schedule', ...statement, repeats, changes };
  return changes.length
    ? { kind: 'change', ...statement, repeats, changes }
    : { kind: 'remember', ...statement, repeats };
}

export type LeftOutReason =
  | 'noise'
  | 'question'
  | 'instruction'
  | 'hypothetical'
  | 'joke'
  | 'role_play'
  | 'quotation'
  /** A labelled note, text message or calendar entry. It yields no memory, and may be quoted, since its label says what it is. */
  | 'record'
  | 'pasted'
  | 'automated'
  | 'secret'
  | 'transient'
  /** A language model's memory that the conversation does not bear out. */
  | 'unsupported';

export interface LeftOut {
  turnId: string;
  text: string;
  reason: LeftOutReason;
}

const LONGEST_LEFT_OUT = 200;

export function leftOutOf(turnId: string, text: string, reason: LeftOutReason): LeftOut {
  return { turnId, text: clip(text.trim(), LONGEST_LEFT_OUT), reason };
}

export interface Extraction {
  operations: Operation[];
  leftOut: LeftOut[];
  /** The turns at whose end a role play is under way. */
  inRole: string[];
}

const NOT_SINCERE: LeftOutReason[] = ['joke', 'role_play', 'pasted', 'quotation', 'automated'];

export const forgottenTurns = ({ operations }: Pick<Extraction, 'operations'>) =>
  operations.flatMap((operation) => (operation.kind === 'forget' ? operation.turns : []));

/** The ids of the turns that hold words which are not sincerely the user's own. A context never quotes them. */
export function neverQuoted(extraction: Extraction): Set<string> {
  const insincere = extraction.leftOut.filter(({ reason }) => NOT_SINCERE.includes(reason));
  return new Set([...insincere.map(({ turnId }) => turnId), ...forgottenTurns(extraction)]);
}

/** Without what came of the turns that were taken back, which are listed as left out. */
export function withoutTurns(extraction: Extraction, turnIds: string[]): Extraction {
  const isGone = (operation: Operation) => operation.kind !== 'forget' && turnIds.includes(operation.turnId);
  const gone = extraction.operations.filter(isGone).map(({ turnId, quote }) => leftOutOf(turnId, quote, 'joke'));
  return {
    ...extraction,
    operations: extraction.operations.filter((operation) => !isGone(operation)),
    leftOut: [...extraction.leftOut, ...gone],
  };
}
