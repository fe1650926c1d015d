import { Controller, Inject, Optional } from '@nestjs/common';
import { z } from 'zod';
import { KinmemError } from '#libs/platform/errors.js';
import { Health, PARTS } from '#libs/platform/monitoring/index.js';
import { Route } from '../http/route.js';

/** Provided in a process that is only a worker. An API goes on serving without the queue. */
export const NEEDS_QUEUE = Symbol('needs the queue');

const readiness = z.object({
  status: z.enum(['ok', 'degraded']),
  down: z.array(z.enum(PARTS).exclude(['database'])).describe('What it is serving without'),
});

const unreachable = (part: string) => new KinmemError('unavailable', `The ${part} cannot be reached.`, 1);

@Controller()
export class HealthController {
  constructor(
    private readonly health: Health,
    @Optional() @Inject(NEEDS_QUEUE) private readonly needsQueue?: boolean,
  ) {}

  @Route('GET /health/live', {
    access: 'public',
    summary: 'The process is running',
    answer: z.object({ status: z.literal('ok') }),
  })
  live() {
    return { status: 'ok' };
  }

  @Route('GET /health/ready', { access: 'public', summary: 'The process can do its work', answer: readiness })
  async ready() {
    const { down } = await this.health.check();
    if (down.includes('database')) throw unreachable('database');
    if (down.includes('queue') && this.needsQueue) throw unreachable('queue');
    return { status: down.length ? 'degraded' : 'ok', down };
  }
}
