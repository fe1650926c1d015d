import { Injectable } from '@nestjs/common';
import { Memories, Owners, type SourcedMemory } from '#libs/memory/index.js';
import { Clock } from '#libs/platform/clock.js';
import {
  byId,
  Database,
  newId,
  type Page,
  type PageRequest,
  type Rejudging,
  TEAM,
  toPage,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Actor } from '#libs/tenancy/index.js';

export interface RejudgingState extends Pick<
  Rejudging,
  'preview' | 'messages' | 'judged' | 'withdrawn' | 'added' | 'requestedAt' | 'finishedAt'
> {
  /** Null for every user. */
  userId: string | null;
  dormant: number;
}

/** Starts, stops and reports a tenant's run of judging its stored conversations again. Only the latest is on record. */
@Injectable()
export class Rejudgings {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly memories: Memories,
    private readonly clock: Clock,
  ) {}

  async start(actor: Actor, preview: boolean): Promise<RejudgingState> {
    const { tenantId, ownerId } = actor;
    await this.owners.write({ tenantId, ownerId: TEAM }, async (held) => {
      const { tx, now } = held;
      await held.asTenant(async () => {
        if (await tx.rejudging.count({ where: { tenantId, finishedAt: null } }))
          throw new KinmemError(
            'conflict',
            'Conversations are being judged again already. Wait for that run, or stop it.',
          );
        await tx.rejudging.deleteMany({ where: { tenantId } });
        const where = { tenantId, ownerId: ownerId ?? undefined, extraction: 'done', receivedAt: { lte: now } };
        const users = await tx.message.groupBy({ by: 'ownerId', where, _count: true });
        // The team has no messages. Its row stands for a run over every user, also where there is none yet.
        const rows = ownerId ? users : [...users, { ownerId: TEAM, _count: 0 }];
        if (!rows.length) throw new KinmemError('not_found', 'user_id: this user has no stored conversation.');
        const run = { tenantId, id: newId(), preview, requestedAt: now };
        await tx.rejudging.createMany({
          data: rows.map((row) => ({ ...run, ownerId: row.ownerId, messages: row._count })),
        });
      });
      await held.schedule({ kind: 'rejudge', dueAt: now });
    });
    return (await this.latest(actor))!;
  }

  /** What it has done so far stands. */
  async stop({ tenantId }: Actor): Promise<void> {
    await this.database.transaction(wholeTenant({ tenantId }), (tx) =>
      tx.rejudging.updateMany({ where: { tenantId, finishedAt: null }, data: { finishedAt: this.clock.now() } }),
    );
  }

  async latest({ tenantId }: Actor): Promise<RejudgingState | null> {
    const rows = await this.database.transaction(wholeTenant({ tenantId }), (tx) =>
      tx.rejudging.findMany({ where: { tenantId }, orderBy: { finishedAt: { sort: 'desc', nulls: 'first' } } }),
    );
    const [last] = rows;
    if (!last) return null;
    const total = (count: (row: Rejudging) => number) => rows.reduce((sum, row) => sum + count(row), 0);
    return {
      preview: last.preview,
      userId: rows.some(({ ownerId }) => ownerId === TEAM) ? null : last.ownerId,
      messages: total((row) => row.messages),
      judged: total((row) => row.judged),
      dormant: total((row) => row.dormant.length),
      withdrawn: total((row) => row.withdrawn),
      added: total((row) => row.added),
      requestedAt: last.requestedAt,
      finishedAt: last.finishedAt,
    };
  }

  /** The memories that the run has put to rest, or as a preview would. Newest first. */
  async dormant(actor: Actor, page: PageRequest): Promise<Page<SourcedMemory>> {
    const { tenantId } = actor;
    const found = await this.database.transaction(
      wholeTenant(actor),
      (tx) => tx.$queryRaw<{ id: string }[]>`
        SELECT m.id FROM rejudgings r
        JOIN memories m ON m.tenant_id = r.tenant_id AND m.owner_id = r.owner_id AND m.id = ANY (r.dormant)
        WHERE r.tenant_id = ${tenantId}::uuid AND coalesce(m.id < ${page.cursor ?? null}::uuid, true)
        ORDER BY m.id DESC LIMIT ${page.limit + 1}`,
    );
    const { items, nextCursor } = toPage(found, page, byId);
    const memories = await this.memories.getMany(actor, items.map(byId));
    return { items: memories.sort((a, b) => (a.id < b.id ? 1 : -1)), nextCursor };
  }
}
