import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Backfill } from '#libs/memory/index.js';
import { Nights } from '#libs/pipeline/maintain/index.js';
import { MINUTE, SECOND } from '#libs/platform/clock.js';
import { Log, withoutText } from '#libs/platform/log.js';
import { Heartbeat } from '#libs/platform/monitoring/index.js';
import { Broker, Dispatcher } from '#libs/platform/queue/index.js';

const AFTER_FAILURE = 5 * SECOND;

/** Timers of the process's own rather than scheduled jobs, because these are what refill an emptied queue. */
@Injectable()
export class Sweeps implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void>[] = [];

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly backfill: Backfill,
    private readonly nights: Nights,
    private readonly broker: Broker,
    private readonly heartbeat: Heartbeat,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // So that a service that has just started never reports that it has no worker.
    await this.heartbeat.beat();
    this.broker.consumeNightly((tenantId) => this.nights.fall(tenantId));
    this.running = [
      this.repeat(SECOND, () => this.dispatcher.sweep()),
      this.repeat(2 * SECOND, () => this.backfill.catchUp()),
      this.repeat(5 * SECOND, () => this.heartbeat.beat()),
      this.repeat(MINUTE, () => this.nights.catchUp()),
    ];
    // A stop does not wait for this one, since it may be waiting for Redis.
    void this.repeat(MINUTE, () => this.nights.schedule());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
    // Failing this, its silence tells.
    await this.heartbeat.leave().catch(() => undefined);
  }

  private async repeat(every: number, sweep: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      let pause = every;
      try {
        await sweep();
      } catch (error) {
        if (!signal.aborted) this.log.warn({ error: withoutText(error) }, 'a sweep failed');
        pause = AFTER_FAILURE;
      }
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }
}
