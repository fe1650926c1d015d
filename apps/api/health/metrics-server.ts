import type { INestApplicationContext } from '@nestjs/common';
import { fastify } from 'fastify';
import { collectDefaultMetrics } from 'prom-client';
import { StartError } from '#libs/platform/config.js';
import { withoutText } from '#libs/platform/log.js';
import { Readings } from '#libs/platform/monitoring/index.js';
import type { Platform } from '#libs/platform/platform.js';

/** On a port of its own, so that whatever publishes the API does not publish these. Null unless the operator names one. */
export async function serveMetrics(
  app: INestApplicationContext,
  { config, metrics: { registry }, log }: Platform,
): Promise<{ url: string; close(): Promise<void> } | null> {
  const { KINMEM_METRICS_HOST: host, KINMEM_METRICS_PORT: port } = config;
  if (port === undefined) return null;
  const readings = app.get(Readings);
  collectDefaultMetrics({ register: registry });

  const server = fastify({ forceCloseConnections: true }).get('/metrics', async (_, reply) => {
    try {
      await readings.take();
    } catch (error) {
      log.warn({ error: withoutText(error) }, 'the metrics could not be read');
      return reply.status(503).send();
    }
    return reply.type(registry.contentType).send(await registry.metrics());
  });
  const url = await server.listen({ host, port }).catch((cause: Error) => {
    throw new StartError(`KINMEM_METRICS_HOST, KINMEM_METRICS_PORT: ${cause.message}`, { cause });
  });
  return { url: `${url}/metrics`, close: () => server.close() };
}
