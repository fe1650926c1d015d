import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { Contexts } from '#libs/pipeline/inject/index.js';
import { Search } from '#libs/pipeline/recall/index.js';
import { MINUTE } from '#libs/platform/clock.js';
import { Client, contents } from '../support/client.js';
import { PATIENTLY, useKinmem } from '../support/kinmem.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { metric, WITH_METRICS } from '../support/metrics.js';
import { ModelServer } from '../support/model-server.js';
import { answer, memory, shownIn } from '../support/scripted-extraction.js';
import { ON_SERVERS } from '../support/storage.js';

const user_id = 'u1';
const CHAT = '/v1/chat/completions';
const MODEL_KEY = 'the-key-of-the-model-server';

let models: ModelServer;
beforeAll(async () => void (models = await ModelServer.start()));
afterAll(() => models.close());
const settings = () => ({
  ...WITH_METRICS,
  KINMEM_LLM_PROVIDER: 'openai',
  KINMEM_LLM_MODEL: 'mock',
  KINMEM_LLM_URL: models.url(),
  KINMEM_LLM_API_KEY: MODEL_KEY,
  KINMEM_EMBEDDING_MODEL: 'words',
  KINMEM_EMBEDDING_URL: models.url(),
  KINMEM_EMBEDDING_API_KEY: MODEL_KEY,
  KINMEM_PROXY_URL: models.url(),
  KINMEM_PROXY_API_KEY: MODEL_KEY,
});
const kinmem = useKinmem(settings, ON_SERVERS ? ['api', 'worker'] : ['serve']);

beforeEach(() => {
  models.reply = (request) => ({ json: answer([memory(shownIn(request).turns[0].text)]) });
  models.embeddings = { width: 64 };
});

const ready = () => new Client(kinmem.api.url).get('/health/ready');
const lines = () => kinmem.logs.map((line) => JSON.parse(line));
const searchByMcp = async (key: Client, query: string) =>
  (await postMcp(key, toolCall('search', { query }))).body.result;
function chatAbout(key: Client, content: string) {
  models.script('Noted.');
  return key.send('POST', CHAT, { model: 'm', messages: [{ role: 'user', content }] });
}
/** Holds the model's next answer back until `release`. */
function stallModel(reply: object) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const asked = new Promise<void>((resolve) => models.script(() => (resolve(), released.then(() => reply))));
  return { asked, release };
}

describe('metrics', () => {
  it('count requests, tasks, failures and tokens, and name nobody', async () => {
    const { id, app } = await kinmem.tenant();
    models.script({ status: 500 });
    await app.say('Zephyrine', 'I play the oboe', { session_id: 'heron' });

    const all = kinmem.services;
    expect(await metric(all, 'request_seconds_count', { route: '/v1/sessions/:id/flush', status: 200 })).toBe(1);
    expect(await metric(all, 'task_seconds_count', { kind: 'extract', outcome: 'failed' })).toBe(1);
    expect(await metric(all, 'model_call_seconds_count', { model: 'language', outcome: 'http_error' })).toBe(1);
    expect(await metric(all, 'model_tokens_total', { direction: 'input' })).toBe(models.usage.input);
    expect(await metric(all, 'model_tokens_total', { direction: 'output' })).toBe(models.usage.output);
    expect(await (await fetch(kinmem.api.metricsUrl!)).text()).not.toMatch(new RegExp(`${id}|Zephyrine|heron`));
    expect(await kinmem.operator.status('GET', '/metrics')).toBe(404);
  });

  it("count the proxy's tokens apart from the language model's", async () => {
    const { app } = await kinmem.tenant();
    models.script('Noted.');
    const { usage } = await app.post('/v1/chat/completions', {
      model: 'm',
      messages: [{ role: 'user', content: 'hi' }],
    });
    const tokens = (direction: string) => metric([kinmem.api], 'model_tokens_total', { model: 'proxy', direction });
    expect([await tokens('input'), await tokens('output')]).toEqual([usage.prompt_tokens, usage.completion_tokens]);
  });

  it('count a failure inside a proxied chat or an MCP tool, which the log has under its request', async () => {
    const key = await (await kinmem.tenant()).keyFor('editor', { user_id });
    const failures = (route: string) => metric([kinmem.api], 'hidden_failures_total', { route });
    vi.spyOn(kinmem.api.app.get(Contexts), 'build').mockRejectedValueOnce(new Error('broken'));
    vi.spyOn(kinmem.api.app.get(Search), 'search').mockRejectedValueOnce(new Error('broken'));

    const { headers } = await chatAbout(key, 'hi');
    expect(await searchByMcp(key, 'oboe')).toMatchObject({ isError: true });
    expect([await failures(CHAT), await failures('/mcp')]).toEqual([1, 1]);
    expect(lines()).toContainEqual(
      expect.objectContaining({
        request: headers.get('x-request-id'),
        msg: 'a proxied chat could not get its context',
      }),
    );
  });

  it('and readiness show an embedder that has failed', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const degraded = async (route: string) => (await metric([kinmem.api], 'degraded_answers_total', { route })) ?? 0;
    await app.write(user_id, 'I play the oboe');
    await app.search(user_id, 'oboe');
    expect(await ready()).toEqual({ status: 'ok', down: [] });
    expect(await metric([kinmem.api], 'degraded_answers_total')).toBeUndefined();

    models.embeddings.status = 500;
    await app.context(user_id, 'which instrument?');
    const editor = await keyFor('editor', { user_id });
    await chatAbout(editor, 'which reed?');
    expect((await searchByMcp(editor, 'which woodwind?')).structuredContent).toEqual({ results: [], degraded: true });
    expect(await Promise.all(['/v1/context', CHAT, '/mcp'].map(degraded))).toEqual([1, 1, 1]);
    expect(await ready()).toEqual({ status: 'degraded', down: ['embedder'] });

    models.embeddings.status = 200;
    await expect.poll(ready, PATIENTLY).toEqual({ status: 'ok', down: [] });
  });

  it('and readiness show an embedder that hangs, but not a caller who was in a hurry', async () => {
    const { embedder } = kinmem.api.platform;
    const giveUp = () => expect(embedder!.embed(['oboe'], 'query', AbortSignal.timeout(20))).rejects.toThrow('timeout');
    models.embeddings.delayMs = 100;
    await giveUp();
    await expect.poll(ready, PATIENTLY).toEqual({ status: 'ok', down: [] });

    models.embeddings.delayMs = Infinity;
    await giveUp();
    expect(await ready()).toEqual({ status: 'degraded', down: ['embedder'] });
    models.embeddings.delayMs = 0;
    await expect.poll(ready, PATIENTLY).toEqual({ status: 'ok', down: [] });
  });
});

