import type { Scope } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Settings } from './settings.js';

/** Each role can do all that the ones before it can. */
export const ROLES = ['reader', 'service', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** A key, a token that a key made, or a token from the tenant's own identity provider. */
export const CREDENTIALS = ['key', 'token', 'sign_in'] as const;

export const LONGEST_TOKEN_SECONDS = 30 * 86_400;

export interface Limits {
  requestsPerMinute: number | null;
  modelTokensPerDay: number | null;
}

/** Who a tenant's credential says is calling. */
export interface Caller {
  tenantId: string;
  tenantName: string;
  credential: (typeof CREDENTIALS)[number];
  /** Null for a company sign-in. */
  keyId: string | null;
  /** The key's name, or the sign-in's. */
  assistant: string;
  role: Role;
  team: boolean;
  /** The only user that the credential may act for. */
  userId: string | null;
  projects: string[] | null;
  settings: Settings;
  /** The `timezone` setting, unless it is only the default. */
  tenantZone?: string;
  limits: Limits;
}

/** A caller at work on one user's records or, with a null owner, on the whole tenant's. */
export type Actor = Caller & Scope;
export type UserActor = Actor & { ownerId: string };

export function hasRole(caller: Caller, role: Role): boolean {
  return ROLES.indexOf(caller.role) >= ROLES.indexOf(role);
}

export function actForUser(caller: Caller, named: string | undefined): UserActor {
  const ownerId = named ?? caller.userId;
  if (ownerId === null) throw new KinmemError('invalid_request', 'user_id: required with this key');
  if (caller.userId !== null && ownerId !== caller.userId) {
    throw new KinmemError('forbidden', 'user_id: this credential is bound to another user');
  }
  return { ...caller, ownerId };
}

/** Only for an admin does a missing user mean everyone. */
export function actForUserOrTenant(caller: Caller, named: string | undefined): Actor {
  return named === undefined && caller.role === 'admin' ? { ...caller, ownerId: null } : actForUser(caller, named);
}

export function requireWritableProject({ projects }: Caller, project: string | null): void {
  if (!projects || (project !== null && projects.includes(project))) return;
  throw new KinmemError('forbidden', `project: this key writes only to ${projects.join(', ')}`);
}
