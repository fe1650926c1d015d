import { PrismaPg } from '@prisma/adapter-pg';
import { Pool, type PoolClient, type QueryResultRow } from 'pg';
import { MINUTE, SECOND } from '../clock.js';
import { type Prisma, PrismaClient } from './generated/client.js';
import { type Access, bindingSql } from './scope.js';

export type Transaction = Prisma.TransactionClient;

export type Query = <Row extends QueryResultRow>(sql: string, values?: unknown[]) => Promise<Row[]>;

const LOOK_UP_CONNECTIONS = 6;
/** Statements past this many go unnamed, so that connections cannot fill with plans. */
const MOST_PREPARED = 200;

/**
 * Planning under the policies takes longer than these statements run, so each is planned once for a connection. That
 * plan may date from when the tables were empty, so it is held to the indexes, and to their order.
 */
const LOOK_UP_PLANS = localSettings({
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_sort: 'off',
  enable_incremental_sort: 'off',
  jit: 'off',
  max_parallel_workers_per_gather: '0',
  work_mem: '16MB',
});
const NOT_DURABLE = localSettings({ synchronous_commit: 'off' });

/** The only way to the tables, so no query runs without a scope. */
export class Database {
  private readonly prisma: PrismaClient;
  private readonly lookUps: Pool;
  private readonly statementNames = new Map<string, string>();
  private readonly scopes = new WeakMap<Transaction, Access>();
  private readonly followUps = new WeakMap<Transaction, (() => Promise<void>)[]>();

  constructor(
    private readonly pool: Pool,
    private readonly role: string | null,
  ) {
    this.prisma = new PrismaClient({
      adapter: new PrismaPg(pool),
      transactionOptions: { maxWait: 30 * SECOND, timeout: 5 * MINUTE },
    });
    // A pool of their own, so that look-ups never queue behind writers who wait for a lock.
    this.lookUps = new Pool({
      ...pool.options,
      password: pool.options.password,
      max: LOOK_UP_CONNECTIONS,
      pipeline: true,
    });
    this.lookUps.on('error', (error, client) => pool.emit('error', error, client));
  }

  /**
   * Make no model or network call inside, and open no second transaction: the embedded database runs one at a time.
   * One that is not `durable` does not wait for the disk, so a crash of the database may undo it.
   */
  async transaction<T>(access: Access, work: (tx: Transaction) => Promise<T>, { durable = true } = {}): Promise<T> {
    const followUps: (() => Promise<void>)[] = [];
    const result = await this.prisma.$transaction(async (tx) => {
      this.followUps.set(tx, followUps);
      await this.bind(tx, access, durable ? '' : NOT_DURABLE);
      return work(tx);
    });
    for (const followUp of followUps) await followUp();
    return result;
  }

  /** Runs only if the transaction commits, and before its caller goes on. */
  afterCommit(tx: Transaction, followUp: () => Promise<void>): void {
    this.followUps.get(tx)!.push(followUp);
  }

  /** Runs one step of a transaction under another scope, such as the team's side of a proposal. */
  async within<T>(tx: Transaction, access: Access, work: () => Promise<T>): Promise<T> {
    const outer = this.scopes.get(tx)!;
    await this.bind(tx, access);
    const result = await work();
    await this.bind(tx, outer);
    return result;
  }

  /** Plain SQL on one snapshot. */
  async read<T>(access: Access, work: (query: Query) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${bindingSql(access, this.role)}`);
      return await work(async (sql, values) => (await client.query(sql, values)).rows);
    } finally {
      await client.query('ROLLBACK').then(
        () => client.release(),
        (error: Error) => client.release(error),
      );
    }
  }

  /**
   * Like `read`, for the statements that run before every model call. They are prepared, and those that `work` starts
   * together share a round trip. Beginning and ending cost none.
   */
  async lookUp<T>(access: Access, work: (query: Query) => Promise<T>): Promise<T> {
    const client = await this.lookUps.connect();
    gatherWrites(client);
    const bound = client.query(
      `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${bindingSql(access, this.role)}${LOOK_UP_PLANS}`,
    );
    let open = true;
    const query: Query = async (text, values) => {
      // When one branch of `work` fails the others run on, and by then the connection may serve another scope.
      if (!open) throw new Error('The look-up has ended');
      gatherWrites(client);
      const [, result] = await Promise.all([bound, client.query({ name: this.nameOf(text), text, values })]);
      return result.rows;
    };
    try {
      return (await Promise.all([bound, work(query)]))[1];
    } finally {
      open = false;
      void client.query('ROLLBACK').then(
        () => client.release(),
        (error: Error) => client.release(error),
      );
    }
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await Promise.all([this.pool.end(), this.lookUps.end()]);
  }

  private nameOf(text: string): string | undefined {
    const names = this.statementNames;
    if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `look_up_${names.size}`);
    return names.get(text);
  }

  private async bind(tx: Transaction, access: Access, settings = ''): Promise<void> {
    await tx.$executeRawUnsafe(bindingSql(access, this.role) + settings);
    this.scopes.set(tx, access);
  }
}

/** More columns for the statement that binds a transaction. */
function localSettings(settings: Record<string, string>): string {
  return Object.entries(settings)
    .map(([name, value]) => `, set_config('${name}', '${value}', true)`)
    .join('');
}

/** Statements that start in one turn of the event loop leave in one write. */
function gatherWrites({ connection: { stream } }: PoolClient): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}
