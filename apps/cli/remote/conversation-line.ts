import { withoutMedia } from 'kinmem/client';
import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import { badLine, type Line } from './json-lines.js';

/** As seconds this is in the year 5138, and as milliseconds in 1973. */
const LEAST_MILLISECONDS = 1e11;
const HAS_OFFSET = /T.*(Z|[+-]\d\d(:?\d\d)?)$/i;

const absent = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined);
const id = absent(
  z
    .union([z.string(), z.int().transform(String)], 'must be text or a whole number')
    .refine((text) => /^[^\p{Cc}\p{Cs}]{1,200}$/u.test(text), 'must be 1 to 200 printable characters'),
);
const time = absent(z.union([z.string(), z.number()], 'must be a time'));
const times = { at: time, timestamp: time, created_at: time };
const place = {
  user_id: id,
  session_id: id,
  conversation_id: id,
  project: id,
  timezone: absent(z.string().refine((zone) => IANAZone.isValidZone(zone), 'must be an IANA zone')),
};
const part = z.looseObject({ type: z.string().optional(), text: z.string().optional() });
const message = z.object({
  id,
  role: z
    .enum(['user', 'assistant', 'system', 'developer', 'tool', 'function'])
    .transform((role) => (role === 'function' ? 'tool' : role)),
  content: absent(z.union([z.string(), z.array(part)], 'must be a string, null or a list of parts')),
  name: absent(z.string().max(200)),
  automated: absent(z.boolean()),
  ...times,
});

const conversationLine = z.object({ id, ...place, ...times, messages: z.array(message) });
const messageLine = message.extend(place);

/** What the command's options give a line that does not say. */
export interface Defaults {
  user?: string;
  project?: string;
  timezone?: string;
  at?: string;
}

export type ConversationLine = ReturnType<typeof readConversationLine>;

/** A line is one message, or a conversation with a list of them. */
export function readConversationLine({ number, value }: Line, defaults: Defaults) {
  const isWhole = typeof value === 'object' && value !== null && 'messages' in value;
  const { data, error } = (isWhole ? conversationLine : messageLine).safeParse(value);
  if (error)
    throw badLine(number, [error.issues[0]!.path.join('.'), error.issues[0]!.message].filter(Boolean).join(': '));

  const timezone = data.timezone ?? defaults.timezone;
  const timeOf = (holder: Pick<typeof data, keyof typeof times>) => holder.at ?? holder.timestamp ?? holder.created_at;
  const listed = 'messages' in data ? data.messages : [data];
  let latest = [data, ...listed].map(timeOf).find((first) => first !== undefined);
  const messages = listed.map((each, index) => {
    const refuse = (field: string, reason: string) =>
      badLine(number, `${isWhole ? `messages.${index}.` : ''}${field}: ${reason}`);
    if (each.role === 'user' && each.content === undefined) throw refuse('content', 'is missing');
    latest = timeOf(each) ?? latest;
    const said = readTime(latest ?? defaults.at, timezone);
    if (typeof said === 'string') throw refuse('at', said);
    return { ...withoutMedia(each), at: said.toISO(), timed: latest !== undefined };
  });
  const session = data.session_id ?? data.conversation_id ?? (isWhole ? data.id : undefined);
  const [user, project] = [data.user_id ?? defaults.user, data.project ?? defaults.project];
  return { isWhole, user, session, project, timezone, messages };
}

/** The time, or why it is none. Guessing one would let an old statement replace a newer. */
function readTime(given: string | number | undefined, zone: string | undefined): DateTime<true> | string {
  if (given === undefined) return 'is missing; give the message a time, or the file one with --at';
  const text = String(given)
    .trim()
    .replace(/(?<=^\d{4}-\d\d-\d\d) /, 'T');
  const count = /^\d{9,13}(\.\d+)?$/.test(text) ? Number(text) : null;
  const read =
    count === null
      ? DateTime.fromISO(text, { zone: zone ?? 'utc', setZone: true })
      : DateTime.fromMillis(count < LEAST_MILLISECONDS ? count * 1000 : count, { zone: 'utc' });
  const shown = JSON.stringify(String(given).slice(0, 40));
  if (!read.isValid || (count === null && !/^[1-9]\d{3}-\d\d-\d\d/.test(text)))
    return `${shown} must be a time like 2031-03-05T10:00:00+08:00, or Unix time`;
  if (count === null && !zone && !HAS_OFFSET.test(text)) return `${shown} has no zone; name one with --timezone`;
  if (read > DateTime.now().plus({ days: 1 })) return `${shown} is in the future`;
  // With no zone, the service goes by the time's offset.
  return zone ? read.toUTC() : read;
}
