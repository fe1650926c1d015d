// The hashes of a live session's secrets lie in the session's own row, so a session with none costs no query.
import { Injectable } from '@nestjs/common';
import { HashedSecrets, type SecretHash } from '#libs/language/secrets/index.js';
import { type Held, Owners, SILENCE } from '#libs/memory/index.js';
import { later } from '#libs/platform/clock.js';
import { Prisma, type Session } from '#libs/platform/database/index.js';
import type { RunningTask, TaskHandler } from '#libs/platform/queue/index.js';

type Stored = { until: string; hashes: SecretHash[] };

function liveSecrets({ secrets }: Session, now: Date): Stored | null {
  const stored = secrets as Stored | null;
  return stored && new Date(stored.until) > now ? stored : null;
}

export function secretsOf(session: Session, keys: Buffer[], now: Date): HashedSecrets {
  const name = JSON.stringify([session.tenantId, session.ownerId, session.id]);
  return new HashedSecrets(keys, name, liveSecrets(session, now)?.hashes);
}

/** Call at each write to the session, since that keeps it live. */
export async function keepSecrets(held: Held, session: Session, { hashes }: HashedSecrets): Promise<void> {
  if (!hashes.length) return;
  const until = later(held.now, SILENCE);
  const secrets: Stored = { until: until.toISOString(), hashes };
  await held.tx.session.updateMany({ where: { ...held.key, id: session.id }, data: { secrets } });
  if (!session.secrets) await held.schedule({ kind: 'expireSecrets', subject: session.id, dueAt: until });
}

export async function eraseSecrets({ tx, key }: Held, sessionIds: string[]): Promise<void> {
  const where = { ...key, id: { in: sessionIds }, secrets: { not: Prisma.DbNull } };
  await tx.session.updateMany({ where, data: { secrets: Prisma.DbNull } });
}

/** Erases a session's hashes once it has fallen silent. */
@Injectable()
export class ExpireSecretsTask implements TaskHandler {
  constructor(private readonly owners: Owners) {}

  async run(task: RunningTask): Promise<Date | null> {
    const until = await this.owners.writeIfPresent(task, async (held) => {
      const session = await held.tx.session.findUnique({ where: { pk: { ...held.key, id: task.subject } } });
      const live = session && liveSecrets(session, held.now);
      if (!live) await eraseSecrets(held, [task.subject]);
      return live?.until;
    });
    return until ? new Date(until) : null;
  }
}
