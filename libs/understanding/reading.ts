export const MEMORY_TYPES = ['preference', 'convention', 'fact', 'decision', 'event'] as const;
export type MemoryType = (typeof MEMORY_TYPES)[number];

/** The user, another person or a pet, or the work: a project, team, system or client. */
export const SUBJECTS = ['user', 'other', 'project'] as const;
export type Subject = (typeof SUBJECTS)[number];

/** Times are RFC 3339 instants. An all-day event starts at its local midnight. */
export interface EventTime {
  start: string;
  end: string | null;
  allDay: boolean;
}

/** A sentence that stands alone, and what Kinmem understands of it. It is stored with each statement, as JSON. */
export interface Reading {
  content: string;
  type: MemoryType;
  /** Absent if no model has read the sentence. */
  subject?: Subject;
  /** Who "I" is, where several people share a session. */
  speaker?: string;
  /** About the person or their life, so it follows them across projects. */
  personal: boolean;
  /** How to address or answer the user, or their health: part of every context, once it is long-term. */
  profile: boolean;
  event: EventTime | null;
}

export const isRule = ({ type }: Pick<Reading, 'type'>) => type === 'convention' || type === 'decision';
