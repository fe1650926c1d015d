import { Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { Clock, later } from '#libs/platform/clock.js';
import { byId, Database, type OwnerKey, ownerKey } from '#libs/platform/database/index.js';
import { ModelFailure } from '#libs/platform/models/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';
import { Metering, PAUSE_LENGTH } from '#libs/tenancy/index.js';
import { publish } from '#libs/webhooks/index.js';
import { summariseAfterSilence } from '../summarise/index.js';
import { findDrift, storeDrift } from './drift.js';
import { Extractor } from './extractor.js';
import { modelWait } from './model-wait.js';
import { storeExtraction } from './store-extraction.js';
import { firstTurns, loadBatch, type StoredBatch } from './batch.js';

const MOST_ATTEMPTS = 5;

const stillWaiting = (key: OwnerKey, batch: StoredBatch) => ({
  ...key,
  id: { in: batch.messages.map(byId) },
  extraction: 'pending',
});

@Injectable()
export class ExtractTask implements TaskHandler {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly extractor: Extractor,
    private readonly metering: Metering,
    private readonly clock: Clock,
  ) {}

  async run(task: RunningTask): Promise<Date | null> {
    const key = ownerKey(task);
    // Asked first, so that a long backlog costs little while it waits.
    if (this.metering.model && (await this.metering.pause(key.tenantId))) return later(this.clock.now(), PAUSE_LENGTH);
    const waiting = await this.database.transaction(key, (tx) =>
      loadBatch(tx, key, { sessionId: task.subject, extraction: 'pending' }),
    );
    if (!waiting) return null;

    // Once an answer has been cut off, each attempt takes half the turns and allows twice the answer.
    const room = waiting.messages[0]!.failure === 'truncated' ? 2 ** (task.attempts - 1) : 1;
    const batch = firstTurns(waiting, Math.ceil(this.extractor.capacity(waiting.turns) / room));
    if (task.attempts > MOST_ATTEMPTS) return this.giveUp(key, batch, 'interrupted');
    try {
      const stored = await this.extract(key, batch, room);
      return stored && !batch.more ? null : this.clock.now();
    } catch (error) {
      const wait = modelWait(error);
      if (wait) return later(this.clock.now(), wait);
      const failure = error instanceof ModelFailure ? error.reason : 'internal';
      if (task.attempts >= MOST_ATTEMPTS) return this.giveUp(key, batch, failure);
      if (failure === 'truncated') {
        const where = stillWaiting(key, batch);
        await this.owners.writeIfPresent(key, ({ tx }) => tx.message.updateMany({ where, data: { failure } }));
      }
      throw error;
    }
  }

  private async extract(key: OwnerKey, batch: StoredBatch, room: number): Promise<boolean | undefined> {
    const { sessionId, assistant, receivedAt } = batch.messages.at(-1)!;
    const asker = { ...key, assistant, settings: batch.settings, team: batch.messages.some(({ team }) => team) };
    const outcome = await this.extractor.extract(asker, batch, room);
    const drift = batch.more ? null : await findDrift(this.database, { ...key, sessionId }, batch, outcome);
    return this.owners.writeIfPresent(key, async (held) => {
      if (!(await storeExtraction(held, batch, outcome))) return false;
      if (batch.more) return true;
      await storeDrift(held, sessionId, batch.project, drift);
      await summariseAfterSilence(held, sessionId, receivedAt);
      return true;
    });
  }

  /** The batch shows as failed until it is replayed, and the session's later messages go ahead. */
  private async giveUp(key: OwnerKey, batch: StoredBatch, failure: string): Promise<Date> {
    const { sessionId, receivedAt } = batch.messages.at(-1)!;
    await this.owners.writeIfPresent(key, async (held) => {
      const data = { extraction: 'failed', failure };
      const { count } = await held.tx.message.updateMany({ where: stillWaiting(key, batch), data });
      if (!count) return;
      await publish(held, { type: 'extraction.failed', data: { session_id: sessionId, failure } });
      await summariseAfterSilence(held, sessionId, receivedAt);
    });
    return this.clock.now();
  }
}
