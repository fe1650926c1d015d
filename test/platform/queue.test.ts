import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { MINUTE, SECOND } from '#libs/platform/clock.js';
import { wholeTenant } from '#libs/platform/database/index.js';
import { LANE_CONCURRENCY } from '#libs/platform/queue/index.js';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, type TestTenant, useKinmem } from '../support/kinmem.js';
import { ModelServer, type RecordedRequest } from '../support/model-server.js';
import { answer, memory, shownIn } from '../support/scripted-extraction.js';
import { ON_SERVERS } from '../support/storage.js';
import { exported, importInto, only } from '../transfer/lines.js';

const user_id = 'u1';

let models: ModelServer;
let tenant: TestTenant;
beforeAll(async () => void (models = await ModelServer.start()));
afterAll(() => models.close());
const kinmem = useKinmem(
  () => ({ ...KEYWORDS_ONLY, KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_URL: models.url() }),
  ON_SERVERS ? ['api', 'worker'] : ['serve'],
);

const keepAll = (request: RecordedRequest) => ({
  json: answer(shownIn(request).turns.map(({ id, text }: any) => memory(text, { turn: id }))),
});
beforeEach(async () => {
  tenant = await kinmem.tenant({ extract_idle_seconds: 0 });
  models.requests.length = 0;
  models.reply = keepAll;
});
afterEach(() => kinmem.operator.delete(`/v1/admin/tenants/${tenant.id}`));

const sql = (statement: string) =>
  kinmem.api.platform.database.transaction(wholeTenant({ tenantId: tenant.id }), (tx) =>
    tx.$queryRawUnsafe<any[]>(statement),
  );
const extraction = async () => (await sql(`SELECT * FROM tasks WHERE kind = 'extract'`))[0];
const kept = async () => contents(await tenant.app.memories(user_id)).sort();

describe("one tenant's many sessions do not hold up another's message", () => {
  const SLOTS = LANE_CONCURRENCY.extract;

  /** The model stalls until the other tenant has spoken, so the count of calls before its turn is the length of its wait. */
  async function expectTurnSoonAfter(flood: () => Promise<unknown>) {
    const quiet = (await kinmem.tenant({ extract_idle_seconds: 0 })).app;
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    models.reply = (request) => released.then(() => keepAll(request));
    await flood();
    await expect.poll(() => models.chats.length, PATIENTLY).toBe(SLOTS);
    await quiet.flush(user_id, await quiet.tell(user_id, 'I prefer morning meetings'), { wait_ms: 500 });
    release();

    await kinmem.drained(quiet);
    expect(contents(await quiet.search(user_id, 'morning meetings'))).toEqual(['I prefer morning meetings']);
    expect(models.chats.findIndex(({ prompt }) => prompt.includes('morning'))).toBeLessThan(5 * SLOTS);
    expect((await tenant.app.get('/v1/status')).pending).toBeGreaterThan(100);
  }

  /** One waiting session, exported, as the pattern for the rest. */
  async function pattern() {
    await tenant.admin.patch('/v1/settings', { extract_idle_seconds: 300 });
    await tenant.app.tell(user_id, 'The kiln fires at six', { session_id: 'first' });
    return exported(tenant.admin);
  }

  it('in a backlog of 5,000, even a flushed one, and the first gets 429 past its limit', async () => {
    await pattern();
    const copies = (table: string, changes: string) =>
      sql(`INSERT INTO ${table} SELECT copy.* FROM ${table} t, generate_series(1, 5000) n,
        jsonb_populate_record(t, jsonb_build_object(${changes})) copy`);
    await expectTurnSoonAfter(async () => {
      await copies('sessions', `'id', n`);
      await copies('messages', `'id', gen_random_uuid(), 'session_id', n`);
      await copies('tasks', `'id', gen_random_uuid(), 'subject', n, 'urgent', true, 'due_at', '2020-01-01'`);
    });

    await kinmem.operator.patch(`/v1/admin/tenants/${tenant.id}`, { limits: { requests_per_minute: 1 } });
    await tenant.app.get('/v1/status');
    const { status, headers } = await tenant.app.send('GET', '/v1/status');
    expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
  });

  it('in an import of old conversations', { timeout: 600_000 }, async () => {
    const lines = await pattern();
    const [[session], [message]] = [only(lines, 'session'), only(lines, 'message')];
    const history = Array.from({ length: 400 }, (_, index) => {
      // Newest first, so that each page's summaries fall due before all that are queued already.
      const [id, at] = [String(10_000 + index), new Date(Date.UTC(2020, 0) - index * MINUTE).toISOString()];
      return [
        { ...session, id, created_at: at, updated_at: at },
        { ...message, id: randomUUID(), session_id: id, said_at: at, received_at: at },
      ];
    });
    await expectTurnSoonAfter(() => importInto(tenant.admin, [lines[0], ...history.flat(), lines.at(-1)]));
  });
});

