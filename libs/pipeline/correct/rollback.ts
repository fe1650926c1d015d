import { Injectable } from '@nestjs/common';
import { type Held, Owners, raiseEpoch } from '#libs/memory/index.js';
import { Database, TEAM, wholeTenant } from '#libs/platform/database/index.js';
import { notFound } from '#libs/platform/errors.js';
import { type Actor, Audit, requireWritableProject } from '#libs/tenancy/index.js';
import { Sessions } from '../capture/index.js';
import { Retirement } from '../reconcile/index.js';
import { reopenTasksClosedBy, summariseAfterSilence } from '../summarise/index.js';
import { type Withdrawn, withdrawProposals, withdrawStatements } from './withdraw.js';

export interface RolledBack extends Withdrawn {
  messages: number;
}

export interface Period {
  assistant: string;
  since: Date;
  until?: Date;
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

      await raiseEpoch(held);
      await tx.session.deleteMany({ where: { ...key, id: sessionId } });
      await tx.givenItem.deleteMany({ where });
      await reopenTasksClosedBy(held, [sessionId]);
      const own = await withdrawStatements(held, { sessionId });
      const proposed = await held.asTeam((team) => withdrawProposals(team, { authorId: key.ownerId, sessionId }));
      return add({ ...own, messages: projects.reduce((sum, each) => sum + each._count, 0) }, proposed);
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
      return [
        ...(await tx.message.groupBy({ by: 'ownerId', where: { ...owned, ...sent } })),
        ...(await tx.statement.groupBy({ by: 'ownerId', where: { ...owned, ...sent } })),
        ...(await tx.workingNote.groupBy({ by: 'ownerId', where: { ...owned, assistant, writtenAt: time } })),
      ];
    });

    let total = NOTHING;
    for (const ownerId of new Set(users.map((each) => each.ownerId))) {
      total = add(total, await this.owners.writeIfPresent({ tenantId, ownerId }, (held) => undo(held, sent)));
    }
    const proposals = { ...sent, authorId: actor.ownerId ?? undefined };
    total = add(
      total,
      await this.owners.writeIfPresent({ tenantId, ownerId: TEAM }, (team) => withdrawProposals(team, proposals)),
    );
    await this.retirement.catchUp(actor);
    return total;
  }
}

async function undo(
  held: Held,
  sent: { assistant: string; receivedAt: { gte: Date; lte?: Date } },
): Promise<RolledBack> {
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
  await tx.workingNote.deleteMany({ where: { ...key, assistant: sent.assistant, writtenAt: sent.receivedAt } });
  return { ...(await withdrawStatements(held, sent)), messages: count };
}
