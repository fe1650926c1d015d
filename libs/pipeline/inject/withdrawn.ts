import { isDistinctive, isNegated, mentions, terms } from '#libs/language/text/index.js';
import { byKey, DOUBTED, type MessageRecord, ownedBy, run, sameOwnerAs } from '#libs/memory/index.js';
import { Prisma, type Query } from '#libs/platform/database/index.js';
import type { UserActor } from '#libs/tenancy/index.js';

const { sql, raw } = Prisma;

/** The share of its other words that makes a text a rewording of a withdrawn sentence. */
const LIKE_THE_OLD_SENTENCE = 1 / 3;

/** For a memory `m`. Once "call Dr Patel" is done, talk of Dr Patel is as true as it was. */
const IS_FINISHED_TASK = sql`m.type = 'task' AND m.status = 'superseded' AND EXISTS (
  SELECT FROM ${byKey('memories', sameOwnerAs('m'), 'id', sql`m.superseded_by`)} closing WHERE closing.type <> 'task')`;

/** A superseded, rejected or doubted memory, which an excerpt or a summary must not bring back. */
export interface Withdrawn {
  content: string;
  values: string[];
  /** The wording of the active memory that replaced it. */
  successor: string | null;
  /** The ids of the memories that gave other values for the same matter, if it was superseded. */
  rivals: string[];
  /** Those that stated it. */
  sessions: string[];
}

/** Only those with a value somewhere in `texts`. */
export async function findWithdrawn(query: Query, actor: UserActor, texts: string[]): Promise<Withdrawn[]> {
  if (!texts.length) return [];
  const ofMemory = (table: string) => byKey(table, sameOwnerAs('m'), 'memory_id', sql`m.id`);
  // Postgres lowers both sides, since it and JavaScript disagree on such letters as İ.
  return run(
    query,
    sql`SELECT m.content, m.value_phrases AS "values", (
        SELECT content FROM ${byKey('memories', sameOwnerAs('m'), 'id', sql`m.superseded_by`)} s WHERE s.status = 'active'
      ) AS successor,
      ARRAY(
        SELECT coalesce(rival.merged_into, rival.id)::text
        FROM ${ofMemory('rivalries')} r, LATERAL ${byKey('memories', sameOwnerAs('r'), 'id', sql`r.rival_id`)} rival
        WHERE m.status = 'superseded'
      ) AS rivals,
      ARRAY(SELECT DISTINCT session_id FROM ${ofMemory('statements')} s WHERE session_id IS NOT NULL) AS sessions
      FROM memories m
      WHERE ${ownedBy('m', actor)} AND (m.status IN ('superseded', 'rejected') OR m.confidence <= ${raw(String(DOUBTED))})
        AND NOT (${IS_FINISHED_TASK}) AND m.merged_into IS NULL AND EXISTS (
        SELECT FROM jsonb_array_elements_text(m.value_phrases) value WHERE strpos((SELECT lower(${texts.join('\n')}::text)), lower(value)) > 0)`,
  );
}

/** A turn, or a part of a summary. */
export interface Talk {
  content: string;
  sessionId: string;
  role?: string;
}

/**
 * An assistant or a summary builds on what was believed, so any replaced value in one misleads. In the user's own turn
 * it does so in a context about that matter, in a session that stated it, or in a sentence like the old one: having
 * moved from Leeds does not hide all that they said of Leeds. `asked` holds the ids of the context's memories.
 */
export function repeatsWithdrawn(talk: Talk, withdrawn: Withdrawn[], asked: ReadonlySet<string>): boolean {
  return withdrawn.some(({ content, values: phrases, successor, rivals, sessions }) => {
    const stillHolds = (value: string) =>
      successor !== null && isNegated(successor) === isNegated(content) && mentions(successor, [value]);
    const repeated = phrases.filter((value) => mentions(talk.content, [value]) && !stillHolds(value));
    if (!repeated.length) return false;
    const atIssue =
      talk.role !== 'user' || !rivals.length || rivals.some((id) => asked.has(id)) || sessions.includes(talk.sessionId);
    if (atIssue && repeated.some(isDistinctive)) return true;

    // Even then, a bare "30" is the old value only beside another word of the old sentence.
    const [values, said] = [terms(repeated.join(' ')), new Set(terms(talk.content))];
    const topic = [...new Set(terms(content))].filter((term) => !values.includes(term));
    const shared = topic.filter((term) => said.has(term)).length;
    return shared > 0 && (atIssue || shared >= topic.length * LIKE_THE_OLD_SENTENCE);
  });
}

export interface Yielded {
  messageId: string;
  memoryId: string;
  quote: string | null;
  /** Its memory is kept out of contexts. A past event is not: what was said about it stays true. */
  withheld: boolean;
}

/** What was extracted from these messages. */
export async function findYielded(
  query: Query,
  actor: UserActor,
  messages: MessageRecord[],
  now: Date,
): Promise<Yielded[]> {
  if (!messages.length) return [];
  const column = (field: 'id' | 'sessionId' | 'externalId') => messages.map((message) => message[field]);
  const inSession = sql`tenant_id = ${actor.tenantId}::uuid AND owner_id = ${actor.ownerId} AND session_id = said.session_id`;
  return run(
    query,
    sql`SELECT said.id AS "messageId", m.id AS "memoryId", s.quote,
        NOT (m.status = 'active' AND m.confidence > ${DOUBTED} AND coalesce(m.expires_at > ${now}, true)
          OR m.status = 'expired' AND m.type = 'event') AS withheld
      FROM unnest(${column('id')}::text[], ${column('sessionId')}::text[], ${column('externalId')}::text[]) said (id, session_id, external_id),
        LATERAL ${byKey('statements', inSession, 'message_id', sql`said.external_id`)} s,
        LATERAL ${byKey('memories', sameOwnerAs('s'), 'id', sql`s.memory_id`)} own,
        LATERAL (SELECT coalesce(own.merged_into, own.id) AS id OFFSET 0) whole,
        LATERAL ${byKey('memories', sameOwnerAs('s'), 'id', sql`whole.id`)} m`,
  );
}
