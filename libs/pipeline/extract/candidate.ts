import type { Reading } from '#libs/language/claims/claim.js';
import { clip } from '#libs/language/summary/index.js';
import type { Verdict } from '../reconcile/index.js';

export interface Turn {
  id: string;
  role: 'user' | 'assistant' | 'system' | 'developer' | 'tool';
  /** The speaker, where several people share a session. */
  name: string | null;
  content: string;
  at: Date;
  timezone: string;
}

export interface Batch {
  turns: Turn[];
  /** Turns before the batch. They explain a "yes, do that" or open a role play, and yield nothing themselves. */
  earlier: Turn[];
  project: string | null;
}

export interface Candidate extends Reading {
  /** The user's turn that said or confirmed it. */
  turnId: string;
  /** Word for word from a turn of the batch or from an earlier one. */
  quote: string;
  confidence: number;
  /** The user asked for it to be kept. */
  requested: boolean;
  /** Expected to hold until replaced, unlike an event or a passing mention. */
  standing: boolean;
  verdict?: Verdict;
}

/** A setting for this session only, such as "for now use a 30 s timeout". */
export interface WorkingNote {
  turnId: string;
  key: string;
  value: string;
}

export type DropReason =
  | 'noise'
  | 'question'
  | 'instruction'
  | 'hypothetical'
  | 'joke'
  | 'role_play'
  | 'quotation'
  /** What someone else said, in the user's own words. It yields no memory, and may be quoted. */
  | 'hearsay'
  /** A labelled note, text message or calendar entry. It yields no memory, and may be quoted, since its label says what it is. */
  | 'record'
  | 'pasted'
  | 'secret'
  | 'transient'
  /** A language model's candidate that the user's words do not bear out. */
  | 'unsupported';

export interface Dropped {
  turnId: string;
  text: string;
  reason: DropReason;
}

const LONGEST_DROPPED_TEXT = 200;

export function droppedFrom(turnId: string, text: string, reason: DropReason): Dropped {
  return { turnId, text: clip(text.trim(), LONGEST_DROPPED_TEXT), reason };
}

export interface Extraction {
  candidates: Candidate[];
  working: WorkingNote[];
  /** What was left out and why. It names an earlier turn only if the batch takes that turn back. */
  dropped: Dropped[];
}

/** A turn that holds one of these is never quoted in a context. */
export const NEVER_QUOTED: DropReason[] = ['joke', 'role_play', 'pasted', 'quotation'];

/** The ids of the turns that hold words which are not sincerely the user's own. */
export function neverQuoted(dropped: Dropped[]): Set<string> {
  return new Set(dropped.filter(({ reason }) => NEVER_QUOTED.includes(reason)).map(({ turnId }) => turnId));
}
