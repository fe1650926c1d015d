import { Injectable } from '@nestjs/common';
import { type Held, Owners } from '#libs/memory/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { Audit, type UserActor } from '#libs/tenancy/index.js';
import { erasedThrough } from './last-arrival.js';
import { disownProposals } from './withdraw.js';

export type Erased = Record<
  'sessions' | 'messages' | 'summaries' | 'memories' | 'statements' | 'proposals' | 'keys',
  number
>;

@Injectable()
export class Erasure {
  constructor(
    private readonly owners: Owners,
    private readonly audit: Audit,
  ) {}

  /**
   * One transaction, so that no reader finds half a user. All that the user has cascades from their row in `owners`,
   * and a job that is under way finds that row gone, or back with another epoch.
   */
  eraseUser(actor: UserActor): Promise<Erased> {
    requireRightToErase(actor);
    return this.owners.write(actor, async (held) => {
      const { tx, key: where } = held;
      const { tenantId, ownerId: userId } = where;
      const own = {
        sessions: await tx.session.count({ where }),
        messages: await tx.message.count({ where }),
        summaries: await tx.summary.count({ where }),
        memories: await tx.memory.count({ where }),
        statements: await tx.statement.count({ where }),
      };
      await held.recordErasure({ kind: 'user', details: { through: await erasedThrough(held) } });
      const proposals = await removeUser(held);
      const keys = await held.asTenant(async () => {
        await this.audit.recordIn(tx, actor, { action: 'user.erase', userId });
        return (await tx.apiKey.deleteMany({ where: { tenantId, userId } })).count;
      });
      return { ...own, proposals, keys };
    });
  }
}

/** Returns how many of the user's proposals went too. */
export async function removeUser(held: Held): Promise<number> {
  await held.tx.owner.deleteMany({ where: held.key });
  return (await held.asTeam((team) => disownProposals(team, held.key.ownerId))).memories;
}

function requireRightToErase({ role, userId, projects }: UserActor): void {
  if (role !== 'admin' && userId === null)
    throw new KinmemError('forbidden', "Erasing a user needs an admin key, or that user's own key or token.");
  if (projects) throw new KinmemError('forbidden', 'A credential that is limited to projects cannot erase a user.');
}
