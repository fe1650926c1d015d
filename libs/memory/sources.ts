import { byId, type Memory, Prisma, type Statement, type Transaction } from '#libs/platform/database/index.js';
import { PARTS } from './merged.js';

/** A memory heard a thousand times shows where it was first heard, and the latest of the rest. */
const SOURCES_SHOWN = 20;

/**
 * For a statement `s`: the scope may see where it was said. A memory about the person is seen from every project, but
 * its session is not, and nor is a message from before the session moved to another project.
 */
export const SOURCE_IN_SIGHT = Prisma.sql`(current_setting('kinmem.projects') = '' OR s.session_id IS NULL
  OR EXISTS (SELECT FROM sessions WHERE (tenant_id, owner_id, id) = (s.tenant_id, s.owner_id, s.session_id))
  AND (s.quote IS NULL OR EXISTS (
    SELECT FROM messages
    WHERE (tenant_id, owner_id, session_id, external_id) = (s.tenant_id, s.owner_id, s.session_id, s.message_id))))`;

export type MemorySource = Pick<Statement, 'assistant' | 'sessionId' | 'messageId' | 'quote' | 'saidAt' | 'origin'>;
export type SourcedMemory = Memory & { sources: MemorySource[]; linkedTo: Memory[] };

export async function withSources(tx: Transaction, memories: Memory[]): Promise<SourcedMemory[]> {
  const [first] = memories;
  if (!first) return [];
  const sources = await tx.$queryRaw<(MemorySource & { memoryId: string })[]>`
    SELECT shown_with "memoryId", assistant, session_id "sessionId", message_id "messageId", quote, said_at "saidAt", origin
    FROM (
      SELECT s.*, m.id AS shown_with, row_number() OVER (PARTITION BY m.id ORDER BY s.said_at, s.id) AS nth,
        count(*) OVER (PARTITION BY m.id) AS total
      FROM unnest(${memories.map((each) => each.ownerId)}::text[], ${memories.map(byId)}::uuid[]) wanted (owner_id, id)
      CROSS JOIN LATERAL (SELECT ${first.tenantId}::uuid AS tenant_id, wanted.*) m
      CROSS JOIN LATERAL (SELECT m.id UNION ALL SELECT p.id ${PARTS}) said_of
      JOIN statements s ON s.tenant_id = m.tenant_id AND s.owner_id = m.owner_id AND s.memory_id = said_of.id
      WHERE s.kind = 'said' AND s.origin <> 'erased' AND ${SOURCE_IN_SIGHT}
    ) numbered
    WHERE nth = 1 OR nth > total - ${SOURCES_SHOWN - 1} ORDER BY nth`;
  const ids = memories.flatMap(({ status, linked }) => (status === 'active' ? linked : []));
  const where = { tenantId: first.tenantId, id: { in: ids }, status: 'active' };
  const linked = ids.length ? await tx.memory.findMany({ where, orderBy: { id: 'asc' } }) : [];
  return memories.map((memory) => ({
    ...memory,
    sources: sources.filter((each) => each.memoryId === memory.id),
    linkedTo: memory.status === 'active' ? linked.filter(({ id }) => memory.linked.includes(id)) : [],
  }));
}
