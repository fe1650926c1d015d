import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, TestKinmem } from '../support/kinmem.js';
import { metric, WITH_METRICS } from '../support/metrics.js';
import { createStorage, ON_SERVERS } from '../support/storage.js';
import { TcpRelay } from '../support/tcp-relay.js';

const user_id = 'u1';
const turn = (content: string) => ({ user_id, session_id: 's', messages: [{ id: content, role: 'user', content }] });
const FAULTS = ['stop', 'hang'] as const;

describe.runIf(ON_SERVERS)('an outage', () => {
  let kinmem: TestKinmem;
  let postgres: TcpRelay;
  let redis: TcpRelay;

  beforeEach(async () => {
    kinmem = new TestKinmem();
    const { env } = (kinmem.storage = await createStorage());
    [postgres, redis] = await Promise.all([TcpRelay.before(env.DATABASE_URL!), TcpRelay.before(env.REDIS_URL!)]);
  });
  afterEach(async () => {
    await kinmem.stop();
    for (const relay of [postgres, redis]) relay.close();
    await kinmem.storage.remove();
  });

  async function start(env = {}) {
    const relayed = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
    await kinmem.start({ ...KEYWORDS_ONLY, ...WITH_METRICS, ...relayed, ...env }, ['api', 'worker']);
    return kinmem.tenant({ extract_idle_seconds: 0 });
  }
  const readiness = () =>
    Promise.all(kinmem.services.map(({ url }) => new Client(url).send('GET', '/health/ready'))).then((answers) =>
      answers.map(({ status, body }) => (status === 200 ? body.status : status)),
    );

  it.each(FAULTS)('of Redis (%s) leaves capture and context working, and the backlog drains after', async (fault) => {
    const { app } = await start();
    await app.say(user_id, 'I prefer aisle seats.');
    redis[fault]();

    await app.post('/v1/messages', turn('I am allergic to sesame.'));
    expect(await app.context(user_id, 'book my seat')).toContain('aisle');
    expect(await readiness()).toEqual(['degraded', 503]);
    expect(await metric([kinmem.api], 'part_up', { part: 'queue' })).toBe(0);
    expect((await app.get('/v1/status')).pending).toBe(1);

    redis.resume();
    await kinmem.drained(app);
    expect(contents(await app.memories(user_id)).join()).toContain('sesame');
    await expect.poll(readiness, PATIENTLY).toEqual(['ok', 'ok']);
  });

  it('of Redis stops neither a start nor a stop', async () => {
    redis.stop();
    const { app } = await start();
    await app.post('/v1/messages', turn('I am allergic to sesame.'));
    redis.resume();
    await kinmem.drained(app);

    redis.stop();
    await app.post('/v1/messages', turn('I prefer aisle seats.'));
    await kinmem.stop();
  });

  it.each(FAULTS.flatMap((fault) => [[fault, 'Redis'] as const, [fault, 'Postgres'] as const]))(
    'of Postgres (%s, with jobs in %s) gives 503, and mends by itself',
    async (fault, jobsIn) => {
      const { app } = await start(jobsIn === 'Postgres' ? { REDIS_URL: undefined } : {});
      await app.say(user_id, 'I prefer aisle seats.');
      const calls = () => [
        app.send('POST', '/v1/messages', turn('I am allergic to sesame.')),
        app.send('POST', '/v1/context', { user_id, query: 'seat' }),
        app.send('GET', '/v1/memories', { user_id }),
        kinmem.operator.send('POST', '/v1/admin/tenants', { name: 'another' }),
      ];
      postgres[fault]();

      // The first are under way when the outage is noticed, and the second begin after.
      for (const _ of ['first', 'second']) {
        for (const { status, body, headers } of await Promise.all([...calls(), ...calls(), ...calls()]))
          expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'unavailable', '1']);
      }
      // No call was left to wait until its pool gave up on it.
      expect(await metric([kinmem.api], 'request_seconds_bucket', { status: 503, le: 10 })).toBe(24);
      expect(await readiness()).toEqual([503, 503]);
      expect(await app.status('GET', '/health/live')).toBe(200);
      expect(await metric([kinmem.api], 'part_up', { part: 'database' })).toBe(0);
      expect(await metric([kinmem.api], 'oldest_waiting_message_seconds')).toBeUndefined();

      postgres.resume();
      await expect.poll(readiness, PATIENTLY).toEqual(['ok', 'ok']);
      await app.say(user_id, 'I am allergic to sesame.');
      expect(await app.memories(user_id)).toHaveLength(2);
    },
  );

  it('of Postgres does not hold up a stop', async () => {
    await start();
    postgres.hang();
    await kinmem.stop();
  });
});
