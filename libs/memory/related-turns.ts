import { byId, type Message, Prisma } from '#libs/platform/database/index.js';
import type { Held } from './owners.js';
import { keysOf } from './reading.js';
import { inProjects, type RelatedTo } from './related.js';
import { similaritySql } from './search/vectors.js';

/** From each of the two orders, by shared words and by meaning. */
const MOST_FOUND = 12;
const MOST_KEPT = 6;

/** The user's own turns that are nearest to a text, the nearest first. It scans all of their messages, so it is for rare work. */
export async function findRelatedTurns(
  { tx, key }: Pick<Held, 'tx' | 'key'>,
  { text, heard = text, projects, embedded }: RelatedTo,
  which: Prisma.MessageWhereInput,
): Promise<{ message: Message; similarity: number | null }[]> {
  const vector = embedded?.vectors.get(text);
  const near = await tx.$queryRaw<{ id: string; similarity: number | null }[]>`
    WITH scored AS MATERIALIZED (
      SELECT message_id AS id, ${embedded && vector ? similaritySql(embedded.space, vector) : Prisma.sql`NULL::float8`} AS similarity,
        (SELECT count(*) FROM unnest(${keysOf(heard)}::text[]) k WHERE strpos(chr(10) || terms, chr(10) || k || ' ') > 0) AS shared
      FROM search_items i WHERE ${inProjects(key, projects)} AND message_id IN (
        SELECT id FROM messages WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId} AND role = 'user' AND NOT automated)
    )
    SELECT id, similarity FROM (
      (SELECT * FROM scored WHERE shared > 0 ORDER BY shared DESC, similarity DESC LIMIT ${MOST_FOUND})
      UNION (SELECT * FROM scored WHERE similarity IS NOT NULL ORDER BY similarity DESC LIMIT ${MOST_FOUND})
    ) found ORDER BY shared > 0 DESC, similarity DESC`;
  const messages = await tx.message.findMany({
    where: { AND: [which, { ...key, id: { in: near.map(byId) } }] },
  });
  return near
    .flatMap(({ id, similarity }) =>
      messages.filter((each) => each.id === id).map((message) => ({ message, similarity })),
    )
    .slice(0, MOST_KEPT);
}
