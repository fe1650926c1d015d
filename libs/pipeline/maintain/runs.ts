import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import {
  Database,
  type MaintenanceRun,
  newestPage,
  newId,
  type Page,
  type PageRequest,
  TEAM,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { notFound } from '#libs/platform/errors.js';

interface OfTenant {
  tenantId: string;
}

/** Asks the worker for maintenance, and reads the record of it. */
@Injectable()
export class MaintenanceRuns {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
  ) {}

  /** Returns the run once it has finished, or as it stands after `waitMs`. */
  async runNow({ tenantId }: OfTenant, waitMs: number): Promise<MaintenanceRun> {
    const deadline = performance.now() + waitMs;
    const where = { tenantId, id: await this.request({ tenantId }, null) };
    for (let pause = 10; ; pause = Math.min(pause * 1.5, 500)) {
      const run = await this.database.transaction(wholeTenant(where), (tx) => tx.maintenanceRun.findFirst({ where }));
      const left = deadline - performance.now();
      if (!run || run.finishedAt || left <= 0) return run ?? notFound('tenant');
      await sleep(Math.min(pause, left));
    }
  }

  /** A night has one run, however often it is asked for. */
  request({ tenantId }: OfTenant, night: string | null): Promise<string> {
    return this.owners.write({ tenantId, ownerId: TEAM }, async (held) => {
      const { tx, now } = held;
      const data = { tenantId, id: newId(), night, requestedAt: now };
      const { count } = await held.asTenant(() => tx.maintenanceRun.createMany({ data, skipDuplicates: true }));
      if (count) await held.schedule({ kind: 'maintain', dueAt: now, urgent: night === null });
      return data.id;
    });
  }

  list({ tenantId }: OfTenant, page: PageRequest): Promise<Page<MaintenanceRun>> {
    return this.database.transaction(wholeTenant({ tenantId }), (tx) =>
      newestPage(page, { tenantId }, (search) => tx.maintenanceRun.findMany(search)),
    );
  }
}
