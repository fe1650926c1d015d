import { Injectable } from '@nestjs/common';
import { Owners } from '#libs/memory/index.js';
import { Database, type Transaction, wholeTenant } from '#libs/platform/database/index.js';
import { type ErasureEntry, hashOfId } from '#libs/platform/erasures/index.js';
import { Audit, operatorOf, Tenants } from '#libs/tenancy/index.js';
import { Retirement } from '../reconcile/index.js';
import { eraseFromOwner } from './erase-from-owner.js';
import { undoneEntries } from './undone.js';

/**
 * Repeats erasures in a restored database. Each commits together with its entry, so a crash repeats none twice, and
 * processes that start together wait for each other.
 */
@Injectable()
export class ErasureReplay {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly tenants: Tenants,
    private readonly retirement: Retirement,
    private readonly audit: Audit,
  ) {}

  async replay(entries: ErasureEntry[]): Promise<void> {
    const undone = undoneEntries(entries);
    for (const tenantId of new Set(entries.map((entry) => entry.tenantId))) {
      const ownerIds = await this.ownersByHash(tenantId);
      for (const entry of entries.filter((each) => each.tenantId === tenantId)) {
        const ownerId = undone.has(entry.id) ? undefined : ownerIds.get(entry.ownerHash ?? '');
        const replayed = ownerId !== undefined && (await this.replayForOwner(entry, ownerId));
        if (!replayed) await this.replayForTenant(entry, ownerId);
      }
      await this.retirement.catchUp({ tenantId });
    }
  }

  private async ownersByHash(tenantId: string): Promise<Map<string, string>> {
    const rows = await this.database.read(wholeTenant({ tenantId }), (query) =>
      query<{ id: string }>(
        `SELECT owner_id AS id FROM owners WHERE tenant_id = $1
         UNION SELECT user_id FROM api_keys WHERE tenant_id = $1 AND user_id IS NOT NULL`,
        [tenantId],
      ),
    );
    return new Map(rows.map(({ id }) => [hashOfId(tenantId, id), id]));
  }

  /** Returns undefined if the owner has no records. */
  private replayForOwner(entry: ErasureEntry, ownerId: string): Promise<true | undefined> {
    return this.owners.writeIfPresent({ tenantId: entry.tenantId, ownerId }, async (held) => {
      if (await claim(held.tx, entry)) {
        await eraseFromOwner(held, entry);
        await held.asTenant(() => this.eraseFromTenant(held.tx, entry, ownerId));
      }
      return true as const;
    });
  }

  /** An entry that finds nothing to erase is stored too, so that the database's own record stays whole. */
  private replayForTenant(entry: ErasureEntry, ownerId: string | undefined): Promise<void> {
    return this.database.transaction(wholeTenant(entry), async (tx) => {
      const exists = (await claim(tx, entry)) && (await tx.tenant.count({ where: { id: entry.tenantId } }));
      if (exists) await this.eraseFromTenant(tx, entry, ownerId);
    });
  }

  private async eraseFromTenant(tx: Transaction, entry: ErasureEntry, userId: string | undefined): Promise<void> {
    const { tenantId } = entry;
    const operator = operatorOf(tenantId);
    if (entry.kind === 'tenant') await this.tenants.deleteIn(tx, tenantId);
    if (entry.kind === 'key' || entry.kind === 'webhook') {
      const where = { tenantId, id: entry.details.id };
      const { count } = await (entry.kind === 'key'
        ? tx.apiKey.deleteMany({ where })
        : tx.webhook.deleteMany({ where }));
      const action = entry.kind === 'key' ? 'key.revoke' : 'webhook.delete';
      if (count) await this.audit.recordIn(tx, operator, { action, target: where.id });
    }
    if (entry.kind === 'user' && userId !== undefined) {
      await tx.apiKey.deleteMany({ where: { tenantId, userId, createdAt: { lte: entry.details.through } } });
      await this.audit.recordIn(tx, operator, { action: 'user.erase', userId });
    }
  }
}

/** False if another process has repeated it. While one is still at it, this waits. */
async function claim(tx: Transaction, entry: ErasureEntry): Promise<boolean> {
  return (await tx.erasure.createMany({ data: entry, skipDuplicates: true })).count > 0;
}
