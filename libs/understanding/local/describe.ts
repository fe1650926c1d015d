import type { Reader } from '#libs/platform/models/index.js';
import { eventTimeIn, type Moment } from '../event-time.js';
import { isPersonal, type MemoryType, type Reading, type Subject } from '../reading.js';
import { decodeWhole, type Span } from './decode.js';
import type { Kind } from './heads.js';
import { windowsFor } from './window.js';

const TYPES: Partial<Record<Kind, MemoryType>> = {
  taste: 'preference',
  manner: 'preference',
  rule: 'convention',
  decision: 'decision',
  event: 'event',
  remind: 'event',
  cancel: 'event',
  done: 'event',
  task: 'task',
};
const SUBJECTS: Record<Span['owner'], Subject> = { me: 'user', other: 'other', work: 'project' };

export function classesOf(
  { kind, owner }: Pick<Span, 'kind' | 'owner'>,
  words: string,
): Omit<Reading, 'content' | 'event'> {
  const isOfWork = kind === 'rule' || kind === 'decision' || (owner === 'work' && kind !== 'manner');
  const subject = isOfWork ? 'project' : kind === 'manner' ? 'user' : SUBJECTS[owner];
  return {
    type: TYPES[kind] ?? 'fact',
    subject,
    personal: isPersonal(subject, words),
    profile: subject === 'user' && (kind === 'vital' || kind === 'manner'),
  };
}

export interface Described {
  reading: Reading;
  /** It is in a language that the model was not trained for. */
  foreign: boolean;
}

/** Reads a sentence that is kept as it was written. Of a long one, only the opening is read. */
export async function describe(reader: Reader, content: string, moment: Moment): Promise<Described> {
  const [window] = windowsFor({ role: 'user', text: content }, []);
  const span = window && decodeWhole(window, (await reader.read([window.passages], 'query'))[0]!);
  if (!span) return { reading: unread(content), foreign: false };
  const classes = classesOf(span, content);
  const date = classes.type === 'event' ? eventTimeIn(content, moment) : undefined;
  // An event expires, so a sentence with no date is one only if its writer says so.
  const type = classes.type === 'event' && !date ? 'fact' : classes.type;
  return { reading: { content, ...classes, type, event: date?.time ?? null }, foreign: span.foreign };
}

export const unread = (content: string): Reading => ({
  content,
  type: 'fact',
  personal: false,
  profile: false,
  event: null,
});
