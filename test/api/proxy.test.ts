import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI from 'openai';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { patientFetch } from '#libs/platform/models/index.js';
import { type Client, contents } from '../support/client.js';
import { LONG_SILENCE_MS, makeFetchImpatient } from '../support/impatience.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';

const UPSTREAM_KEY = 'the-operators-upstream-key';
const user_id = 'u1';

let calls: { url?: string; headers: IncomingHttpHeaders; body: any }[];
let respond: (response: ServerResponse) => unknown;
const upstream = createServer((request, response) => {
  void json(request).then((body) => {
    calls.push({ url: request.url, headers: request.headers, body });
    respond(response);
  });
});

const kinmem = useKinmem(async () => {
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  const KINMEM_PROXY_URL = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/v1/`;
  return { ...KEYWORDS_ONLY, KINMEM_PROXY_URL, KINMEM_PROXY_API_KEY: UPSTREAM_KEY };
});
afterAll(() => upstream.close().closeAllConnections());

describe('the chat proxy', () => {
  const JSON_TYPE = { 'content-type': 'application/json' };
  const completion = (content: string) => ({
    id: 'c1',
    choices: [{ index: 0, message: { role: 'assistant', content } }],
    usage: { prompt_tokens: 30, completion_tokens: 12 },
    vendor_field: 7,
  });
  const chunk = (content: string) => `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`;
  const user = (content: any) => ({ role: 'user' as const, content });
  const assistant = (content: string) => ({ role: 'assistant' as const, content });
  const chat = ({ url, key }: Client, defaultHeaders = {}) =>
    new OpenAI({ baseURL: `${url}/v1`, apiKey: key, maxRetries: 0, defaultHeaders }).chat.completions;
  const EVENTS = { 'content-type': 'text/event-stream' };
  const streamed = async ({ url, key }: Client, options = {}) => {
    const body = JSON.stringify({ model: 'm', stream: true, messages: [user('hi')], ...options });
    const headers = { ...JSON_TYPE, authorization: `Bearer ${key}` };
    return (await patientFetch(`${url}/v1/chat/completions`, { method: 'POST', headers, body })).text();
  };
  const inSession = { 'X-Kinmem-Session': 's' };

  beforeEach(() => {
    calls = [];
    respond = (response) => response.writeHead(200, JSON_TYPE).end(JSON.stringify(completion('Done.')));
  });

  it("adds memory after the app's system prompt, and passes all else through but Kinmem's key", async () => {
    const { app } = await kinmem.tenant();
    await app.write(user_id, 'The staging server is called Puffin', { project: '商店' });
    await app.write(user_id, 'The staging server is called Gannet', { project: 'blog' });
    const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${'A'.repeat(5 << 20)}` } };
    const messages = [
      { role: 'system' as const, content: 'Be kind.' },
      user([{ type: 'text', text: 'Which staging server?' }, image]),
    ];
    const rest = {
      model: 'm',
      user: user_id,
      tools: [{ type: 'function' as const, function: { name: 'f' } }],
      vendor_option: { a: 1 },
    };

    expect(await chat(app, { 'X-Kinmem-Project': encodeURIComponent('商店') }).create({ messages, ...rest })).toEqual(
      completion('Done.'),
    );
    const joined = { role: 'system', content: expect.stringMatching(/^Be kind\.\n\n<kinmem>(?!.*Gannet).*Puffin/s) };
    expect(calls).toMatchObject([
      { url: '/v1/chat/completions', headers: { authorization: `Bearer ${UPSTREAM_KEY}` } },
    ]);
    expect(calls[0]!.body).toEqual({ ...rest, messages: [joined, messages[1]] });
    expect(JSON.stringify(calls[0]!.headers)).not.toMatch(/km_|kinmem/i);
  });

  it('captures each turn once, in a session that it derives, through a retry', async () => {
    const { app, keyFor } = await kinmem.tenant({ extract_idle_seconds: 0 });
    const bound = chat(await keyFor('web', { user_id }));
    const opening = [user('I prefer aisle seats.')];
    const second = [...opening, assistant('Done.'), user('go on')];
    for (const messages of [opening, opening, second, [...second, assistant('Done.'), user('go on')]]) {
      await bound.create({
        model: 'm',
        messages: [{ role: 'system', content: `It is ${calls.length} o'clock.` }, ...messages],
      });
    }

    await kinmem.drained(app);
    const [memory] = await app.memories(user_id);
    expect(memory).toMatchObject({ seen_count: 1, sources: [{ assistant: 'web' }] });
    expect(contents(await app.messages(user_id, memory.sources[0].session_id))).toEqual([
      'I prefer aisle seats.',
      'Done.',
      'go on',
      'Done.',
      'go on',
      'Done.',
    ]);
  });

  it('recalls an earlier chat that opened alike, and does not quote the one at hand', async () => {
    const { app, keyFor } = await kinmem.tenant({ extract_idle_seconds: 0 });
    const bound = chat(await keyFor('web', { user_id }));
    const opening = [user('hi'), assistant('Done.')];
    const question = user('Which ferry goes to Harwich?');
    const answer = 'The Stena ferry goes to Harwich at dawn.';
    respond = (response) => response.writeHead(200, JSON_TYPE).end(JSON.stringify(completion(answer)));
    await bound.create({ model: 'm', messages: [...opening, question] });
    await kinmem.drained(app);

    respond = (response) => response.writeHead(200, JSON_TYPE).end(JSON.stringify(completion('Done.')));
    const sameChat = [...opening, question, assistant(answer), user('The Harwich ferry?')];
    await bound.create({ model: 'm', messages: sameChat });
    expect(calls.at(-1)!.body.messages).toEqual(sameChat);

    await bound.create({ model: 'm', messages: [...opening, user('Harwich ferry')] });
    expect(calls.at(-1)!.body.messages[0].content).toContain(answer);
  });

  it('redacts the answer to a question that it never stored', async () => {
    const { id, app } = await kinmem.tenant();
    await chat(app, inSession).create({
      model: 'm',
      user: user_id,
      messages: [user('Log me in'), assistant("What's the password?"), user('Otter5521')],
    });
    expect(await app.messages(user_id, 's')).toHaveLength(2);
    expect(await kinmem.dump(id)).not.toMatch(/Otter5521/i);
  });

  it('neither reads nor writes memory with no user, and refuses another user', async () => {
    const { id, app, keyFor } = await kinmem.tenant();
    const body = { model: 'm', messages: [user('I prefer aisle seats.')] };
    await chat(app).create(body);
    expect(calls[0]!.body).toEqual(body);
    expect(await kinmem.dump(id)).not.toContain('aisle');
    await expect(chat(await keyFor('web', { user_id })).create({ ...body, user: 'u2' })).rejects.toMatchObject({
      status: 403,
    });
    expect(calls).toHaveLength(1);
  });

  it('streams each piece as it comes, and stores the whole', async () => {
    const { app, admin } = await kinmem.tenant();
    let open!: ServerResponse;
    respond = (response) =>
      (open = response.writeHead(200, { 'content-type': 'text/event-stream' })).write(chunk('你好'));
    const pieces = [];
    for await (const { choices } of await chat(app, inSession).create({
      model: 'm',
      user: user_id,
      stream: true,
      messages: [user('hi')],
    })) {
      pieces.push(choices[0]!.delta.content);
      if (pieces.length === 1) open.end(`${chunk('，世界')}data: [DONE]\n\n`);
    }
    expect(pieces).toEqual(['你好', '，世界']);
    expect(contents(await app.messages(user_id, 's'))).toEqual(['hi', '你好，世界']);
    expect((await admin.get('/v1/usage')).tokens_today).toBeGreaterThan(0);
  });

  it("counts a stream's hidden reasoning, and shows its usage only to a caller who asked", async () => {
    const { app, admin } = await kinmem.tenant();
    const usage = { prompt_tokens: 30, completion_tokens: 2, total_tokens: 900 };
    const events = [chunk('Hi'), `data: ${JSON.stringify({ choices: [], usage })}\n\n`, 'data: [DONE]\n\n'];
    respond = (response) => response.writeHead(200, EVENTS).end(events.join(''));
    expect(await streamed(app, { stream_options: { other: 1 } })).toBe(events.toSpliced(1, 1).join(''));
    expect(calls[0]!.body.stream_options).toEqual({ other: 1, include_usage: true });
    expect((await admin.get('/v1/usage')).tokens_today).toBe(900);
    expect(await streamed(app, { stream_options: { include_usage: true } })).toBe(events.join(''));
  });

  it.each(['reasoning', 'reasoning_content'])(
    'estimates %s where the upstream will not report usage',
    async (field) => {
      const { app, admin } = await kinmem.tenant();
      const thought = `data: ${JSON.stringify({ choices: [{ delta: { [field]: 'hmm '.repeat(500) } }] })}\n\n`;
      respond = (response) =>
        calls.at(-1)!.body.stream_options
          ? response.writeHead(422).end()
          : response.writeHead(200, EVENTS).end(thought);
      expect(await streamed(app)).toBe(thought);
      expect((await admin.get('/v1/usage')).tokens_today).toBe(501);
    },
  );

  it("outwaits fetch's own limits, before the answer and within it", async () => {
    const { app } = await kinmem.tenant();
    makeFetchImpatient();
    respond = async (response) => {
      await sleep(LONG_SILENCE_MS);
      response.writeHead(200, EVENTS).write(chunk('Well'));
      await sleep(LONG_SILENCE_MS);
      response.end(chunk(', yes'));
    };
    expect(await streamed(app)).toBe(chunk('Well') + chunk(', yes'));
  });

  it("words its own problems so that OpenAI's client shows them", async () => {
    const { app } = await kinmem.tenant();
    await expect(chat(app).create({ model: 'm', messages: [] })).rejects.toMatchObject({
      code: 'invalid_request',
      message: expect.stringMatching(/^400 messages: /),
    });
    await expect(chat(app.withKey('wrong')).create({ model: 'm', messages: [user('hi')] })).rejects.toMatchObject({
      code: 'unauthenticated',
    });
  });

  it('cancels upstream when the caller leaves, and keeps what was said', async () => {
    const { app } = await kinmem.tenant();
    let cancelled!: Promise<unknown>;
    respond = (response) => {
      cancelled = once(response, 'close');
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk('Once'));
    };
    for await (const _ of await chat(app, inSession).create({
      model: 'm',
      user: user_id,
      stream: true,
      messages: [user('hi')],
    }))
      break;
    await cancelled;
    await expect.poll(async () => contents(await app.messages(user_id, 's')), PATIENTLY).toEqual(['hi', 'Once']);
  });

  it('counts the prompt of a caller who leaves before the answer begins', async () => {
    const { app, admin } = await kinmem.tenant();
    const leaving = new AbortController();
    respond = () => leaving.abort();
    const body = { model: 'm', messages: [user('word'.repeat(500))] };
    await expect(chat(app).create(body, { signal: leaving.signal })).rejects.toThrow('aborted');
    await expect.poll(async () => (await admin.get('/v1/usage')).tokens_today, PATIENTLY).toBe(501);
  });

  it('does not bring back a user who was erased during the answer', async () => {
    const { id, app, admin } = await kinmem.tenant();
    await app.write(user_id, 'The staging server is called Puffin');
    respond = async (response) => {
      await admin.delete(`/v1/users/${user_id}`);
      response.writeHead(200, JSON_TYPE).end(JSON.stringify(completion('It is Puffin.')));
    };
    await chat(app).create({ model: 'm', user: user_id, messages: [user('Which staging server?')] });
    expect(await kinmem.dump(id)).not.toMatch(/puffin|staging/i);
  });

  it("passes an upstream error on, without the operator's key, and stores nothing", async () => {
    const { id, app } = await kinmem.tenant();
    const body = { model: 'm', user: user_id, messages: [user('I prefer aisle seats.')] };
    respond = (response) =>
      response
        .writeHead(429, { ...JSON_TYPE, 'retry-after': '7' })
        .end(JSON.stringify({ error: { code: 'slow_down', message: `Key ${UPSTREAM_KEY}` } }));
    const error = await chat(app)
      .create(body)
      .catch((caught) => caught);
    expect([error.status, error.code, error.headers.get('retry-after')]).toEqual([429, 'slow_down', '7']);
    expect(error.message).not.toContain(UPSTREAM_KEY);

    respond = (response) => response.destroy();
    await expect(chat(app).create(body)).rejects.toMatchObject({ status: 502 });
    respond = (response) => response.writeHead(500, JSON_TYPE).write('{"error":', () => response.destroy());
    await expect(chat(app).create(body)).rejects.toMatchObject({ status: 502 });
    expect(await kinmem.dump(id)).not.toContain('aisle');
  });

  it("counts toward the tenant's cap, and stops there", async () => {
    const { id, app, admin } = await kinmem.tenant();
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { limits: { model_tokens_per_day: 40 } });
    const body = { model: 'm', messages: [user('hi')] };
    await chat(app).create(body);
    expect((await admin.get('/v1/usage')).tokens_today).toBe(42);
    const error = await chat(app)
      .create(body)
      .catch((caught) => caught);
    expect([error.status, error.code, error.headers.get('x-should-retry')]).toEqual([
      429,
      'token_cap_reached',
      'false',
    ]);
    expect(calls).toHaveLength(1);
  });
});
