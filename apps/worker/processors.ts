import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Backfill } from '#libs/memory/index.js';
import { ExpireSecretsTask } from '#libs/pipeline/capture/index.js';
import { Sweep } from '#libs/pipeline/correct/index.js';
import { ExtractTask } from '#libs/pipeline/extract/index.js';
import { Forgotten } from '#libs/pipeline/forget/index.js';
import { MaintainTask } from '#libs/pipeline/maintain/index.js';
import { LateComparison, Retirement } from '#libs/pipeline/reconcile/index.js';
import { RejudgeTask } from '#libs/pipeline/rejudge/index.js';
import { RemindTask } from '#libs/pipeline/remind/index.js';
import { SummariseTask } from '#libs/pipeline/summarise/index.js';
import {
  Broker,
  type Lane,
  LANE_CONCURRENCY,
  type TaskHandler,
  type TaskKind,
  TaskRunner,
} from '#libs/platform/queue/index.js';
import { DeliverTask } from '#libs/webhooks/index.js';

@Injectable()
export class Processors implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly handlers: Record<TaskKind, TaskHandler>;

  constructor(
    private readonly broker: Broker,
    private readonly runner: TaskRunner,
    extract: ExtractTask,
    summarise: SummariseTask,
    compare: LateComparison,
    sweep: Sweep,
    erase: Forgotten,
    embed: Backfill,
    retire: Retirement,
    remind: RemindTask,
    expireSecrets: ExpireSecretsTask,
    deliver: DeliverTask,
    maintain: MaintainTask,
    rejudge: RejudgeTask,
  ) {
    this.handlers = {
      extract,
      summarise,
      compare,
      sweep,
      erase,
      embed,
      retire,
      remind,
      expireSecrets,
      deliver,
      maintain,
      rejudge,
    };
  }

  onApplicationBootstrap(): void {
    for (const lane of Object.keys(LANE_CONCURRENCY) as Lane[])
      this.broker.consume(lane, (job) => this.runner.run(job, this.handlers));
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.broker.stopConsuming();
  }
}
