import { setTimeout as sleep } from 'node:timers/promises';
import { createPostgresBackend, type JobSchedulerJson, type PostgresConnectionOptions, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { z } from 'zod';
import { SECOND } from '../clock.js';
import { type Log, recurringWarning } from '../log.js';
import { type Lane, LANE_CONCURRENCY, TASK_LANES, type TaskKind } from './catalogue.js';

const payload = z.object({ tenantId: z.uuid(), taskId: z.uuid() });
export type JobPayload = z.infer<typeof payload>;

/** The queue of the tenants' job schedulers. Its jobs only ask for a run, which is then a task like any other. */
const NIGHTLY = 'nightly';
const nightlyPayload = payload.pick({ tenantId: true });

const CLEAN_UP = { removeOnComplete: true, removeOnFail: true };

/**
 * In an outage a producer fails at once, since the sweep makes up for it, and a consumer waits. Either drops a connection
 * that has gone silent. A consumer's waits for a job last ten seconds at most.
 */
const REDIS_OPTIONS = {
  producer: { enableOfflineQueue: false, socketTimeout: 5 * SECOND },
  consumer: { maxRetriesPerRequest: null, socketTimeout: 15 * SECOND },
};
const ANSWER_WITHIN = 2 * SECOND;
const RETRY_AFTER = 2 * SECOND;

type QueueName = Lane | typeof NIGHTLY;
type Consumer = Pick<Worker, 'waitUntilReady' | 'run' | 'pause' | 'close'>;

export type BrokerConnection = { redisUrl: string; prefix: string } | { postgres: PostgresConnectionOptions };

/** BullMQ, on Redis or on Postgres. */
export class Broker {
  private readonly queues = new Map<QueueName, Queue>();
  private readonly workers = new Set<Consumer>();
  private readonly running = new Set<Promise<void>>();
  private readonly clients: Redis[] = [];
  private readonly complain: (error: unknown) => void;
  private producer: Redis | undefined;
  private question: Promise<boolean> | undefined;
  private closed = false;

  constructor(
    private readonly connection: BrokerConnection,
    log: Log,
  ) {
    this.complain = recurringWarning(log, 'the queue cannot be reached; work waits in the database');
  }

  /** Whether the queue answers just now. Callers share a question that is still open, so none pile up in an outage. */
  async reachable(): Promise<boolean> {
    this.question ??= this.queue(NIGHTLY)
      .isPaused()
      .then(
        () => true,
        () => false,
      )
      .finally(() => (this.question = undefined));
    return Promise.race([this.question, sleep(ANSWER_WITHIN, false, { ref: false })]);
  }

  /**
   * A job whose id is already queued is dropped. They go one by one, because on Postgres `addBulk` creates two temporary
   * tables a call, which costs more than a small task's own work.
   */
  async add(kind: TaskKind, jobId: string, data: JobPayload): Promise<void> {
    await this.queue(TASK_LANES[kind]).add(kind, data, { jobId, ...CLEAN_UP });
  }

  consume(lane: Lane, handle: (job: JobPayload) => Promise<void>): void {
    this.work(lane, LANE_CONCURRENCY[lane], (data) => handle(payload.parse(data)));
  }

  /** Leaves one job scheduler for each tenant in `zones`, at that hour of its day, and none for any other. */
  async scheduleNightly(hour: number, zones: Map<string, string>): Promise<void> {
    const queue = this.queue(NIGHTLY);
    const pattern = `0 ${hour} * * *`;
    const scheduled = await this.nightlySchedules();
    for (const tenantId of scheduled.keys()) if (!zones.has(tenantId)) await queue.removeJobScheduler(tenantId);
    for (const [tenantId, tz] of zones) {
      const current = scheduled.get(tenantId);
      if (current?.tz === tz && current.pattern === pattern) continue;
      await queue.upsertJobScheduler(tenantId, { pattern, tz }, { name: NIGHTLY, data: { tenantId }, opts: CLEAN_UP });
    }
  }

  /** By tenant. */
  async nightlySchedules(): Promise<Map<string, JobSchedulerJson>> {
    return new Map((await this.queue(NIGHTLY).getJobSchedulers()).map((each) => [each.key, each]));
  }

  consumeNightly(handle: (tenantId: string) => Promise<void>): void {
    this.work(NIGHTLY, 1, (data) => handle(nightlyPayload.parse(data).tenantId));
  }

  /** Waits for running jobs. BullMQ's own way to do that also waits for the queue, for ever if it is down. */
  async stopConsuming(): Promise<void> {
    const workers = [...this.workers];
    this.workers.clear();
    await Promise.all(workers.map((worker) => worker.pause(true)));
    while (this.running.size) await Promise.allSettled(this.running);
    const force = !(await this.reachable());
    await Promise.all(workers.map((worker) => worker.close(force)));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
    for (const client of this.clients) client.disconnect();
  }

  private work(name: QueueName, concurrency: number, handle: (data: unknown) => Promise<void>): void {
    const process = (job: { data: unknown }) => {
      const run = handle(job.data).finally(() => this.running.delete(run));
      this.running.add(run);
      return run;
    };
    const [via, options] = [this.connection, { concurrency, runRetryDelay: RETRY_AFTER, autorun: false }];
    if ('postgres' in via) {
      const onPostgres = { ...options, connection: via.postgres };
      this.runOnceReady(() => new Worker(name, process, onPostgres, createPostgresBackend).on('error', this.complain));
    } else {
      const onRedis = { ...options, prefix: via.prefix, connection: this.redis(via.redisUrl, 'consumer') };
      this.runOnceReady(() => new Worker(name, process, onRedis).on('error', this.complain));
    }
  }

  /** A running worker whose first connection failed would meet that failure for ever, in a loop that never yields. */
  private runOnceReady(create: () => Consumer): void {
    const worker = create();
    this.workers.add(worker);
    const replace = async (error: unknown) => {
      this.complain(error);
      await worker.close(true);
      await sleep(RETRY_AFTER, undefined, { ref: false });
      if (this.workers.delete(worker)) this.runOnceReady(create);
    };
    worker
      .waitUntilReady()
      .then(() => worker.run(), replace)
      .catch(this.complain);
  }

  private queue(name: QueueName): Queue {
    if (this.closed) throw new Error('The queue has been closed');
    return this.queues.get(name) ?? this.open(name);
  }

  private open(name: QueueName): Queue {
    const via = this.connection;
    const queue = (
      'postgres' in via
        ? new Queue(name, { connection: via.postgres }, createPostgresBackend)
        : new Queue(name, { prefix: via.prefix, connection: (this.producer ??= this.redis(via.redisUrl, 'producer')) })
    ) as Queue;
    this.queues.set(name, queue.on('error', this.complain));
    // BullMQ remembers a failed first connection for good, so the next use gets a new queue.
    queue.waitUntilReady().catch(() => {
      this.queues.delete(name);
      queue.close().catch(this.complain);
    });
    return queue;
  }

  private redis(url: string, side: keyof typeof REDIS_OPTIONS): Redis {
    const client = new Redis(url, REDIS_OPTIONS[side]).on('error', this.complain);
    this.clients.push(client);
    return client;
  }
}