describe('the log', () => {
  it("has each call under the id that its answer carries, which is the caller's only if it is a UUID", async () => {
    const { id: tenantId, app } = await kinmem.tenant();
    const own = randomUUID();
    const idFor = async (given: string) => {
      const headers = { authorization: `Bearer ${app.key}`, 'x-request-id': given };
      return (await fetch(`${app.url}/v1/status`, { headers })).headers.get('x-request-id');
    };
    const ids = [await idFor(own), await idFor('I play the oboe')];
    expect(ids).toEqual([own, expect.stringMatching(/^[\da-f-]{36}$/)]);
    for (const request of ids)
      await expect.poll(lines).toContainEqual(expect.objectContaining({ request, tenantId, route: '/v1/status' }));
  });

  it('holds no text, chosen id or credential, whatever fails', async () => {
    const { app, admin } = await kinmem.tenant();
    const [text, user] = ['I keep a quokka at 紫藤巷', 'quokka-keeper'];
    const { token } = await app.post('/v1/tokens', { user_id: user });
    const said = { user_id: user, session_id: 'quokka', messages: [{ role: 'user', content: text }] };

    // The model server quotes the request and its key in its errors.
    models.script({ status: 500 });
    await app.withKey(token).say(user, text, { session_id: 'quokka', project: 'quokka' });
    models.embeddings.status = 500;
    await app.context(user, text);
    models.script({ status: 401 });
    await app.send('POST', '/v1/chat/completions', { model: 'm', user, messages: said.messages });
    await app.send('POST', '/v1/messages', `{"content": ${text}`);
    await app.send('POST', '/v1/messages', { ...said, [text]: text });
    await app.send('GET', `/v1/${text}`, { key: app.key });
    await app.withKey('km_quokka').send('GET', '/v1/memories', { user_id: user });
    await admin.send('POST', '/v1/import', `${text}\n`, 'application/x-ndjson');
    const quoting = new Error(`Key (content)=(${text}) already exists.\n    at ${text}`);
    vi.spyOn(kinmem.api.platform.database, 'transaction').mockRejectedValue(quoting);
    const broken = await app.send('POST', '/v1/messages', said).finally(() => vi.restoreAllMocks());

    expect(lines()).toContainEqual(
      expect.objectContaining({ request: broken.headers.get('x-request-id'), msg: 'a request failed' }),
    );
    expect(lines()).toContainEqual(expect.objectContaining({ kind: 'extract', error: expect.anything() }));
    for (const secret of ['quokka', '紫藤', MODEL_KEY, kinmem.operatorKey, app.key!, admin.key!, token])
      expect(kinmem.logs.join()).not.toContain(secret);
  });
});

