import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/platform/clock.js';
import {
  byId,
  Database,
  DIRECTORY,
  newestPage,
  newId,
  type Page,
  type PageRequest,
  TEAM,
  type Tenant,
  type Transaction,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { ErasureRecord } from '#libs/platform/erasures/index.js';
import { notFound } from '#libs/platform/errors.js';
import { AddressPolicy } from '#libs/platform/outbound/index.js';
import { Audit, operatorOf } from './audit.js';
import type { Caller, Limits } from './caller.js';
import { Keys } from './keys.js';
import { loadSettings, type Settings, type SettingsChanges } from './settings.js';
import { mergeSignIn, requireSafeKeyAddress } from './sign-in/settings.js';

type TenantChanges = Partial<Limits & { name: string; suspended: boolean }>;

/** Such as `suspended=true,requests_per_minute=600`. */
const describe = (changes: TenantChanges) =>
  Object.entries(changes)
    .map(([name, value]) => `${name.replace(/[A-Z]/g, '_$&').toLowerCase()}=${value}`)
    .join();

@Injectable()
export class Tenants {
  constructor(
    private readonly database: Database,
    private readonly keys: Keys,
    private readonly audit: Audit,
    private readonly addresses: AddressPolicy,
    private readonly erasures: ErasureRecord,
    private readonly clock: Clock,
  ) {}

  create(request: Partial<Limits> & { name: string }): Promise<Tenant & { adminKey: string }> {
    const operator = operatorOf(newId());
    return this.database.transaction(wholeTenant(operator), async (tx) => {
      const tenant = await tx.tenant.create({
        data: { id: operator.tenantId, ...request, createdAt: this.clock.now() },
      });
      await this.audit.recordIn(tx, operator, { action: 'tenant.create' });
      const { secret } = await this.keys.createIn(tx, operator, { name: 'admin', role: 'admin' });
      return { ...tenant, adminKey: secret };
    });
  }

  list(page: PageRequest): Promise<Page<Tenant>> {
    return this.database.transaction(DIRECTORY, (tx) => newestPage(page, {}, (search) => tx.tenant.findMany(search)));
  }

  async ids(): Promise<string[]> {
    return (await this.database.transaction(DIRECTORY, (tx) => tx.tenant.findMany({ select: { id: true } }))).map(byId);
  }

  async get(id: string): Promise<Tenant> {
    return (
      (await this.database.transaction(DIRECTORY, (tx) => tx.tenant.findUnique({ where: { id } }))) ??
      notFound('tenant')
    );
  }

  update(id: string, changes: TenantChanges): Promise<Tenant> {
    return this.database.transaction(wholeTenant({ tenantId: id }), async (tx) => {
      if (!(await tx.tenant.count({ where: { id } }))) notFound('tenant');
      const tenant = await tx.tenant.update({ where: { id }, data: changes });
      await this.audit.recordIn(tx, operatorOf(id), { action: 'tenant.update', target: describe(changes) });
      return tenant;
    });
  }

  delete(id: string): Promise<void> {
    const scope = wholeTenant({ tenantId: id });
    return this.database.transaction(scope, async (tx) => {
      await this.deleteIn(tx, id);
      await this.erasures.add(tx, scope, { kind: 'tenant', details: {} });
    });
  }

  /** Every table cascades from the tenant's row. */
  async deleteIn(tx: Transaction, id: string): Promise<void> {
    // Waits for running writers first, which would otherwise deadlock with the cascade.
    await tx.$executeRaw`SELECT FROM owners WHERE tenant_id = ${id}::uuid ORDER BY owner_id = ${TEAM} FOR UPDATE`;
    if (!(await tx.$executeRaw`SELECT FROM tenants WHERE id = ${id}::uuid FOR UPDATE`)) notFound('tenant');
    await this.audit.recordIn(tx, operatorOf(id), { action: 'tenant.delete' });
    await tx.tenant.deleteMany({ where: { id } });
  }

  changeSettings(caller: Caller, changes: SettingsChanges): Promise<Settings> {
    if (changes.sign_in?.jwks_url) requireSafeKeyAddress(changes.sign_in.jwks_url, this.addresses);
    return this.database.transaction(wholeTenant(caller), async (tx) => {
      await tx.$executeRaw`SELECT FROM tenants WHERE id = ${caller.tenantId}::uuid FOR NO KEY UPDATE`;
      const stored = await loadSettings(tx, caller.tenantId);
      const merged = { ...changes, sign_in: changes.sign_in && mergeSignIn(stored.sign_in, changes.sign_in) };
      await tx.$executeRaw`
        UPDATE tenants SET settings = settings || ${JSON.stringify(merged)}::jsonb WHERE id = ${caller.tenantId}::uuid`;
      await this.audit.recordIn(tx, caller, { action: 'settings.update', target: Object.keys(changes).join() });
      return loadSettings(tx, caller.tenantId);
    });
  }
}
