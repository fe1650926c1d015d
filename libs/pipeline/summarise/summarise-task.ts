import { Injectable } from '@nestjs/common';
import { digest, finishedTasks, type Remark, remarksIn } from '#libs/understanding/index.js';
import { Owners, SILENCE } from '#libs/memory/index.js';
import { Clock, later, SECOND } from '#libs/platform/clock.js';
import { byId, Database, type OwnerKey, ownerKey } from '#libs/platform/database/index.js';
import { Reader } from '#libs/platform/models/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';
import { loadSettings, Metering, ModelPaused, PAUSE_LENGTH, redactionRules } from '#libs/tenancy/index.js';
import { firstPage, readSummary, summaryRequest } from './model-summary.js';
import { storeSummary, type Written } from './store-summary.js';
import { loadUnsummarised, type Unsummarised } from './unsummarised.js';

/** After these, the summary is extractive, and says so. */
const MODEL_ATTEMPTS = 3;
const READER_WAIT = 10 * SECOND;

@Injectable()
export class SummariseTask implements TaskHandler {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly reader: Reader,
    private readonly metering: Metering,
    private readonly clock: Clock,
  ) {}

  async run(task: RunningTask): Promise<Date | null> {
    const key = ownerKey(task);
    const read = await this.database.transaction(key, (tx) => loadUnsummarised(tx, key, task.subject));
    if (!read) return null;
    if (read === 'extracting') return later(this.clock.now(), SILENCE);
    // A language model can do without it, unless that has failed too often.
    const isOptional = this.metering.model !== null && task.attempts <= MODEL_ATTEMPTS;
    if (!(await this.reader.readyWithin(READER_WAIT)) && !isOptional) return later(this.clock.now(), READER_WAIT);
    try {
      const written = await this.write(key, read, task.attempts);
      if (!written.summary && !written.closes.length) return null;
      const stored = await this.owners.writeIfPresent(key, (held) => storeSummary(held, read, written));
      const more = written.summary !== null && (read.more || written.through !== read.turns.at(-1));
      return stored === false || more ? this.clock.now() : null;
    } catch (error) {
      if (error instanceof ModelPaused) return later(this.clock.now(), PAUSE_LENGTH);
      throw error;
    }
  }

  /** The local model goes first, and spares the language model a session with nothing in it. */
  private async write(key: OwnerKey, read: Unsummarised, attempt: number): Promise<Written> {
    const remarks = this.reader.ready ? await remarksIn(this.reader, read.turns) : null;
    const extractive = fromRemarks(read, remarks ?? []);
    const { model } = this.metering;
    if (!model || (remarks && !extractive.summary) || attempt > MODEL_ATTEMPTS) return extractive;

    const page = firstPage(read);
    const through = page.turns.at(-1)!;
    const settings = await this.database.transaction(key, (tx) => loadSettings(tx, key.tenantId));
    const answer = await this.metering.ask({ ...key, assistant: through.assistant }, summaryRequest(page, attempt));
    const { summary, closes } = readSummary(answer, page, redactionRules(settings));
    // Only a stored summary marks how far a session has been read, so a long one cannot go without.
    if (!summary && (page.more || read.previous)) return extractive;
    return { summary, closes, through, writtenBy: model };
  }
}

function fromRemarks({ previous, turns, openTasks }: Unsummarised, remarks: Remark[]): Written {
  const summary = digest(previous, remarks);
  const closes = finishedTasks(openTasks, remarks, summary).map(byId);
  return { summary, closes, through: turns.at(-1)!, writtenBy: 'rules' };
}
