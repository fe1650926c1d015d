import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/platform/clock.js';
import {
  type ApiKey,
  Database,
  newestPage,
  newId,
  type Page,
  type PageRequest,
  type Transaction,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { ErasureRecord } from '#libs/platform/erasures/index.js';
import { KinmemError, notFound } from '#libs/platform/errors.js';
import { Audit, type Auditee } from './audit.js';
import type { Role } from './caller.js';
import { hashKey, newKeySecret } from './key-secret.js';

interface KeyRequest {
  name: string;
  role: Role;
  team?: boolean;
  userId?: string | null;
  projects?: string[] | null;
  expiresAt?: Date | null;
}

export type NewKey = ApiKey & { secret: string };

@Injectable()
export class Keys {
  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
    private readonly erasures: ErasureRecord,
    private readonly clock: Clock,
  ) {}

  create(by: Auditee, request: KeyRequest): Promise<NewKey> {
    return this.database.transaction(wholeTenant(by), async (tx) => {
      if (!(await tx.tenant.count({ where: { id: by.tenantId } }))) notFound('tenant');
      return this.createIn(tx, by, request);
    });
  }

  async createIn(tx: Transaction, by: Auditee, request: KeyRequest): Promise<NewKey> {
    const { name, role, userId, projects, expiresAt } = request;
    const now = this.clock.now();
    if (role === 'admin' && (userId || projects)) {
      const field = userId ? 'user_id' : 'projects';
      throw new KinmemError(
        'invalid_request',
        `${field}: an admin key cannot be narrowed, since it can make other keys`,
      );
    }
    if (expiresAt && expiresAt <= now) throw new KinmemError('invalid_request', 'expires_at: must be in the future');

    const secret = newKeySecret();
    const key = await tx.apiKey.create({
      data: {
        tenantId: by.tenantId,
        id: newId(),
        name,
        role,
        team: role === 'admin' || request.team === true,
        userId,
        projects: projects ?? [],
        hash: hashKey(secret),
        hint: secret.slice(-4),
        expiresAt,
        createdAt: now,
      },
    });
    await this.audit.recordIn(tx, by, { action: 'key.create', target: key.id });
    return { ...key, secret };
  }

  list(by: Auditee, page: PageRequest): Promise<Page<ApiKey>> {
    return this.database.transaction(wholeTenant(by), (tx) =>
      newestPage(page, { tenantId: by.tenantId }, (search) => tx.apiKey.findMany(search)),
    );
  }

  revoke(by: Auditee, id: string): Promise<void> {
    return this.database.transaction(wholeTenant(by), async (tx) => {
      if (!(await tx.apiKey.deleteMany({ where: { id } })).count) notFound('key');
      await this.audit.recordIn(tx, by, { action: 'key.revoke', target: id });
      await this.erasures.add(tx, wholeTenant(by), { kind: 'key', details: { id } });
    });
  }
}
