import { Injectable } from '@nestjs/common';
import { Embeddings, type Held, Owners } from '#libs/memory/index.js';
import { Clock, SECOND } from '#libs/platform/clock.js';
import { byId, Database, type OwnerKey, TEAM } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { type Caller, redactionRules } from '#libs/tenancy/index.js';
import { requireNotFarAhead } from '../capture/index.js';
import { type Comparison, Comparisons, type Reconciling } from '../reconcile/index.js';
import { type Batch, inBatches, type WholeMemory } from './batches.js';
import { placeMemories, Placements, wordingOf } from './place-memories.js';
import type { Added, Line } from './records.js';
import { resumeWork } from './resume-work.js';
import { safeStatement } from './safe-records.js';
import { storeConversations } from './store-conversations.js';
import { type Links, storeMemories } from './store-memories.js';

const EMBEDDING_WAIT = 10 * SECOND;

/** The owner whose lines are being read. */
interface Arrival extends Links {
  key: OwnerKey;
  hadMemories: boolean;
  gainedMessages: boolean;
}

/** Stores a batch at a time, and reads on only then. Records keep their ids, so a repeat skips what is there. */
@Injectable()
export class Imports {
  constructor(
    private readonly owners: Owners,
    private readonly embeddings: Embeddings,
    private readonly comparisons: Comparisons,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async import(caller: Caller, lines: AsyncIterable<Line>): Promise<Added> {
    const total = { sessions: 0, messages: 0, summaries: 0, memories: 0, statements: 0, reviews: 0, reminders: 0 };
    const team = new Placements();
    let arrival: Arrival | undefined;
    try {
      for await (const batch of inBatches(this.saidByNow(lines))) {
        if (arrival?.key.ownerId !== batch.ownerId) {
          await this.finish(arrival);
          arrival = await this.begin({ tenantId: caller.tenantId, ownerId: batch.ownerId }, team);
        }
        const added = await this.store(caller, arrival, batch);
        for (const kind of Object.keys(added) as (keyof Added)[]) total[kind] += added[kind]!;
      }
    } catch (error) {
      if (!(error instanceof KinmemError) || !Object.values(total).some(Boolean)) throw error;
      throw new KinmemError(error.code, `${error.message} (some earlier lines are stored; a repeat skips them)`);
    }
    await this.finish(arrival);
    return total;
  }

  /** A statement from the future would outrank every correction. */
  private async *saidByNow(lines: AsyncIterable<Line>): AsyncGenerator<Line> {
    for await (const line of lines) {
      if ('saidAt' in line.value)
        requireNotFarAhead(`line ${line.number}: said_at`, line.value.saidAt, this.clock.now());
      yield line;
    }
  }

  private async begin(key: OwnerKey, team: Placements): Promise<Arrival> {
    const memory = await this.owners.write(key, ({ tx }) => tx.memory.findFirst({ where: key, select: { id: true } }));
    const own = key.ownerId === TEAM ? team : new Placements();
    return { key, own, team, hadMemories: memory !== null, gainedMessages: false };
  }

  private async store({ settings }: Caller, arrival: Arrival, batch: Batch): Promise<Partial<Added>> {
    const rules = redactionRules(settings);
    const families = batch.families.map((family) =>
      family.map((memory) => ({ ...memory, statements: memory.statements.map((each) => safeStatement(each, rules)) })),
    );
    // Vectors help to find what a memory repeats. With nothing to repeat, the worker makes them later.
    const wordings = arrival.hadMemories ? families.flat().map((memory) => wordingOf(memory).content) : [];
    const embedded = wordings.length ? await this.embeddings.tryEmbed(wordings, 'document', EMBEDDING_WAIT) : null;
    const comparisons = await this.compare(arrival, arrival.hadMemories ? families.flat() : [], { settings, embedded });
    arrival.gainedMessages ||= batch.messages.length > 0;

    const added = await this.owners.writeIfPresent(arrival.key, async (held) => {
      await adoptTimezone(held, batch);
      const conversations = await storeConversations(held, batch, rules);
      if (!families.length) return conversations;
      const placed = await placeMemories(held, families, arrival, comparisons);
      return { ...conversations, ...(await storeMemories(held, placed, arrival, embedded)) };
    });
    if (!added) throw new KinmemError('conflict', 'A user was erased while their records were being imported.');
    return added;
  }

  /** By a memory's id. Only what is new is compared, and only with what the owner had: the export says how its own stand. */
  private async compare(
    { key, own }: Arrival,
    memories: WholeMemory[],
    using: Reconciling,
  ): Promise<Map<string, Comparison>> {
    if (!memories.length) return new Map();
    const ids = memories.map(({ value }) => value.id);
    const where = { ...key, id: { in: ids } };
    const present = (
      await this.database.transaction(key, (tx) => tx.memory.findMany({ where, select: { id: true } }))
    ).map(byId);
    const fresh = memories.filter(({ value }) => !present.includes(value.id));
    const sentences = fresh.map((memory) => ({
      reading: wordingOf(memory),
      project: memory.value.project,
      saidAt: memory.statements.at(-1)!.saidAt,
    }));
    const comparisons = await this.comparisons.compare(key, sentences, {
      ...using,
      counts: ({ id }) => !own.has(id) && !ids.includes(id),
    });
    return new Map(fresh.map(({ value }, index) => [value.id, comparisons[index]!]));
  }

  private async finish(arrival: Arrival | undefined): Promise<void> {
    if (!arrival?.gainedMessages) return;
    let after: string | undefined = '';
    while (after !== undefined) {
      const from: string = after;
      after = await this.owners.writeIfPresent(arrival.key, (held) => resumeWork(held, from));
    }
  }
}

async function adoptTimezone({ tx, key, timezone }: Held, { user }: Batch): Promise<void> {
  if (!timezone && user?.timezone) await tx.owner.updateMany({ where: key, data: { timezone: user.timezone } });
}
