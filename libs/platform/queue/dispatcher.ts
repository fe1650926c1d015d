import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Clock, SECOND } from '../clock.js';
import { Database, DIRECTORY, wholeTenant } from '../database/index.js';
import { Log, recurringWarning } from '../log.js';
import { Broker } from './broker.js';
import { TASK_LANES, type TaskKind } from './catalogue.js';

/** A tenant has only this many jobs of a kind queued at once, so its backlog never stands in front of another's work. */
const QUEUED_PER_KIND = 4;

/** A job that has not started is offered again only this often, in case the queue has lost it. */
const OFFER_AGAIN_AFTER = 5 * SECOND;

/** A task that is due at `$1`, and that no worker holds. */
export const READY = 'due_at <= $1 AND (leased_until IS NULL OR leased_until < $1)';

/** This runs after every job, so it reads only the head of each range of the index, however long the backlog is. */
const NEXT_TASKS = `
  SELECT id, kind, revision FROM unnest($3::text[]) AS kinds (name), LATERAL (
    SELECT head.* FROM (VALUES (true), (false)) AS ranks (urgency), LATERAL (
      SELECT * FROM tasks WHERE tenant_id = $2 AND kind = kinds.name AND urgent = ranks.urgency AND ${READY}
      ORDER BY due_at, id LIMIT ${QUEUED_PER_KIND}
    ) head ORDER BY urgent DESC, due_at, id LIMIT ${QUEUED_PER_KIND}
  ) task`;

/** Moves due tasks from the database to the queue. */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  private readonly underWay = new Map<string, { again: boolean }>();
  private readonly justQueued = new LRUCache<string, true>({ max: 10_000, ttl: OFFER_AGAIN_AFTER });
  private readonly complain: (error: unknown) => void;
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly clock: Clock,
    log: Log,
  ) {
    this.complain = recurringWarning(log, 'due tasks could not be queued');
  }

  /** Call after a commit that made work due. Nobody waits for it: whatever it misses, the sweep finds. */
  wake(tenantId: string): void {
    const running = this.underWay.get(tenantId);
    if (running) running.again = true;
    else void this.dispatchUntilQuiet(tenantId);
  }

  async sweep(): Promise<void> {
    const tenants = await this.database.read(DIRECTORY, (query) =>
      query<{ id: string }>(`SELECT DISTINCT tenant_id AS id FROM tasks WHERE ${READY}`, [this.clock.now()]),
    );
    for (const { id } of tenants) this.wake(id);
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }

  private async dispatchUntilQuiet(tenantId: string): Promise<void> {
    const state = { again: true };
    this.underWay.set(tenantId, state);
    try {
      while (state.again && !this.stopped) {
        state.again = false;
        await this.dispatch(tenantId);
      }
    } catch (error) {
      if (!this.stopped) this.complain(error);
    } finally {
      this.underWay.delete(tenantId);
    }
  }

  private async dispatch(tenantId: string): Promise<void> {
    const tasks = await this.database.read(wholeTenant({ tenantId }), (query) =>
      query<{ id: string; kind: TaskKind; revision: number }>(NEXT_TASKS, [
        this.clock.now(),
        tenantId,
        Object.keys(TASK_LANES),
      ]),
    );
    for (const { id, kind, revision } of tasks) {
      if (this.stopped) return;
      const jobId = `${id}-${revision}`;
      if (this.justQueued.has(jobId)) continue;
      await this.broker.add(kind, jobId, { tenantId, taskId: id });
      this.justQueued.set(jobId, true);
    }
  }
}
