import { Injectable } from '@nestjs/common';
import { createLocalJWKSet, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { Clock, HOUR, MINUTE, SECOND } from '#libs/platform/clock.js';
import { KinmemError } from '#libs/platform/errors.js';
import { Log } from '#libs/platform/log.js';
import { Outbound, OutboundError } from '#libs/platform/outbound/index.js';

const FETCH = {
  method: 'GET',
  headers: { accept: 'application/json' },
  timeoutMs: 5 * SECOND,
  readBytes: 256 * 1024,
} as const;
const BETWEEN_FETCHES = 10 * SECOND;
/** How long a key that the provider has withdrawn goes on working. */
const FRESH_FOR = 5 * MINUTE;
/** How long the last keys serve while the provider is down. */
const USABLE_FOR = HOUR;
const MOST_TENANTS = 2000;

interface Provider {
  url: string;
  keys: JWTVerifyGetKey | null;
  fetchedAt: number;
  triedAt: number;
  lastTry: Promise<void>;
  /** Why the last fetch failed, if it did. */
  failure: string | null;
}

/** Identity providers' public keys. They are kept by tenant, so no tenant's address or failures touch another's. */
@Injectable()
export class ProviderKeys {
  private readonly providers = new LRUCache<string, Provider>({ max: MOST_TENANTS });

  constructor(
    private readonly outbound: Outbound,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** The key sets to try: the one at hand and then, since the provider may have rotated, a newer one. */
  async *of(tenantId: string, url: string): AsyncGenerator<JWTVerifyGetKey> {
    const provider = this.providerOf(tenantId, url);
    if (this.age(provider.fetchedAt) >= FRESH_FOR) {
      const refreshed = this.refresh(tenantId, provider);
      // A provider that is known to be down holds nobody up.
      if (!provider.failure) await refreshed;
    }
    const atHand = this.usableKeys(provider);
    if (atHand) yield atHand;

    await this.refresh(tenantId, provider);
    const latest = this.usableKeys(provider);
    if (latest && latest !== atHand) yield latest;
    if (latest) return;
    const detail = `The identity provider's keys could not be fetched from sign_in.jwks_url: ${provider.failure}.`;
    throw new KinmemError('unavailable', detail, BETWEEN_FETCHES / SECOND);
  }

  private providerOf(tenantId: string, url: string): Provider {
    const known = this.providers.get(tenantId);
    if (known?.url === url) return known;
    const fresh = { url, keys: null, fetchedAt: 0, triedAt: 0, lastTry: Promise.resolve(), failure: null };
    this.providers.set(tenantId, fresh);
    return fresh;
  }

  private usableKeys({ keys, fetchedAt }: Provider): JWTVerifyGetKey | null {
    return this.age(fetchedAt) < USABLE_FOR ? keys : null;
  }

  /** Anyone can send a token with an unknown key, so callers share one fetch, and fetches are spaced. */
  private refresh(tenantId: string, provider: Provider): Promise<void> {
    if (this.age(provider.triedAt) < BETWEEN_FETCHES) return provider.lastTry;
    const now = this.clock.now().getTime();
    provider.triedAt = now;
    provider.lastTry = this.fetch(provider.url).then((found) => {
      provider.failure = typeof found === 'string' ? found : null;
      if (typeof found !== 'string') Object.assign(provider, { keys: found, fetchedAt: now });
      else this.log.warn({ tenantId, reason: found }, "an identity provider's keys could not be fetched");
    });
    return provider.lastTry;
  }

  /** The keys, or why there are none. */
  private async fetch(url: string): Promise<JWTVerifyGetKey | string> {
    try {
      const { status, body } = await this.outbound.send(new URL(url), FETCH);
      return status === 200 ? createLocalJWKSet(JSON.parse(body.toString())) : `status ${status}`;
    } catch (error) {
      return error instanceof OutboundError ? error.reason : 'not a key set';
    }
  }

  /** A clock that is set back must not make old keys young. */
  private age(time: number): number {
    return Math.abs(this.clock.now().getTime() - time);
  }
}
