import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { awaitsVector, Embeddings, Owners, run } from '#libs/memory/index.js';
import { Clock, SECOND } from '#libs/platform/clock.js';
import { Database, type OwnerKey, ownerKey, Prisma } from '#libs/platform/database/index.js';
import { Reader } from '#libs/platform/models/index.js';
import { Heartbeat } from '#libs/platform/monitoring/index.js';
import { type Caller, Metering, type Pause, requireWritableProject, type UserActor } from '#libs/tenancy/index.js';
import { eraseSecrets, findSession } from '../capture/index.js';
import { requestSummary } from '../summarise/index.js';

const { sql } = Prisma;

export type FlushStatus = 'done' | 'pending' | 'failed';

export interface TenantStatus {
  pending: number;
  failed: number;
  oldestPendingSeconds: number;
  /** No worker is taking jobs. */
  degraded: boolean;
  localModel: Reader['state'];
  embeddingModel: string | null;
  languageModel: string | null;
  /** Why work that needs the language model is waiting. */
  paused: Pause | null;
}

/** How far the worker has got, read from the rows themselves. */
@Injectable()
export class Progress {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly embeddings: Embeddings,
    private readonly reader: Reader,
    private readonly metering: Metering,
    private readonly heartbeat: Heartbeat,
    private readonly clock: Clock,
  ) {}

  async flush(
    actor: UserActor,
    sessionId: string,
    { end, waitMs }: { end: boolean; waitMs: number },
  ): Promise<FlushStatus> {
    const deadline = performance.now() + waitMs;
    await this.owners.write(actor, async (held) => {
      requireWritableProject(actor, (await findSession(held.tx, actor, sessionId)).project);
      await held.schedule({ kind: 'extract', subject: sessionId, dueAt: held.now, urgent: waitMs > 0 });
      if (!end) return;
      await requestSummary(held, sessionId);
      await eraseSecrets(held, [sessionId]);
    });
    for (let pause = 10; ; pause = Math.min(pause * 1.5, 250)) {
      const { status, underWay } = await this.sessionStatus(ownerKey(actor), sessionId, end);
      const left = deadline - performance.now();
      if (status !== 'pending' || left <= 0) return status;
      // Work that is put off at the daily cap is not worth waiting for.
      if (!underWay && (await this.paused(actor.tenantId))) return status;
      await sleep(Math.min(pause, left));
    }
  }

  /** A credential bound to a user sees only that user's backlog. */
  async status({ tenantId, userId }: Caller): Promise<TenantStatus> {
    const embeddingModel = this.embeddings.model;
    const space = await this.embeddings.learnSpace(SECOND);
    const [counts] = await this.database.read({ tenantId, ownerId: userId }, (query) =>
      run<{ pending: number; failed: number; oldest: Date | null }>(
        query,
        sql`WITH unfinished AS (
            SELECT id, extraction = 'pending' AS waiting, received_at FROM messages WHERE tenant_id = ${tenantId}::uuid AND extraction <> 'done')
          SELECT
            (SELECT count(*)::int FROM (
              SELECT id FROM unfinished WHERE waiting
              UNION SELECT left(subject, 36)::uuid FROM tasks WHERE tenant_id = ${tenantId}::uuid AND kind IN ('compare', 'sweep')
              UNION SELECT coalesce(memory_id, message_id, summary_id) FROM search_items i
              WHERE ${embeddingModel !== null} AND tenant_id = ${tenantId}::uuid AND ${awaitsVector(space)}
            ) either) AS pending,
            (SELECT count(*)::int FROM unfinished WHERE NOT waiting) AS failed,
            (SELECT min(received_at) FROM unfinished WHERE waiting) AS oldest`,
      ),
    );
    const { pending, failed, oldest } = counts!;
    const age = oldest ? Math.max(0, Math.floor((this.clock.now().getTime() - oldest.getTime()) / SECOND)) : 0;
    const [languageModel, paused] = [this.metering.model, await this.paused(tenantId)];
    const workers = await this.heartbeat.living();
    return {
      pending,
      failed,
      oldestPendingSeconds: age,
      degraded: !workers.count,
      localModel: workers.lackModel ? 'unavailable' : this.reader.state,
      embeddingModel,
      languageModel,
      paused,
    };
  }

  private async paused(tenantId: string): Promise<Pause | null> {
    return this.metering.model ? this.metering.pause(tenantId) : null;
  }

  /** Vectors are waited for only while the model is up: during its download, keywords serve. */
  private async sessionStatus(
    key: OwnerKey,
    sessionId: string,
    end: boolean,
  ): Promise<{ status: FlushStatus; underWay: boolean }> {
    const owned = (alias: string) =>
      sql`${Prisma.raw(alias)}.tenant_id = ${key.tenantId}::uuid AND ${Prisma.raw(alias)}.owner_id = ${key.ownerId}`;
    const inSession = (table: string) =>
      sql`FROM ${Prisma.raw(table)} s WHERE ${owned('s')} AND s.session_id = ${sessionId}`;
    const [state] = await this.database.read(key, (query) =>
      run<{ pending: boolean; failed: boolean; underWay: boolean }>(
        query,
        sql`SELECT EXISTS (SELECT ${inSession('messages')} AND extraction = 'failed') AS failed,
          EXISTS (SELECT FROM tasks t WHERE ${owned('t')} AND subject IN (${sessionId}, '') AND due_at <= ${this.clock.now()}) AS "underWay",
          ${end} AND EXISTS (SELECT FROM tasks t WHERE ${owned('t')} AND kind = 'summarise' AND subject = ${sessionId})
          OR EXISTS (SELECT FROM tasks t WHERE ${owned('t')} AND kind = 'sweep')
          OR ${this.reader.ready} AND EXISTS (
            SELECT FROM tasks t WHERE ${owned('t')} AND kind = 'compare' AND left(subject, 36) IN (SELECT memory_id::text ${inSession('statements')}))
          OR EXISTS (SELECT ${inSession('messages')} AND extraction = 'pending') OR ${this.embeddings.embedder?.ready === true} AND EXISTS (
            SELECT FROM search_items i WHERE ${owned('i')} AND ${awaitsVector(null)} AND (
              i.message_id IN (SELECT id ${inSession('messages')})
              OR i.memory_id IN (SELECT memory_id ${inSession('statements')})
              OR i.summary_id IN (SELECT id ${inSession('summaries')}))
          ) AS pending`,
      ),
    );
    const { pending, failed, underWay } = state!;
    return { status: pending ? 'pending' : failed ? 'failed' : 'done', underWay };
  }
}
