import { Injectable } from '@nestjs/common';
import {
  byId,
  Database,
  type Memory,
  newestFirst,
  ownerKey,
  type Page,
  type PageRequest,
  Prisma,
  TEAM,
  toPage,
  type Transaction,
} from '#libs/platform/database/index.js';
import { notFound } from '#libs/platform/errors.js';
import type { Actor } from '#libs/tenancy/index.js';
import { PARTS, partsOf } from './merged.js';
import { type SourcedMemory, withSources } from './sources.js';
import type { Status } from './standing.js';
import { versionsOf } from './versions.js';

export interface MemoryFilter {
  status: Status | 'all';
  type?: string;
  tier?: string;
  visibility?: 'private' | 'team';
  project?: string;
  sessionId?: string;
  assistant?: string;
  /** Words that must all be in the content, in any case. */
  text?: string;
  since?: Date;
  until?: Date;
}

/** Reads memories. The actor's scope decides whose, and hides a team memory's sources from members. */
@Injectable()
export class Memories {
  constructor(private readonly database: Database) {}

  get(actor: Actor, id: string): Promise<SourcedMemory> {
    return this.database.transaction(
      actor,
      async (tx) => (await withSources(tx, [await findMemory(tx, actor, id)]))[0]!,
    );
  }

  getMany(actor: Actor, ids: string[]): Promise<SourcedMemory[]> {
    return this.database.transaction(actor, async (tx) =>
      withSources(tx, await tx.memory.findMany({ where: { tenantId: actor.tenantId, id: { in: ids } } })),
    );
  }

  partsOf(whole: Memory): Promise<Memory[]> {
    return this.database.transaction(ownerKey(whole), (tx) => partsOf(tx, whole, [whole.id]));
  }

  history(actor: Actor, id: string, page: PageRequest): Promise<Page<SourcedMemory>> {
    return this.database.transaction(actor, async (tx) => {
      const versions = await versionsOf(tx, await findMemory(tx, actor, id));
      const { items, nextCursor } = toPage(
        versions.slice(versions.findIndex((each) => each.id === page.cursor) + 1),
        page,
        byId,
      );
      return { items: await withSources(tx, items), nextCursor };
    });
  }

  list(actor: Actor, filter: MemoryFilter, page: PageRequest): Promise<Page<SourcedMemory>> {
    return this.database.transaction(actor, async (tx) => {
      const ids = await tx.$queryRaw<{ id: string }[]>`
        SELECT m.id FROM memories m WHERE ${Prisma.join(conditions(actor, filter, page), ' AND ')}
        ORDER BY m.id DESC LIMIT ${page.limit + 1}`;
      const { orderBy } = newestFirst(page);
      const rows = await tx.memory.findMany({
        where: { tenantId: actor.tenantId, id: { in: ids.map(byId) } },
        orderBy,
      });
      const { items, nextCursor } = toPage(rows, page, byId);
      return { items: await withSources(tx, items), nextCursor };
    });
  }
}

export async function findMemory(tx: Transaction, { tenantId }: { tenantId: string }, id: string): Promise<Memory> {
  return (await tx.memory.findFirst({ where: { tenantId, id } })) ?? notFound('memory');
}

function conditions(actor: Actor, filter: MemoryFilter, { cursor }: PageRequest): Prisma.Sql[] {
  const { status, type, tier, visibility, project, sessionId, assistant, text, since, until } = filter;
  const { sql } = Prisma;
  // Plain equalities, which Postgres can hash or look up. With `= ANY` it compares every memory with every statement.
  const saidOf = (memory: Prisma.Sql, test: Prisma.Sql) => sql`EXISTS (
    SELECT FROM statements s
    WHERE s.tenant_id = ${memory}.tenant_id AND s.owner_id = ${memory}.owner_id AND s.memory_id = ${memory}.id AND ${test})`;
  const statement = (test: Prisma.Sql) => sql`(${saidOf(sql`m`, test)}
    OR EXISTS (SELECT ${PARTS} AND p.merged_into IS NOT NULL AND ${saidOf(sql`p`, test)} IS TRUE))`;
  return [
    sql`m.tenant_id = ${actor.tenantId}::uuid`,
    actor.ownerId && sql`m.owner_id IN (${actor.ownerId}, ${TEAM}) AND (m.owner_id <> ${TEAM} OR m.status = 'active')`,
    cursor && sql`m.id < ${cursor}::uuid`,
    status !== 'all' && sql`m.status = ${status}`,
    type && sql`m.type = ${type}`,
    tier && sql`m.tier = ${tier}`,
    visibility && sql`(m.owner_id = ${TEAM}) = ${visibility === 'team'}`,
    project && sql`(m.project = ${project} OR m.project IS NULL)`,
    ...(text?.split(/\s+/) ?? []).map((word) => sql`strpos(lower(m.content), lower(${word})) > 0`),
    sessionId && statement(sql`s.session_id = ${sessionId}`),
    assistant && statement(sql`s.assistant = ${assistant}`),
    (since ?? until) && saidBetween(since, until),
  ].filter((each): each is Prisma.Sql => Boolean(each));
}

/** For a memory `m`: it was said, confirmed or approved at some time in the range. */
export function saidBetween(since: Date | undefined, until: Date | undefined): Prisma.Sql {
  return Prisma.sql`EXISTS (
    SELECT FROM unnest(m.asserted_at || m.last_seen_at || ARRAY(SELECT unnest(p.asserted_at) ${PARTS})) said
    WHERE said <@ tstzrange(${since ?? null}::timestamptz, ${until ?? null}::timestamptz, '[]'))`;
}
