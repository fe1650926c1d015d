import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Broker } from '#libs/platform/queue/index.js';
import { PATIENTLY } from '../support/kinmem.js';
import { createStorage, ON_SERVERS } from '../support/storage.js';
import { TcpRelay } from '../support/tcp-relay.js';

it.runIf(ON_SERVERS)('takes jobs from Postgres although its first connection failed', async () => {
  const storage = await createStorage();
  const relay = await TcpRelay.before(storage.env.DATABASE_URL!);
  const [write, handle] = [vi.fn(), vi.fn(async () => undefined)];
  const broker = new Broker({ postgres: { connectionString: relay.url, migrate: true } }, pino({}, { write }));
  onTestFinished(async () => {
    await broker.stopConsuming();
    await broker.close();
    relay.close();
    await storage.remove();
  });

  relay.stop();
  broker.consume('extract', handle);
  await expect.poll(() => write.mock.calls.join(), PATIENTLY).toContain('the queue cannot be reached');
  relay.resume();
  const data = { tenantId: randomUUID(), taskId: randomUUID() };
  await broker.add('extract', data.taskId, data);
  await expect.poll(() => handle.mock.calls, PATIENTLY).toEqual([[data]]);
});
