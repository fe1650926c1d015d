import { escapeLiteral } from 'pg';

/** The owner of team memory. No user can have this id, since a tab is not printable. */
export const TEAM = '\tteam';

/** The rows that a transaction may touch. The database's policies enforce it, whatever the query says. */
export interface Scope {
  tenantId: string;
  /** A user's id, `TEAM`, or null for every owner and the tenant's own tables. */
  ownerId: string | null;
  /** Also read the team's memories. */
  team?: boolean;
  /** See only these projects and what has none. */
  projects?: string[] | null;
}

export interface OwnerKey {
  tenantId: string;
  ownerId: string;
}

/** The one path across tenants: it reads tenants, key hashes, task ids and erased ids, and keeps the workers' heartbeats. */
export const DIRECTORY = Symbol('directory');

export type Access = Scope | typeof DIRECTORY;

export function wholeTenant({ tenantId }: { tenantId: string }): Scope {
  return { tenantId, ownerId: null };
}

export function ownerKey({ tenantId, ownerId }: OwnerKey): OwnerKey {
  return { tenantId, ownerId };
}

/** The statement that binds the current transaction. It sets every value, so it also replaces an earlier scope. */
export function bindingSql(access: Access, role: string | null): string {
  const scope = access === DIRECTORY ? undefined : access;
  const flag = (on: boolean | undefined) => (on ? 'on' : '');
  const values = {
    ...(role && { role }),
    'kinmem.directory': flag(!scope),
    'kinmem.tenant': scope?.tenantId ?? '',
    'kinmem.owner': scope?.ownerId ?? '',
    'kinmem.everyone': flag(scope?.ownerId === null),
    'kinmem.team': flag(scope?.team),
    'kinmem.projects': scope?.projects ? JSON.stringify(scope.projects) : '',
  };
  const calls = Object.entries(values).map(([name, value]) => `set_config('${name}', ${escapeLiteral(value)}, true)`);
  return `SELECT ${calls.join(', ')}`;
}
