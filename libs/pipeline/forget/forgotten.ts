import { Injectable } from '@nestjs/common';
import { type Held, Owners } from '#libs/memory/index.js';
import { Clock, later } from '#libs/platform/clock.js';
import {
  byId,
  Database,
  newestPage,
  ownerKey,
  type Page,
  type PageRequest,
  type Removal,
} from '#libs/platform/database/index.js';
import { KinmemError, notFound } from '#libs/platform/errors.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';
import type { Actor } from '#libs/tenancy/index.js';
import { eraseForgotten, recordErasureOf, recordsOf, restoreTexts, targetOf } from '../correct/index.js';
import { UNDO_PERIOD } from './forget.js';
import { restoreRecords } from './restore.js';

const MOST_PASSAGES = 20;

export interface Forgetting {
  id: string;
  userId: string;
  /** The session in which it was asked for. */
  sessionId: string;
  memories: string[];
  /** The first of the words that were taken out of messages. */
  passages: string[];
  forgottenAt: Date;
  erasedAt: Date;
}

/** What was forgotten on request and can still be undone. As a task, it erases one whose time is up. */
@Injectable()
export class Forgotten implements TaskHandler {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly clock: Clock,
  ) {}

  list(actor: Actor, page: PageRequest): Promise<Page<Forgetting>> {
    const undoable = this.undoable(actor);
    return this.database.transaction(actor, async (tx) => {
      const { items, nextCursor } = await newestPage(page, undoable, (search) => tx.removal.findMany(search));
      const pieces = await tx.removedPiece.findMany({
        where: { tenantId: actor.tenantId, removalId: { in: items.map(byId) }, messageId: { not: null } },
        orderBy: [{ messageId: 'asc' }, { start: 'asc' }],
      });
      const passagesOf = ({ id }: Removal) =>
        pieces.filter(({ removalId }) => removalId === id).map(({ text }) => text);
      const shown = items.map((removal) => ({
        id: removal.id,
        userId: removal.ownerId,
        sessionId: targetOf(removal).request!.sessionId,
        memories: recordsOf(removal).memories.map(({ content }) => content),
        passages: passagesOf(removal).slice(0, MOST_PASSAGES),
        forgottenAt: removal.createdAt,
        erasedAt: later(removal.createdAt, UNDO_PERIOD),
      }));
      return { items: shown, nextCursor };
    });
  }

  undo(actor: Actor, id: string): Promise<void> {
    return this.change(actor, id, async (held, removal) => {
      await undoForgetting(held, removal);
      await held.recordErasure({ kind: 'undo', details: { forgetting: id } });
    });
  }

  erase(actor: Actor, id: string): Promise<void> {
    return this.change(actor, id, async (held) => {
      await eraseForgotten(held, id);
      await recordErasureOf(held, id);
    });
  }

  async run(task: RunningTask): Promise<null> {
    await this.owners.writeIfPresent(ownerKey(task), (held) => eraseForgotten(held, task.subject));
    return null;
  }

  private async change(actor: Actor, id: string, work: (held: Held, removal: Removal) => Promise<void>): Promise<void> {
    const where = { ...this.undoable(actor), id };
    const seen = await this.database.transaction(actor, (tx) => tx.removal.findFirst({ where }));
    await this.owners.writeIfPresent(seen ?? notFound('forgetting'), async (held) =>
      work(held, (await held.tx.removal.findFirst({ where })) ?? notFound('forgetting')),
    );
  }

  private undoable({ tenantId, ownerId, projects }: Actor) {
    if (projects)
      throw new KinmemError(
        'forbidden',
        'What was forgotten spans projects, so a credential that is limited to some cannot reach it.',
      );
    const createdAt = { gt: later(this.clock.now(), -UNDO_PERIOD) };
    return { tenantId, ownerId: ownerId ?? undefined, state: 'forgotten', createdAt };
  }
}

export async function undoForgetting(held: Held, removal: Removal): Promise<void> {
  const { id } = removal;
  const { tx, key } = held;
  await restoreTexts(held, id);
  await restoreRecords(held, recordsOf(removal), removal.createdAt);
  const data = { state: 'undone', target: {}, records: {}, sessionIds: [] };
  await tx.removal.updateMany({ where: { ...key, id }, data });
  await tx.task.deleteMany({ where: { ...key, kind: { in: ['sweep', 'erase'] }, subject: { startsWith: id } } });
}
