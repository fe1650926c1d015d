// The contract between the extractors and reconcile. Both extractors return these, and reconcile judges no language.
import { clip, overlaps } from '#libs/language/text/index.js';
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
  timezone: string;
  /** It has not been replaced or rejected. */
  current: boolean;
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
/** Something to do that has no date. A `schedule` that changes it says that it is done, or gives it a time. */
export type Task = { kind: 'task' } & Statement & Bearing;
/** The turn `turnId` takes back the turns `turns` as untrue, with all that was made of them. */
export type Retract = { kind: 'retract'; turns: string[] } & Evidence;
/** A request to forget, or not to keep. Its own words go too, and may be all that is meant. */
export type Forget = {
  kind: 'forget';
  /** The ids of the known memories that are meant. */
  memories: string[];
  /** The user's words that are meant, with whatever was made of them. */
  said: Evidence[];
} & Evidence;
/** A setting for this session only, such as "for now use a 30 s timeout". */
export type Note = { kind: 'note'; key: string; value: string } & Evidence;

/** What a session found out. The model has heads for it, but no extractor returns it yet. */
export type Lesson = {
  kind: 'lesson';
  problem: string;
  finding: string;
  verdict: 'confirmed' | 'refuted' | null;
} & Evidence;

export type Stating = Remember | Revise | Schedule | Task;
export type Operation = Stating | Retract | Forget | Note | Lesson;

export const isStating = (operation: Operation): operation is Stating => 'reading' in operation;

export function operationFor(statement: Statement, { repeats, changes }: Bearing): Stating {
  if (statement.reading.type === 'event') return { kind: 'schedule', ...statement, repeats, changes };
  if (statement.reading.type === 'task') return { kind: 'task', ...statement, repeats, changes };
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
  /** The user asked for it to be forgotten. */
  | 'forgotten'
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

export const retractedTurns = ({ operations }: Pick<Extraction, 'operations'>) =>
  operations.flatMap((operation) => (operation.kind === 'retract' ? operation.turns : []));

/** The ids of the turns that hold words which are not sincerely the user's own. A context never quotes them. */
export function neverQuoted(extraction: Extraction): Set<string> {
  const insincere = extraction.leftOut.filter(({ reason }) => NOT_SINCERE.includes(reason));
  return new Set([...insincere.map(({ turnId }) => turnId), ...retractedTurns(extraction)]);
}

function without(
  extraction: Extraction,
  isMeant: (operation: Operation) => boolean,
  reason: LeftOutReason,
): Extraction {
  const isGone = (operation: Operation) =>
    operation.kind !== 'retract' && operation.kind !== 'forget' && isMeant(operation);
  const gone = extraction.operations.filter(isGone).map(({ turnId, quote }) => leftOutOf(turnId, quote, reason));
  return {
    ...extraction,
    operations: extraction.operations.filter((operation) => !isGone(operation)),
    leftOut: [...extraction.leftOut, ...gone],
  };
}

/** Without what came of the turns that were taken back, which are listed as left out. */
export const withoutTurns = (extraction: Extraction, turnIds: string[]) =>
  without(extraction, ({ turnId }) => turnIds.includes(turnId), 'joke');

export const forgetsIn = ({ operations }: Pick<Extraction, 'operations'>) =>
  operations.filter((operation) => operation.kind === 'forget');

const overlap = (a: Evidence, b: Evidence) => a.turnId === b.turnId && overlaps(a.quote, b.quote);

export const isForgotten = (evidence: Evidence, forgets: Forget[]) =>
  forgets.some((request) => [request, ...request.said].some((meant) => overlap(meant, evidence)));

/** Without what the requests mean, for a caller that shows or adds memories and removes none. */
export const withoutForgotten = (extraction: Extraction, forgets = forgetsIn(extraction)) =>
  without(extraction, (operation) => isForgotten(operation, forgets), 'forgotten');
