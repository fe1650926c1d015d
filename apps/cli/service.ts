import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Listening, serveMetrics, startApi, startHealthProbe } from '#apps/api/index.js';
import { startWorker } from '#apps/worker/index.js';
import { SECOND } from '#libs/platform/clock.js';
import { type Config, StartError } from '#libs/platform/config.js';
import { openPlatform, type Platform, type PlatformOptions } from '#libs/platform/platform.js';
import { eraseAgain } from './erase-again.js';
import { requireOperatorKeyOnServer, storedOperatorKey } from './operator-key.js';

/** Long enough to load a cached model, so that the first answers are not degraded. A download goes on behind. */
const MODEL_WAIT = 15 * SECOND;

export type Mode = 'serve' | 'api' | 'worker';

export interface Service extends Listening {
  platform: Platform;
  metricsUrl: string | undefined;
  /** Finishes the requests and jobs under way, then closes everything. */
  stop: () => Promise<void>;
}

export async function startService(mode: Mode, config: Config, options: PlatformOptions): Promise<Service> {
  if (mode !== 'serve' && !config.DATABASE_URL) {
    throw new StartError('DATABASE_URL: must be set to run the API and the worker apart. `serve` runs both, embedded.');
  }
  if (mode !== 'worker') requireOperatorKeyOnServer(config);

  const platform = await openPlatform(config, options);
  const running: { close(): Promise<void> }[] = [platform];
  const stop = async () => {
    for (const part of running.splice(0).reverse()) await part.close();
  };
  try {
    await Promise.race([
      Promise.allSettled([platform.embedder?.whenReady(), platform.reader.whenReady()]),
      sleep(MODEL_WAIT, undefined, { ref: false }),
    ]);
    await eraseAgain(platform);
    await platform.erasures.start();
    if (mode !== 'api') running.push(await startWorker(platform));
    const listening =
      mode === 'worker'
        ? await startHealthProbe(platform)
        : await startApi(platform, config.KINMEM_ADMIN_KEY ?? (await storedOperatorKey(config)));
    running.push({ close: listening.stop });
    const metrics = await serveMetrics(listening.app, platform);
    if (metrics) running.push(metrics);
    return { ...listening, metricsUrl: metrics?.url, platform, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
