import { Injectable } from '@nestjs/common';
import { type Held, Owners, raiseEpoch } from '#libs/memory/index.js';
import { Database, TEAM, wholeTenant } from '#libs/platform/database/index.js';
import { hashOfId } from '#libs/platform/erasures/index.js';
import { notFound } from '#libs/platform/errors.js';
import { type Actor, Audit, requireWritableProject } from '#libs/tenancy/index.js';
import { eraseSecrets, Sessions } from '../capture/index.js';
import { Retirement } from '../reconcile/index.js';
import { reopenTasksClosedBy, summariseAfterSilence } from '../summarise/index.js';
import { editedCopies } from './edited-copies.js';
import { erasedThrough } from './last-arrival.js';
import { eraseForgottenFrom } from './removals.js';
import { type Withdrawn, withdrawProposals, withdrawStatements } from './withdraw.js';

export interface RolledBack extends Withdrawn {
  messages: number;
}

export interface Period {
  assistant: string;
  since: Date;
  until?: Date;
}

export interface Sent {
  assistant?: string;
  sessionId?: string;
  receivedAt: { gte?: Date; lte?: Date };
}

const NOTHING: RolledBack = { messages: 0, statements: 0, memories: 0 };

const add = (a: RolledBack, b: Partial<RolledBack> = {}): RolledBack => ({
  messages: a.messages + (b.messages ?? 0),
  statements: a.statements + (b.statements ?? 0),
  memories: a.memories + (b.memories ?? 0),
});

@Injectable()
export class Rollback {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly sessions: Sessions,
    private readonly retirement: Retirement,
    private readonly audit: Audit,
  ) {}

  async session(actor: Actor, sessionId: string): Promise<RolledBack> {
    const session = await this.sessions.get(actor, sessionId);
    const counts = await this.owners.writeIfPresent(session, async (held) => {
      const { tx, key } = held;
      const where = { ...key, sessionId };
      const projects = await tx.message.groupBy({ by: 'project', where, _count: true });
      for (const { project } of [session, ...projects]) requireWritableProject(actor, project);
      for (const { project } of (await editedCopies(held, { sessionId })).copies)
        if (project !== null) requireWritableProject(actor, project);

      const details = { session: hashOfId(key.tenantId, sessionId), through: await erasedThrough(held, sessionId) };
      await held.recordErasure({ kind: 'session', details });
      const messages = projects.reduce((sum, each) => sum + each._count, 0);
      return add(await removeSession(held, sessionId), { messages });
    });
    await this.retirement.catchUp(actor);
    return counts ?? notFound('session');
  }

  /** Undoes what one assistant sent in a period, by arrival time, one owner at a time. It can be repeated. */
  async assistant(actor: Actor, { assistant, since, until }: Period): Promise<RolledBack> {
    const { tenantId } = actor;
    await this.audit.record(actor, { action: 'assistant.rollback', userId: actor.ownerId, target: assistant });
    const time = { gte: since, lte: until };
    const sent = { assistant, receivedAt: time };
    const users = await this.database.transaction(wholeTenant(actor), async (tx) => {
      const owned = { tenantId, ownerId: actor.ownerId ?? { not: TEAM } };
      // All that the assistant sent for a user may be held for an undo.
      const OR = ['statements', 'notes'].map((rows) => ({
        records: { path: [rows], array_contains: [{ assistant }] },
      }));
      return [
        ...(await tx.removal.groupBy({ by: 'ownerId', where: { ...owned, OR } })),
        ...(await tx.message.groupBy({ by: 'ownerId', where: { ...owned, ...sent } })),
        ...(await tx.statement.groupBy({ by: 'ownerId', where: { ...owned, ...sent } })),
        ...(await tx.workingNote.groupBy({ by: 'ownerId', where: { ...owned, assistant, writtenAt: time } })),
      ];
    });

    const record = async (held: Held, author?: string) => {
      const reach = await erasedThrough(held);
      const through = until && until < new Date(reach) ? until.toISOString() : reach;
      const details = { assistant: hashOfId(tenantId, assistant), author, since: since.toISOString(), through };
      await held.recordErasure({ kind: 'assistant', details });
    };

    let total = NOTHING;
    for (const ownerId of new Set(users.map((each) => each.ownerId))) {
      const undone = await this.owners.writeIfPresent({ tenantId, ownerId }, async (held) => {
        await record(held);
        return undoSent(held, sent);
      });
      total = add(total, undone);
    }
    const proposals = { ...sent, authorId: actor.ownerId ?? undefined };
    total = add(
      total,
      await this.owners.writeIfPresent({ tenantId, ownerId: TEAM }, async (team) => {
        await record(team, proposals.authorId && hashOfId(tenantId, proposals.authorId));
        return withdrawProposals(team, proposals);
      }),
    );
    await this.retirement.catchUp(actor);
    return total;
  }
}

export async function removeSession(held: Held, sessionId: string): Promise<RolledBack> {
  const { tx, key } = held;
  await raiseEpoch(held);
  await tx.session.deleteMany({ where: { ...key, id: sessionId } });
  await tx.givenItem.deleteMany({ where: { ...key, sessionId } });
  await reopenTasksClosedBy(held, [sessionId]);
  await eraseForgottenFrom(held, [sessionId]);
  const { edits } = await editedCopies(held, { sessionId });
  const own = await withdrawStatements(held, { OR: [{ sessionId }, edits] });
  const proposed = await held.asTeam((team) => withdrawProposals(team, { authorId: key.ownerId, sessionId }));
  return add({ ...own, messages: 0 }, proposed);
}

export async function undoSent(held: Held, sent: Sent): Promise<RolledBack> {
  const { tx, key } = held;
  await raiseEpoch(held);
  const sessions = (await tx.message.groupBy({ by: 'sessionId', where: { ...key, ...sent } })).map(
    (each) => each.sessionId,
  );
  const { count } = await tx.message.deleteMany({ where: { ...key, ...sent } });
  await tx.summary.deleteMany({ where: { ...key, sessionId: { in: sessions } } });
  // Other turns may be left in these sessions, and still need a summary.
  for (const { id, updatedAt } of await tx.session.findMany({ where: { ...key, id: { in: sessions } } }))
    await summariseAfterSilence(held, id, updatedAt);
  await reopenTasksClosedBy(held, sessions);
  await eraseForgottenFrom(held, sessions, sent);
  const { receivedAt: writtenAt, ...from } = sent;
  const notes = { ...key, ...from, writtenAt };
  const noted = await tx.workingNote.groupBy({ by: 'sessionId', where: notes });
  await tx.workingNote.deleteMany({ where: notes });
  await eraseSecrets(held, [...sessions, ...noted.map((each) => each.sessionId)]);
  const { edits } = await editedCopies(held, sent);
  return { ...(await withdrawStatements(held, { OR: [sent, edits] })), messages: count };
}
