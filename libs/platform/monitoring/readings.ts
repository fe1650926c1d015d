import { Injectable } from '@nestjs/common';
import { Clock, SECOND } from '../clock.js';
import { Database, DIRECTORY, wholeTenant } from '../database/index.js';
import { READY, TASK_LANES } from '../queue/index.js';
import { Health, PARTS } from './health.js';
import { Metrics } from './metrics.js';

const OLDEST_DUE = `SELECT kind, min(due_at) AS since FROM tasks WHERE ${READY} GROUP BY kind`;
const UNEXTRACTED = `
  SELECT extraction AS state, count(*)::int, min(received_at) AS since FROM messages
  WHERE tenant_id = $1 AND extraction <> 'done' GROUP BY extraction`;

interface Unextracted {
  state: 'pending' | 'failed';
  count: number;
  since: Date;
}

/** Sets the gauges from the database, so that any process reports the backlog, also when every worker is dead. */
@Injectable()
export class Readings {
  private underWay: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly health: Health,
    private readonly metrics: Metrics,
    private readonly clock: Clock,
  ) {}

  /** Scrapes that overlap share one reading. */
  take(): Promise<void> {
    return (this.underWay ??= this.read().finally(() => (this.underWay = undefined)));
  }

  private async read(): Promise<void> {
    const { up, workers, messages, oldestMessage, oldestTask } = this.metrics;
    const health = await this.health.check();
    for (const part of PARTS) up.set({ part }, Number(!health.down.includes(part)));
    if (health.workers !== null) {
      workers.set(health.workers);
      await this.readTasks();
      return this.readMessages();
    }
    // What cannot be read is left out, since an old figure or a zero would say that all is well.
    for (const gauge of [messages, oldestTask]) gauge.reset();
    for (const gauge of [workers, oldestMessage]) gauge.remove();
  }

  private async readTasks(): Promise<void> {
    const due = await this.database.read(DIRECTORY, (query) =>
      query<{ kind: string; since: Date }>(OLDEST_DUE, [this.clock.now()]),
    );
    for (const kind of Object.keys(TASK_LANES))
      this.metrics.oldestTask.set({ kind }, this.age(due.find((each) => each.kind === kind)?.since));
  }

  /** Tenant by tenant, since no query sees the messages of two. */
  private async readMessages(): Promise<void> {
    const tenants = await this.database.read(DIRECTORY, (query) =>
      query<{ tenantId: string }>('SELECT id AS "tenantId" FROM tenants WHERE NOT suspended'),
    );
    const totals = { pending: 0, failed: 0 };
    let oldest = 0;
    for (const tenant of tenants) {
      const rows = await this.database.read(wholeTenant(tenant), (query) =>
        query<Unextracted>(UNEXTRACTED, [tenant.tenantId]),
      );
      for (const { state, count, since } of rows) {
        totals[state] += count;
        if (state === 'pending') oldest = Math.max(oldest, this.age(since));
      }
    }
    for (const [state, count] of Object.entries(totals)) this.metrics.messages.set({ state }, count);
    this.metrics.oldestMessage.set(oldest);
  }

  private age(since: Date | undefined): number {
    return since ? Math.max(0, (this.clock.now().getTime() - since.getTime()) / SECOND) : 0;
  }
}
