import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, later, MINUTE, SECOND } from '../clock.js';
import { byId, type Database, DIRECTORY, newId, type Scope, type Transaction } from '../database/index.js';
import { type Log, recurringWarning } from '../log.js';
import { entrySchema, type Erased, hashOfId } from './entry.js';
import { RecordFile } from './record-file.js';

const COPY_EVERY = 10 * SECOND;
/** Longer than a transaction may take, and than the clocks of two hosts differ. */
const COMMITTED_WITHIN = 10 * MINUTE;
const ENTRIES_AT_ONCE = 1000;

/**
 * Keeps the ids of what is erased, so that a restore can erase it again. An entry commits with its erasure, and is then
 * copied to a file. Each process also copies what the others have erased, so that any one disk holds all of it.
 */
export class ErasureRecord {
  private readonly file: RecordFile;
  private readonly complain: (error: unknown) => void;
  private readonly stopping = new AbortController();
  private lastWrite: Promise<void> = Promise.resolve();
  private copiedAt: Date | undefined;

  constructor(
    readonly path: string,
    private readonly database: Database,
    private readonly clock: Clock,
    log: Log,
  ) {
    this.file = new RecordFile(path);
    this.complain = recurringWarning(log, `the record of erasures could not be copied to ${path}`);
  }

  /** Call in the erasure's own transaction, which then returns only once the entry is in the file as well. */
  async add(tx: Transaction, { tenantId, ownerId }: Scope, erased: Erased): Promise<void> {
    const ownerHash = ownerId === null ? null : hashOfId(tenantId, ownerId);
    // An entry that could not be read back would stop every later start.
    const entry = entrySchema.parse({ id: newId(), tenantId, at: this.clock.now(), ownerHash, ...erased });
    await tx.erasure.createMany({ data: entry });
    this.database.afterCommit(tx, () => this.inTurn(() => this.file.add([entry])));
  }

  /** Brings the file up to date, and keeps it so. That also makes up for a crash just after a commit. */
  async start(): Promise<void> {
    await this.inTurn(() => this.copyMissing());
    void this.repeat();
  }

  /** It does not wait for a round under way, which may be waiting for a database that is down. */
  async close(): Promise<void> {
    this.stopping.abort();
  }

  private async repeat(): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(COPY_EVERY, true, { signal, ref: false }).catch(() => false))
      await this.inTurn(() => this.copyMissing());
  }

  private async copyMissing(): Promise<void> {
    const now = this.clock.now();
    if (await this.file.wasLost()) this.copiedAt = undefined;
    await this.file.add([]);
    const where = { at: { gte: this.copiedAt && later(this.copiedAt, -COMMITTED_WITHIN) } };
    const recent = await this.database.transaction(DIRECTORY, (tx) =>
      tx.erasure.findMany({ where, select: { id: true } }),
    );
    const missing = recent.map(byId).filter((id) => !this.file.has(id));
    while (missing.length) {
      const id = { in: missing.splice(0, ENTRIES_AT_ONCE) };
      const rows = await this.database.transaction(DIRECTORY, (tx) => tx.erasure.findMany({ where: { id } }));
      await this.file.add(rows.map((row) => entrySchema.parse(row)));
    }
    this.copiedAt = now;
  }

  /** A failure is only logged: the erasure stands, and the next round copies its entry. */
  private inTurn(write: () => Promise<void>): Promise<void> {
    return (this.lastWrite = this.lastWrite.then(write).catch(this.complain));
  }
}