describe('a failed task', () => {
  async function failOnce(reply: object) {
    models.script(reply);
    const session = await tenant.app.tell(user_id, 'I play the oboe');
    await expect.poll(extraction, PATIENTLY).toMatchObject({ attempts: 1, leased_until: null });
    return session;
  }

  it.each([
    ['120', 2 * MINUTE],
    ['31536000', 60 * MINUTE],
  ])('waits out Retry-After: %s, for an hour at most, whoever flushes', async (seconds, wait) => {
    const before = kinmem.clock.now().getTime();
    const session = await failOnce({ status: 429, headers: { 'retry-after': seconds } });
    const { due_at } = await extraction();
    expect(due_at - wait).toBeGreaterThanOrEqual(before);
    expect(due_at - wait).toBeLessThanOrEqual(kinmem.clock.now().getTime());

    for (let poll = 0; poll < 8; poll++)
      expect(await tenant.app.flush(user_id, session, { wait_ms: 50 })).toBe('pending');
    expect(await extraction()).toMatchObject({ attempts: 1, due_at });
    expect(models.chats).toHaveLength(1);

    kinmem.clock.advance(wait);
    await expect.poll(kept, PATIENTLY).toEqual(['I play the oboe']);
  });

  it('keeps its attempts for a model that is down while a caller polls', async () => {
    models.reply = { status: 503 };
    const session = await tenant.app.tell(user_id, 'I play the oboe');
    const waitLeft = async () => (await extraction()).due_at - kinmem.clock.now().getTime();
    while ((await waitLeft()) < 3 * SECOND)
      expect(await tenant.app.flush(user_id, session, { wait_ms: 50 })).toBe('pending');
    models.reply = keepAll;
    expect(await tenant.app.flush(user_id, session)).toBe('done');
  });
});

it('a task whose lease lapses is not started again by the process that is running it', async () => {
  const { broker } = kinmem.services.at(-1)!.platform;
  const add = vi.spyOn(broker, 'add');
  models.script(async (request) => {
    add.mockClear();
    while (add.mock.calls.length < 3 && models.chats.length === 1) {
      await sql(`UPDATE tasks SET leased_until = '2020-01-01' WHERE attempts = 1`);
      await sleep(200);
    }
    return keepAll(request);
  });
  await tenant.app.say(user_id, 'I play the oboe').finally(() => add.mockRestore());
  expect(models.chats).toHaveLength(1);
});

describe('no message is left waiting', () => {
  it('when its session goes quiet', async () => {
    await tenant.admin.patch('/v1/settings', { extract_idle_seconds: 40 });
    await tenant.app.tell(user_id, '周报以后都发飞书');
    kinmem.clock.advance(40 * SECOND);
    await expect.poll(kept, PATIENTLY).toEqual(['周报以后都发飞书']);
  });

  it('when its session never does', async () => {
    await tenant.admin.patch('/v1/settings', { extract_idle_seconds: 300 });
    for (const said of ['I play the oboe', 'I live in Ghent', 'I own a kiln']) {
      await tenant.app.tell(user_id, said, { session_id: 's' });
      kinmem.clock.advance(100 * SECOND);
    }
    await expect.poll(kept, PATIENTLY).toHaveLength(3);
  });

  it.each([
    ['', async () => {}],
    [
      ', and a crash of the database has undone the claim',
      () => sql(`UPDATE tasks SET revision = revision - 1, attempts = 0, leased_until = NULL, due_at = '2999-01-01'`),
    ],
  ])("when it comes while its session's job runs%s", async (_, meanwhile) => {
    models.script(async (request) => {
      await meanwhile();
      await tenant.admin.patch('/v1/settings', { extract_idle_seconds: 40 });
      await tenant.app.tell(user_id, 'I live in Ghent', { session_id: 's' });
      return keepAll(request);
    });
    await tenant.app.tell(user_id, 'I play the oboe', { session_id: 's' });
    await expect.poll(kept, PATIENTLY).toEqual(['I play the oboe']);
    await expect.poll(async () => (await extraction())?.leased_until, PATIENTLY).toBe(null);
    kinmem.clock.advance(40 * SECOND);
    await expect.poll(kept, PATIENTLY).toEqual(['I live in Ghent', 'I play the oboe']);
  });
});
