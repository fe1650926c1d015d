import type { Mark, PlaceLevel, Topic } from './lexicon/index.js';

export const MEMORY_TYPES = ['preference', 'convention', 'fact', 'decision', 'event'] as const;
export type MemoryType = (typeof MEMORY_TYPES)[number];

/** A content word and the part that it plays. */
export interface Term {
  /** Folded, so that synonyms and inflections agree. */
  key: string;
  /** The folded Chinese word, where the key is a synonym of it. */
  han?: string;
  /** What it is a value of: `home`, `editor`, `duration`. */
  kind?: string;
  /** The kind that it is the name of, as "IDE" is of `editor`. */
  namesKind?: string;
  topics: Topic[];
  role: 'subject' | 'value' | 'purpose';
  /** Neighbouring words, as in "export timeout", share a phrase number. */
  phrase: number;
  clause: number;
  /** What leads into its phrase. */
  link?: Mark;
  name?: boolean;
  /** A verb or an adverb, which a rewording changes freely. */
  loose?: boolean;
  place?: PlaceLevel;
  /** Negated, disliked or left behind. */
  denied?: boolean;
}

/** What a sentence asserts. It is stored with the statement as JSON, so it holds plain data only. */
export interface Claim {
  /** `user`, `team`, or the folded name of a person, project or thing. */
  subject: string;
  /** What is said about the subject, folded so that rewordings agree; null when the sentence has no clear one. */
  attribute: string | null;
  /** The telling parts, spelled as in the sentence. Deleting a memory blanks them in the owner's messages. */
  values: string[];
  negated: boolean;
  /** Folded look-up keys. Two claims that could repeat or contradict each other share at least one. */
  keys: string[];
  /** Whom it is about, where that is not simply the user: a relative, a name or one of several speakers. */
  person: string[];
  /** Empty for a text too long to be one claim. */
  terms: Term[];
  /** The attribute that it ends without naming the value, as "I quit my job" does. */
  ends: string | null;
  /** For a cancellation, when the event was to start. */
  cancelled: string | null;
  stance: 'likes' | 'prefers' | 'has' | 'uses' | null;
  /** `now` only hints at a change ("these days"); `switch` states one. */
  change: 'now' | 'switch' | null;
  /**
   * It adds to what is known ("also", a current pursuit, a change of long ago), or is a plan, a past happening or
   * several claims, so it replaces nothing.
   */
  aside: 'also' | 'tentative' | 'past' | 'several' | null;
}

/** Times are RFC 3339 instants. An all-day event starts at its local midnight. */
export interface EventTime {
  start: string;
  end: string | null;
  allDay: boolean;
}

/** A self-contained sentence and what Kinmem understands of it. */
export interface Reading {
  content: string;
  type: MemoryType;
  claim: Claim;
  /** About the person (an allergy, a tone of reply), so it follows them across projects. */
  personal: boolean;
  /** How to address or answer the user, or a health or safety fact: part of every context. */
  profile: boolean;
  event: EventTime | null;
}

export type Relation = 'same' | 'conflict' | 'unrelated';
