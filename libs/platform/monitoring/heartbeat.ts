import { Injectable } from '@nestjs/common';
import { Clock, later, SECOND } from '../clock.js';
import { Database, DIRECTORY, newId, type Transaction } from '../database/index.js';
import { Reader } from '../models/index.js';
import { Broker } from '../queue/index.js';

/** A worker that has been silent for so long counts as dead. */
const SILENCE = 30 * SECOND;

/** Workers say in the database that they can take jobs, so that any process can tell when none does. */
@Injectable()
export class Heartbeat {
  private readonly id = newId();

  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly reader: Reader,
    private readonly clock: Clock,
  ) {}

  async beat(): Promise<void> {
    if (!(await this.broker.reachable())) return;
    const seenAt = this.clock.now();
    const record = (tx: Transaction) => tx.$executeRaw`
      WITH forgotten AS (
        DELETE FROM workers WHERE id IN (
          SELECT id FROM workers WHERE id <> ${this.id}::uuid AND seen_at < ${later(seenAt, -SILENCE)} FOR UPDATE SKIP LOCKED))
      INSERT INTO workers VALUES (${this.id}::uuid, ${seenAt}, ${this.reader.state === 'unavailable'})
      ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, lacks_model = excluded.lacks_model`;
    await this.database.transaction(DIRECTORY, record, { durable: false });
  }

  async leave(): Promise<void> {
    await this.database.transaction(DIRECTORY, (tx) => tx.worker.deleteMany({ where: { id: this.id } }));
  }

  /** How many workers can take jobs, and whether all of them lack the extraction model. */
  async living(): Promise<{ count: number; lackModel: boolean }> {
    const since = later(this.clock.now(), -SILENCE);
    const alive = await this.database.read(DIRECTORY, (query) =>
      query<{ lacks_model: boolean }>('SELECT lacks_model FROM workers WHERE seen_at >= $1', [since]),
    );
    return { count: alive.length, lackModel: alive.length > 0 && alive.every((worker) => worker.lacks_model) };
  }
}
