import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Clock, HOUR, later, MINUTE, SECOND } from '../clock.js';
import { Database, type Task, type Transaction, wholeTenant } from '../database/index.js';
import { Log, withoutText } from '../log.js';
import { ModelFailure } from '../models/model-failure.js';
import { Metrics } from '../monitoring/metrics.js';
import type { JobPayload } from './broker.js';
import type { TaskHandler, TaskKind } from './catalogue.js';
import { Dispatcher } from './dispatcher.js';

/** A dead worker's task is free again this soon. */
const LEASE = 20 * SECOND;

/** A model server that asks for a longer wait gets it, within reason. */
function backOff(attempts: number, error: unknown): number {
  const asked = error instanceof ModelFailure ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(Math.min(2 * SECOND * 3 ** (attempts - 1), 10 * MINUTE), Math.min(asked, HOUR));
}

/** Runs one task under a lease, and records whether it is done, due again or to be retried. */
@Injectable()
export class TaskRunner {
  private readonly running = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly dispatcher: Dispatcher,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  /** In an overloaded process a lease can lapse while its task runs. Starting that task again would add to the load. */
  async run(job: JobPayload, handlers: Record<TaskKind, TaskHandler>): Promise<void> {
    if (this.running.has(job.taskId)) return;
    const task = await this.claim(job);
    if (!task) return;
    const ended = new AbortController();
    this.running.add(task.id);
    this.keepLease(task, ended.signal).catch(() => undefined);
    const { id, kind, tenantId, attempts } = task;
    const end = this.metrics.tasks.startTimer({ kind });
    try {
      await this.finish(task, await handlers[kind as TaskKind].run(task));
      end({ outcome: 'ok' });
    } catch (error) {
      end({ outcome: 'failed' });
      const about = { task: id, kind, tenantId, attempts, error: withoutText(error) };
      this.log.warn(about, 'a task failed and will be retried');
      await this.retry(task, backOff(attempts, error));
    } finally {
      ended.abort();
      this.running.delete(id);
    }
    this.dispatcher.wake(job.tenantId);
  }

  private async claim({ tenantId, taskId }: JobPayload): Promise<Task | undefined> {
    const now = this.clock.now();
    const [task] = await this.inTenant({ tenantId }, (tx) =>
      tx.task.updateManyAndReturn({
        where: { tenantId, id: taskId, dueAt: { lte: now }, OR: [{ leasedUntil: null }, { leasedUntil: { lt: now } }] },
        data: { leasedUntil: later(now, LEASE), attempts: { increment: 1 }, revision: { increment: 1 } },
      }),
    );
    return task;
  }

  /** One renewal at a time, so that they cannot pile up in front of a slow database. It ends by throwing. */
  private async keepLease({ tenantId, id }: Task, signal: AbortSignal): Promise<never> {
    const where = { tenantId, id, leasedUntil: { not: null } };
    for (;;) {
      await sleep(LEASE / 4, undefined, { signal });
      await this.inTenant({ tenantId }, (tx) =>
        tx.task.updateMany({ where, data: { leasedUntil: later(this.clock.now(), LEASE) } }),
      ).catch(() => undefined);
    }
  }

  /**
   * A changed revision means that more work was asked for meanwhile, so the task stays. So do changed attempts: a crash of
   * the database has then undone the claim, and new work may have reached the same revision.
   */
  private async finish({ tenantId, id, revision, attempts }: Task, next: Date | null): Promise<void> {
    await this.inTenant({ tenantId }, async (tx) => {
      if (!next && (await tx.task.deleteMany({ where: { tenantId, id, revision, attempts } })).count) return;
      await tx.$executeRaw`
        UPDATE tasks SET leased_until = NULL, attempts = 0, revision = revision + 1,
          due_at = CASE WHEN revision = ${revision} AND attempts = ${attempts} THEN ${next}::timestamptz
            ELSE least(due_at, ${next}::timestamptz) END
        WHERE tenant_id = ${tenantId}::uuid AND id = ${id}::uuid`;
    });
  }

  private async retry({ tenantId, id }: Task, wait: number): Promise<void> {
    const dueAt = later(this.clock.now(), wait);
    const data = { dueAt, leasedUntil: null, urgent: false, revision: { increment: 1 } };
    await this.inTenant({ tenantId }, (tx) => tx.task.updateMany({ where: { tenantId, id }, data }));
  }

  /** Losing this bookkeeping in a crash only repeats a task, so it does not wait for the disk. */
  private inTenant<T>(tenant: { tenantId: string }, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.database.transaction(wholeTenant(tenant), work, { durable: false });
  }
}
