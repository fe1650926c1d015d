import { Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { Clock, later } from '#libs/platform/clock.js';
import { Database, ownerKey, type Rejudging, type Transaction, wholeTenant } from '#libs/platform/database/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';
import { Extractor, firstTurns, loadBatch, modelWait, type StoredBatch } from '../extract/index.js';
import { statementsOf, storeVerdicts } from './store-verdicts.js';

/** A batch that still fails is left as it was first judged, and the run goes on. */
const MOST_ATTEMPTS = 5;

/** Takes a tenant's run one batch further, so that it can stop anywhere and never holds up other work for long. */
@Injectable()
export class RejudgeTask implements TaskHandler {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly extractor: Extractor,
    private readonly clock: Clock,
  ) {}

  async run({ tenantId, attempts }: RunningTask): Promise<Date | null> {
    const run = await this.database.transaction(wholeTenant({ tenantId }), (tx) =>
      tx.rejudging.findFirst({ where: { tenantId, finishedAt: null }, orderBy: { ownerId: 'asc' } }),
    );
    if (!run) return null;
    try {
      await this.step(run, attempts > MOST_ATTEMPTS);
      return this.clock.now();
    } catch (error) {
      const wait = modelWait(error);
      if (wait) return later(this.clock.now(), wait);
      throw error;
    }
  }

  private async step(run: Rejudging, skip: boolean): Promise<void> {
    const key = ownerKey(run);
    const where = { ...key, id: run.id, sessionId: run.sessionId, position: run.position, finishedAt: null };
    const waiting = await this.database.transaction(key, (tx) => nextBatch(tx, run));
    if (!waiting) {
      const data = { finishedAt: this.clock.now(), unkept: [] };
      await this.database.transaction(key, (tx) => tx.rejudging.updateMany({ where, data }));
      return;
    }

    const batch = firstTurns(waiting, this.extractor.capacity(waiting.turns));
    const { sessionId, position, assistant } = batch.messages.at(-1)!;
    const made = await this.database.transaction(key, (tx) => statementsOf({ tx, key }, batch));
    const team = batch.messages.some((message) => message.team);
    const ignoring = new Set(made.map(({ memoryId }) => memoryId));
    const asker = { ...key, assistant, settings: batch.settings, team, ignoring };
    const outcome = skip ? null : await this.extractor.extract(asker, batch);
    await this.owners.writeIfPresent(key, async (held) => {
      // After a deletion the batch is read again. A run that was stopped, or taken further by another worker, is left.
      if (held.epoch !== batch.epoch || !(await held.tx.rejudging.count({ where }))) return;
      const found = outcome && {
        ...(await storeVerdicts(held, run, batch, outcome)),
        judged: run.judged + batch.messages.length,
      };
      await held.tx.rejudging.updateMany({ where, data: { ...found, sessionId, position } });
    });
  }
}

async function nextBatch(tx: Transaction, run: Rejudging): Promise<StoredBatch | null> {
  const key = ownerKey(run);
  const judged = { extraction: 'done', receivedAt: { lte: run.requestedAt } };
  const rest = await loadBatch(tx, key, { ...judged, sessionId: run.sessionId, position: { gt: run.position } });
  if (rest) return rest;
  const where = { ...key, ...judged, sessionId: { gt: run.sessionId } };
  const next = await tx.message.findFirst({ where, orderBy: { sessionId: 'asc' }, select: { sessionId: true } });
  return next && loadBatch(tx, key, { ...judged, sessionId: next.sessionId });
}
