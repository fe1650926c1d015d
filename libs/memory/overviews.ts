import { Injectable } from '@nestjs/common';
import { Database, type Memory, Prisma, wholeTenant } from '#libs/platform/database/index.js';
import type { Caller } from '#libs/tenancy/index.js';
import { run } from './search/filter.js';

const { sql } = Prisma;

const MOST_ASSISTANTS = 200;

type Tally = Pick<Memory, 'tier' | 'status'> & { count: number };

export interface Overview {
  totals: Tally[];
  /** By the UTC day on which they were first said, with the tier and status that they have now. */
  days: (Tally & { day: string })[];
  corrections: { assistant: string; memories: number; corrected: number }[];
}

/** Counts a tenant's memories. Each statement reads its table once and joins nothing, so no plan can go quadratic. */
@Injectable()
export class Overviews {
  constructor(private readonly database: Database) {}

  since(caller: Caller, since: Date): Promise<Overview> {
    const ours = sql`tenant_id = ${caller.tenantId}::uuid`;
    return this.database.read(wholeTenant(caller), async (query) => {
      const tallies = await run<Tally & { day: string | null }>(
        query,
        sql`SELECT day::text, tier, status, sum(count)::int AS count FROM (
            SELECT CASE WHEN first_seen_at >= ${since} THEN (first_seen_at AT TIME ZONE 'UTC')::date END AS day,
              tier, status, count(*)
            FROM memories WHERE ${ours} GROUP BY 1, 2, 3
          ) counted GROUP BY GROUPING SETS ((tier, status), (day, tier, status))
          HAVING day IS NOT NULL OR grouping(day) = 1 ORDER BY 1, 2, 3`,
      );
      const corrections = await run<Overview['corrections'][number]>(
        query,
        sql`SELECT assistant, count(*)::int AS memories, count(*) FILTER (WHERE corrected)::int AS corrected FROM (
            SELECT assistant, bool_or(bool_or(corrects)) OVER (PARTITION BY memory_id) AS corrected FROM (
              SELECT memory_id, CASE WHEN kind = 'said' THEN assistant END AS assistant, kind <> 'said' AS corrects
              FROM statements
              WHERE ${ours} AND (kind IN ('doubt', 'wrong') OR kind = 'said' AND origin <> 'erased' AND said_at >= ${since})
              UNION ALL
              SELECT id, NULL, (
                SELECT bool_or(kind = 'said' AND origin = 'direct') FROM statements s
                WHERE (s.tenant_id, s.owner_id, s.memory_id) = (m.tenant_id, m.owner_id, m.superseded_by)) IS TRUE
              FROM memories m WHERE ${ours} AND status = 'superseded' AND merged_into IS NULL AND last_seen_at >= ${since}
            ) acts GROUP BY memory_id, assistant
          ) judged WHERE assistant IS NOT NULL GROUP BY 1 ORDER BY 3 DESC, 2 DESC, 1 LIMIT ${MOST_ASSISTANTS}`,
      );
      return {
        totals: tallies.flatMap(({ day, ...tally }) => (day ? [] : tally)),
        days: tallies.flatMap(({ day, ...tally }) => (day ? { day, ...tally } : [])),
        corrections,
      };
    });
  }
}
