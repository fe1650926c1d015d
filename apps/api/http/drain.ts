import { setTimeout as sleep } from 'node:timers/promises';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { defer, finalize } from 'rxjs';
import { SECOND } from '#libs/platform/clock.js';
import { KinmemError } from '#libs/platform/errors.js';

/** A request that takes longer is cut, which leaves time for the jobs. */
const DRAIN_WITHIN = 20 * SECOND;

/** Call before listening. The function that it returns turns new requests away, and waits for those under way. */
export function drainable(app: NestFastifyApplication): () => Promise<void> {
  let underWay = 0;
  let whenIdle: (() => void) | undefined;
  const begin = () => {
    underWay++;
    return () => {
      if (!--underWay) whenIdle?.();
    };
  };

  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('onRequest', (request, reply, done) => {
    if (!reply.raw.closed) reply.raw.once('close', begin());
    if (!whenIdle || request.routeOptions.url === '/health/live') return done();
    reply.header('connection', 'close');
    done(new KinmemError('unavailable', 'This process is stopping. Try again.', 1));
  });
  // A handler may outlive its connection, as when the proxy stores a turn whose caller has left.
  app.useGlobalInterceptors({ intercept: (_, next) => defer(() => next.handle().pipe(finalize(begin()))) });

  return async () => {
    const idle = new Promise<void>((resolve) => (whenIdle = resolve));
    if (underWay) await Promise.race([idle, sleep(DRAIN_WITHIN, undefined, { ref: false })]);
  };
}
