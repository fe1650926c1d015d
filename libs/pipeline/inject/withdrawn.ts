import type { Claim } from '#libs/language/claims/claim.js';
import { isDistinctive, mentions, terms } from '#libs/language/text/index.js';
import { byKey, DOUBTED, type MessageRecord, ownedBy, run, sameOwnerAs } from '#libs/memory/index.js';
import { Prisma, type Query } from '#libs/platform/database/index.js';
import type { UserActor } from '#libs/tenancy/index.js';

const { sql, raw } = Prisma;

/** A superseded, rejected or doubted memory, which an excerpt or a summary must not bring back. */
export interface Withdrawn {
  content: string;
  claim: Claim;
  successor: Claim | null;
}

/** Only those with a value somewhere in `texts`. */
export async function findWithdrawn(query: Query, actor: UserActor, texts: string[]): Promise<Withdrawn[]> {
  if (!texts.length) return [];
  return run(
    query,
    sql`SELECT m.content, m.claim, (
        SELECT claim FROM ${byKey('memories', sameOwnerAs('m'), 'id', sql`m.superseded_by`)} s WHERE s.status = 'active'
      ) AS successor
      FROM memories m
      WHERE ${ownedBy('m', actor)} AND (m.status IN ('superseded', 'rejected') OR m.confidence <= ${raw(String(DOUBTED))})
        AND m.merged_into IS NULL AND EXISTS (
        SELECT FROM jsonb_array_elements_text(m.claim -> 'values') value WHERE strpos(${texts.join('\n').toLowerCase()}, lower(value)) > 0)`,
  );
}

export function repeatsWithdrawn(text: string, withdrawn: Withdrawn[]): boolean {
  return withdrawn.some(({ content, claim, successor }) => {
    const stillHolds = (value: string) =>
      successor?.negated === claim.negated && mentions(successor.values.join('\n'), [value]);
    const repeated = claim.values.filter((value) => !stillHolds(value) && mentions(text, [value]));
    if (repeated.some(isDistinctive)) return true;
    if (!repeated.length) return false;
    // A bare "30" is the old value only beside another word of the old sentence.
    const topic = terms(content).filter((term) => !terms(repeated.join(' ')).includes(term));
    return terms(text).some((term) => topic.includes(term));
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
