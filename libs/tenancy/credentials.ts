import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import jwt from 'jsonwebtoken';
import { z } from 'zod';
import { Clock, SECOND } from '#libs/platform/clock.js';
import { Database, DIRECTORY, wholeTenant } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Caller, Limits, UserActor } from './caller.js';
import { hashKey } from './key-secret.js';
import { withDefaults } from './settings.js';

export const TOKEN_ALGORITHM = 'HS256';
export const TOKEN_ISSUER = 'kinmem';

const tokenClaims = z.object({ sub: z.string(), iat: z.number(), exp: z.number(), tenant: z.uuid(), key: z.uuid() });

export class OperatorKey {
  constructor(private readonly secret: string) {}

  matches(credential: string): boolean {
    return timingSafeEqual(Buffer.from(hashKey(credential)), Buffer.from(hashKey(this.secret)));
  }

  /** Derived and never stored, so a copy of the database cannot forge a token. */
  get tokenSecret(): Buffer {
    return createHmac('sha256', this.secret).update('kinmem user tokens').digest();
  }

  get idSalt(): string {
    return createHmac('sha256', this.secret).update('kinmem derived ids').digest('hex');
  }
}

type KeyRow = Omit<Caller, 'credential' | 'limits'> & Limits & { suspended: boolean };

const LIVE_KEY = `
  SELECT k.tenant_id "tenantId", k.id "keyId", k.name assistant, k.role, k.team, k.user_id "userId", k.projects,
    t.name "tenantName", t.suspended, t.settings, t.requests_per_minute "requestsPerMinute", t.model_tokens_per_day "modelTokensPerDay"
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
    private readonly operatorKey: OperatorKey,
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
    if (await this.erasedSince(key, claims.sub, new Date(Math.round(claims.iat * SECOND)))) unauthenticated();
    return { ...key, role: key.role === 'admin' ? 'service' : key.role, userId: claims.sub, credential: 'token' };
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
    const token = jwt.sign(claims, this.operatorKey.tokenSecret, { algorithm: TOKEN_ALGORITHM, issuer: TOKEN_ISSUER });
    return { token, expiresAt: new Date(claims.exp * SECOND) };
  }

  private async erasedSince(tenant: Caller, userId: string, time: Date): Promise<boolean> {
    const erasures = await this.database.read(wholeTenant(tenant), (query) =>
      query(`SELECT FROM audit_entries WHERE tenant_id = $1 AND action = 'user.erase' AND user_id = $2 AND at >= $3`, [
        tenant.tenantId,
        userId,
        time,
      ]),
    );
    return erasures.length > 0;
  }

  private async lookUp(condition: string, values: string[]): Promise<Caller> {
    const [row] = await this.database.lookUp(DIRECTORY, (query) =>
      query<KeyRow>(`${LIVE_KEY} AND ${condition}`, [this.clock.now(), ...values]),
    );
    const { suspended, settings, projects, requestsPerMinute, modelTokensPerDay, ...key } = row ?? unauthenticated();
    if (suspended) throw new KinmemError('tenant_suspended', 'The operator has suspended this tenant.');
    return {
      ...key,
      projects: projects?.length ? projects : null,
      credential: 'key',
      settings: withDefaults(settings),
      limits: { requestsPerMinute, modelTokensPerDay },
    };
  }
}
