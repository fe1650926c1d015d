import { Injectable } from '@nestjs/common';
import jwt from 'jsonwebtoken';
import { z } from 'zod';
import { Clock, SECOND } from '#libs/platform/clock.js';
import { Database, DIRECTORY } from '#libs/platform/database/index.js';
import { hashOfId } from '#libs/platform/erasures/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Caller, Limits, UserActor } from './caller.js';
import { hashKey } from './key-secret.js';
import { ServiceKeys } from './service-keys.js';
import { type Settings, withDefaults } from './settings.js';
import { ProviderKeys } from './sign-in/provider-keys.js';
import { type SignInToken, signedInUser } from './sign-in/token.js';

export const TOKEN_ALGORITHM = 'HS256';
export const TOKEN_ISSUER = 'kinmem';

const tokenClaims = z.object({ sub: z.string(), iat: z.number(), exp: z.number(), tenant: z.uuid(), key: z.uuid() });

type TenantRow = Pick<Caller, 'tenantId' | 'tenantName' | 'settings'> & Limits & { suspended: boolean };
type Rights = Omit<Caller, keyof TenantRow | 'limits'>;

const TENANT_COLUMNS = `t.id "tenantId", t.name "tenantName", t.suspended, t.settings,
  t.requests_per_minute "requestsPerMinute", t.model_tokens_per_day "modelTokensPerDay"`;

const LIVE_KEY = `
  SELECT ${TENANT_COLUMNS}, 'key' AS credential, k.id "keyId", k.name assistant, k.role, k.team, k.user_id "userId",
    nullif(k.projects, '{}') projects
  FROM api_keys k JOIN tenants t ON t.id = k.tenant_id
  WHERE (k.expires_at IS NULL OR k.expires_at > $1)`;

export function unauthenticated(): never {
  throw new KinmemError('unauthenticated', 'Send a valid API key or token as "Authorization: Bearer <credential>".');
}

/** Every call looks its key up afresh, so a revocation holds at once on every process. */
@Injectable()
export class Credentials {
  constructor(
    private readonly database: Database,
    private readonly serviceKeys: ServiceKeys,
    private readonly providerKeys: ProviderKeys,
    private readonly clock: Clock,
  ) {}

  fromKey(secret: string): Promise<Caller> {
    return this.lookUp('k.hash = $2', [hashKey(secret)]);
  }

  /** `payload` has a verified signature. A token has its key's rights, but never an admin's. */
  async fromToken(payload: unknown): Promise<Caller> {
    const claims = tokenClaims.safeParse(payload).data ?? unauthenticated();
    if (claims.exp * SECOND <= this.clock.now().getTime()) unauthenticated();
    const key = await this.lookUp('k.tenant_id = $2 AND k.id = $3', [claims.tenant, claims.key]);
    await this.refuseIfErasedSince(key, claims.sub, claims.iat);
    return { ...key, role: key.role === 'admin' ? 'service' : key.role, userId: claims.sub, credential: 'token' };
  }

  /** A provider's token is one user's, with the rights that the tenant's settings give. */
  async fromSignIn({ tenantId, jwt: token }: SignInToken): Promise<Caller> {
    const [tenant = unauthenticated()] = await this.database.lookUp(DIRECTORY, (query) =>
      query<TenantRow>(`SELECT ${TENANT_COLUMNS} FROM tenants t WHERE t.id = $1`, [tenantId]),
    );
    const signIn = withDefaults(tenant.settings).sign_in ?? unauthenticated();
    const keySets = this.providerKeys.of(tenantId, signIn.jwks_url);
    const { userId, issuedAt } = (await signedInUser(token, signIn, keySets, this.clock.now())) ?? unauthenticated();
    await this.refuseIfErasedSince(tenant, userId, issuedAt);
    const { name: assistant, role, team } = signIn;
    return callerOf({ ...tenant, credential: 'sign_in', keyId: null, assistant, role, team, userId, projects: null });
  }

  issueToken(actor: UserActor, ttlSeconds: number): { token: string; expiresAt: Date } {
    if (actor.credential !== 'key')
      throw new KinmemError('forbidden', 'A token cannot make tokens, or it would never expire.');
    // To the millisecond, so that a token made just after an erasure is not taken for one made before it.
    const iat = this.clock.now().getTime() / SECOND;
    const claims = {
      sub: actor.ownerId,
      iat,
      exp: Math.floor(iat) + ttlSeconds,
      tenant: actor.tenantId,
      key: actor.keyId,
    };
    const token = jwt.sign(claims, this.serviceKeys.tokenSecrets[0]!, {
      algorithm: TOKEN_ALGORITHM,
      issuer: TOKEN_ISSUER,
    });
    return { token, expiresAt: new Date(claims.exp * SECOND) };
  }

  private async refuseIfErasedSince(tenant: { tenantId: string }, userId: string, issuedAt: number): Promise<void> {
    const erasures = await this.database.read(DIRECTORY, (query) =>
      query(`SELECT FROM erasures WHERE tenant_id = $1 AND kind = 'user' AND owner_hash = $2 AND at >= $3`, [
        tenant.tenantId,
        hashOfId(tenant.tenantId, userId),
        new Date(Math.round(issuedAt * SECOND)),
      ]),
    );
    if (erasures.length) unauthenticated();
  }

  private async lookUp(condition: string, values: string[]): Promise<Caller> {
    const [row] = await this.database.lookUp(DIRECTORY, (query) =>
      query<TenantRow & Rights>(`${LIVE_KEY} AND ${condition}`, [this.clock.now(), ...values]),
    );
    return callerOf(row ?? unauthenticated());
  }
}

function callerOf({ suspended, settings, requestsPerMinute, modelTokensPerDay, ...rest }: TenantRow & Rights): Caller {
  if (suspended) throw new KinmemError('tenant_suspended', 'The operator has suspended this tenant.');
  const tenantZone = (settings as Partial<Settings>).timezone;
  return { ...rest, settings: withDefaults(settings), tenantZone, limits: { requestsPerMinute, modelTokensPerDay } };
}
