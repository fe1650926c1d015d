import { Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { Database, type Message, newestPage, type Page, type PageRequest } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Actor } from '#libs/tenancy/index.js';

export type Failure = Pick<
  Message,
  'id' | 'ownerId' | 'sessionId' | 'externalId' | 'assistant' | 'failure' | 'receivedAt'
>;

/** Messages whose extraction was given up. They are kept, and can be put through again. */
@Injectable()
export class Failures {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
  ) {}

  list(actor: Actor, page: PageRequest): Promise<Page<Failure>> {
    return this.database.transaction(actor, (tx) =>
      newestPage(page, failedOf(actor), (search) => tx.message.findMany({ ...search, omit: { content: true } })),
    );
  }

  /** Queues all of the actor's failed messages, or one session's. It does not wait for them. */
  async replay(actor: Actor, sessionId?: string): Promise<{ messages: number; sessions: number }> {
    if (sessionId !== undefined && actor.ownerId === null)
      throw new KinmemError('invalid_request', 'user_id: required with session_id');
    const failed = { ...failedOf(actor), sessionId, ...(actor.projects && { project: { in: actor.projects } }) };
    const sessions = await this.database.transaction(actor, (tx) =>
      tx.message.groupBy({ by: ['ownerId', 'sessionId'], where: failed }),
    );
    let messages = 0;
    for (const session of sessions) {
      await this.owners.writeIfPresent({ tenantId: actor.tenantId, ownerId: session.ownerId }, async (held) => {
        const data = { extraction: 'pending', failure: null };
        messages += (await held.tx.message.updateMany({ where: { ...failed, ...session }, data })).count;
        await held.schedule({ kind: 'extract', subject: session.sessionId, dueAt: held.now });
      });
    }
    return { messages, sessions: sessions.length };
  }
}

function failedOf({ tenantId, ownerId }: Actor) {
  return { tenantId, ownerId: ownerId ?? undefined, extraction: 'failed' };
}
