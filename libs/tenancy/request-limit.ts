import { Injectable } from '@nestjs/common';
import { Clock, later, MINUTE, SECOND } from '#libs/platform/clock.js';
import { Database, wholeTenant } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import type { Caller } from './caller.js';

/** Counts in the database, so that all API processes share one count with or without Redis. */
@Injectable()
export class RequestLimit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Throws past the limit. A minute starts with its first request. */
  async count({ tenantId, limits: { requestsPerMinute } }: Caller, made = 1): Promise<void> {
    if (requestsPerMinute === null) return;
    const now = this.clock.now();
    const minuteAgo = later(now, -MINUTE);
    const [{ since, requests }] = await this.database.transaction(
      wholeTenant({ tenantId }),
      (tx) => tx.$queryRaw<[{ since: Date; requests: number }]>`
        INSERT INTO request_counts AS counted VALUES (${tenantId}::uuid, ${now}, ${made}::int) ON CONFLICT (tenant_id) DO UPDATE SET
          since = CASE WHEN counted.since > ${minuteAgo} THEN counted.since ELSE ${now} END,
          requests = excluded.requests + CASE WHEN counted.since > ${minuteAgo} THEN counted.requests ELSE 0 END
        RETURNING since, requests`,
      { durable: false },
    );
    if (requests <= requestsPerMinute) return;
    const seconds = Math.ceil((since.getTime() - minuteAgo.getTime()) / SECOND);
    throw new KinmemError('rate_limited', `requests_per_minute: the tenant may make ${requestsPerMinute}`, seconds);
  }
}