describe('a stop', () => {
  it('lets a request finish, turns new ones away, and waits for no silent connection', async () => {
    const { app } = await kinmem.tenant();
    const silent = connect(Number(new URL(app.url).port), '127.0.0.1');
    const model = stallModel({ text: 'Noted.' });
    const chat = { model: 'm', user: user_id, messages: [{ role: 'user', content: 'hi' }] };
    const answered = app.post('/v1/chat/completions', chat);
    await model.asked;

    const stopped = kinmem.api.stop();
    await expect.poll(() => app.status('GET', '/health/ready'), PATIENTLY).toBe(503);
    expect(await app.status('GET', '/v1/status')).toBe(503);
    expect(await app.status('GET', '/health/live')).toBe(200);
    // Node itself would give up on it after a minute, and say 408.
    const heard = vi.fn();
    silent.on('data', heard);
    model.release();
    expect((await answered).choices[0].message.content).toBe('Noted.');
    await Promise.all([stopped, once(silent, 'close')]);
    expect(heard).not.toHaveBeenCalled();

    await kinmem.start(settings(), ON_SERVERS ? ['api', 'worker'] : ['serve']);
    expect(contents(await app.search(user_id, 'Noted', { sources: ['message'] }))).toContain('Noted.');
  });

  it('lets a job finish', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 0 });
    const model = stallModel({ json: answer([memory('I live in Ghent')]) });
    models.reply = { status: 500 };
    await app.tell(user_id, 'I live in Ghent');
    await model.asked;

    const worker = kinmem.services.at(-1)!;
    const stopConsuming = vi.spyOn(worker.platform.broker, 'stopConsuming');
    const stopped = worker.stop();
    await expect.poll(() => stopConsuming.mock.calls, PATIENTLY).toHaveLength(1);
    model.release();
    await stopped;

    await kinmem.start(settings(), ON_SERVERS ? ['api'] : ['serve']);
    expect(contents(await app.memories(user_id))).toEqual(['I live in Ghent']);
  });
});

it.runIf(ON_SERVERS)('an API that has the extraction model says so when its workers do not', async () => {
  await kinmem.start(settings(), ['api', 'worker']);
  const { app } = await kinmem.tenant();
  const lacking = vi.spyOn(kinmem.services[1]!.platform.reader, 'state', 'get').mockReturnValue('unavailable');
  await expect.poll(() => app.get('/v1/status'), PATIENTLY).toMatchObject({ local_model: 'unavailable' });
  expect(await ready()).toEqual({ status: 'degraded', down: ['extractor'] });
  lacking.mockRestore();
});

it.runIf(ON_SERVERS)('a dead worker shows within a minute, and another takes over its job', async () => {
  await kinmem.start(settings(), ['api', 'worker']);
  const { app } = await kinmem.tenant({ extract_idle_seconds: 0 });
  const gauge = (name: string, labels = {}) => metric([kinmem.api], name, labels);
  const model = stallModel({ status: 500 });
  await app.tell(user_id, '周报以后都发飞书');
  await model.asked;
  expect(await gauge('workers')).toBe(1);
  expect((await app.get('/v1/status')).degraded).toBe(false);

  // From here it neither beats, renews its lease nor takes jobs.
  const { database, broker } = kinmem.services[1]!.platform;
  vi.spyOn(database, 'transaction').mockRejectedValue(new Error('dead'));
  const dying = broker.stopConsuming();
  kinmem.clock.advance(MINUTE);
  await expect.poll(ready).toEqual({ status: 'degraded', down: ['workers'] });
  expect(await gauge('workers')).toBe(0);
  expect((await app.get('/v1/status')).degraded).toBe(true);
  expect(await gauge('unextracted_messages', { state: 'pending' })).toBeGreaterThanOrEqual(1);
  expect(await gauge('oldest_waiting_message_seconds')).toBeGreaterThanOrEqual(60);
  expect(await gauge('oldest_due_task_seconds', { kind: 'extract' })).toBeGreaterThanOrEqual(60);
  expect((await app.get('/v1/status')).oldest_pending_seconds).toBeGreaterThanOrEqual(60);

  await kinmem.add('worker', settings());
  await kinmem.drained(app);
  expect(await app.memories(user_id)).toMatchObject([{ content: '周报以后都发飞书', seen_count: 1 }]);
  expect(await ready()).toEqual({ status: 'ok', down: [] });
  await expect.poll(() => gauge('oldest_waiting_message_seconds'), PATIENTLY).toBe(0);
  model.release();
  await dying;
});
