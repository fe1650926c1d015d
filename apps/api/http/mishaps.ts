import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Log, withoutText } from '#libs/platform/log.js';
import { Metrics } from '#libs/platform/monitoring/index.js';

export type Report = ReturnType<Mishaps['of']>;

/** Logs and counts what goes wrong inside a call whose status does not show it. */
@Injectable()
export class Mishaps {
  constructor(
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  of({ id, routeOptions: { url: route } }: FastifyRequest) {
    // Prometheus sees no rise in a series that starts at one.
    this.metrics.hiddenFailures.inc({ route }, 0);
    return {
      degraded: () => this.metrics.degradedAnswers.inc({ route }),
      failed: (message: string, error: unknown) => {
        this.metrics.hiddenFailures.inc({ route });
        this.log.error({ request: id, error: withoutText(error) }, message);
      },
    };
  }
}
