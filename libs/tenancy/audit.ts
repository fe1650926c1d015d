import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/platform/clock.js';
import {
  type AuditEntry,
  Database,
  DIRECTORY,
  newestPage,
  newId,
  type OperatorAct,
  type Page,
  type PageRequest,
  type Transaction,
  wholeTenant,
} from '#libs/platform/database/index.js';
import type { Caller } from './caller.js';

export type Auditee = Pick<Caller, 'tenantId' | 'assistant' | 'keyId'> & {
  credential: Caller['credential'] | 'operator';
};

/** Ids and names only: the log outlives erasure, so it never holds memory text. */
interface AuditedAct {
  action: string;
  userId?: string | null;
  target?: string;
}

interface AuditQuery extends PageRequest {
  action?: string;
  since?: Date;
  until?: Date;
}

export const operatorOf = (tenantId: string): Auditee => ({
  tenantId,
  assistant: 'operator',
  credential: 'operator',
  keyId: null,
});

/** Entries never expire. An erasure's is its proof. */
@Injectable()
export class Audit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Commits with the act itself. The transaction must have the whole tenant's scope. */
  async recordIn(tx: Transaction, by: Auditee, { userId, ...act }: AuditedAct): Promise<void> {
    const { tenantId, assistant: actor, credential, keyId } = by;
    const entry = { tenantId, id: newId(), ...act, at: this.clock.now() };
    await tx.auditEntry.createMany({ data: { ...entry, actor, credential, keyId, userId } });
    if (credential !== 'operator') return;
    const { name } = await tx.tenant.findUniqueOrThrow({ where: { id: tenantId } });
    await tx.operatorAct.createMany({ data: { ...entry, tenantName: name } });
  }

  record(by: Auditee, act: AuditedAct): Promise<void> {
    return this.database.transaction(wholeTenant(by), (tx) => this.recordIn(tx, by, act));
  }

  list(caller: Caller, query: AuditQuery & { actor?: string; userId?: string }): Promise<Page<AuditEntry>> {
    const filter = { tenantId: caller.tenantId, actor: query.actor, userId: query.userId, ...matching(query) };
    return this.database.transaction(wholeTenant(caller), (tx) =>
      newestPage(query, filter, (search) => tx.auditEntry.findMany(search)),
    );
  }

  listOperators(query: AuditQuery & { tenantId?: string }): Promise<Page<OperatorAct>> {
    const filter = { tenantId: query.tenantId, ...matching(query) };
    return this.database.transaction(DIRECTORY, (tx) =>
      newestPage(query, filter, (search) => tx.operatorAct.findMany(search)),
    );
  }
}

const matching = ({ action, since, until }: AuditQuery) => ({ action, at: { gte: since, lte: until } });
