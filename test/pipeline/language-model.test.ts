import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '#libs/platform/clock.js';
import { type Client, contents } from '../support/client.js';
import { PATIENTLY, type TestTenant, useKinmem } from '../support/kinmem.js';
import { ModelServer, type RecordedRequest, type Replier } from '../support/model-server.js';
import { answer, memory, shownIn } from '../support/scripted-extraction.js';

const SAID = "I'm left-handed, I live in Ghent and I play the oboe.";
const FACTS = ["I'm left-handed", 'I live in Ghent', 'I play the oboe'];
const GOOD = JSON.stringify(answer(FACTS.map((fact) => memory(fact))));
const SUMMARY = {
  goal: 'Build a search tool',
  progress: '',
  conclusion: '',
  follow_up: ['Rank'],
  task_status: 'open',
  closes: [],
};
const TASK = "Let's build a search tool for my notes.";

const isSummary = (request: RecordedRequest) => 'previous' in shownIn(request);
const nothingToKeep: Replier = (request) => ({ json: isSummary(request) ? SUMMARY : answer() });

describe.each(['openai', 'anthropic'] as const)('with a model that speaks %s', (provider) => {
  let models: ModelServer;
  let tenant: TestTenant;
  let app: Client;
  beforeAll(async () => void (models = await ModelServer.start()));
  afterAll(() => models.close());
  const kinmem = useKinmem(() => ({
    KINMEM_LLM_PROVIDER: provider,
    KINMEM_LLM_MODEL: 'mock',
    KINMEM_LLM_URL: models.url(provider),
    KINMEM_LLM_TIMEOUT_SECONDS: '3',
    KINMEM_EMBEDDING_MODEL: 'words',
    KINMEM_EMBEDDING_URL: models.url(),
  }));
  beforeEach(async () => {
    // An earlier test's summaries would otherwise fall due when the clock moves.
    if (tenant) await kinmem.operator.delete(`/v1/admin/tenants/${tenant.id}`);
    ({ app } = tenant = await kinmem.tenant());
    kinmem.clock.set(`${kinmem.clock.now().getUTCFullYear() + 1}-03-05T02:00Z`);
    models.requests.length = 0;
    models.reply = nothingToKeep;
  });

  const kept = async () => contents(await app.memories('u')).sort();
  const summaryOf = async (session: string) => (await app.get(`/v1/sessions/${session}`, { user_id: 'u' })).summary;
  const change = (changes: Record<string, unknown>) => kinmem.operator.patch(`/v1/admin/tenants/${tenant.id}`, changes);
  /** Skips the waits before retries. Moving the clock would also end the lease of a task that is running. */
  async function outcome(session: string, end = false) {
    const retry = { where: { attempts: { gt: 0 }, leasedUntil: null }, data: { dueAt: new Date(0) } };
    for (;;) {
      await kinmem.api.platform.database.transaction({ tenantId: tenant.id, ownerId: 'u' }, (tx) =>
        tx.task.updateMany(retry),
      );
      const status = await app.flush('u', session, { wait_ms: 150, end });
      if (status !== 'pending') return status;
    }
  }

  test.each([
    ['fenced', `\`\`\`json\n${GOOD}\n\`\`\``],
    ['after reasoning', `<think>Perhaps {"memories": []}</think>${GOOD}`],
    ['with a fence in a string', GOOD.replace('"working":[]', '"working":[{"turn":1,"key":"```json","value":"```"}]')],
  ])('an answer %s is read', async (_, text) => {
    models.reply = text;
    await app.say('u', SAID);
    expect(await kept()).toEqual([...FACTS].sort());
    expect(models.chats).toHaveLength(1);
  });

  test.each<[string, Replier]>([
    ['truncated', { text: GOOD.slice(0, GOOD.indexOf('oboe')), stop: 'truncated' }],
    ['schema_echo', { json: { type: 'object', properties: { memories: { type: 'array' } } } }],
    ['refused', { text: 'I cannot help with that', stop: 'refused' }],
    ['empty', { text: '' }],
    ['invalid', { raw: '' }],
    ['rate_limited', { status: 429 }],
    ['timeout', { delayMs: Infinity }],
  ])('%s is retried, shown and replayed', async (reason, reply) => {
    models.reply = reply;
    const session_id = await app.tell('u', SAID);
    expect(await outcome(session_id)).toBe('failed');
    expect(await tenant.admin.all('/v1/failures')).toMatchObject([{ user_id: 'u', session_id, reason }]);
    expect(await app.get('/v1/status')).toMatchObject({ failed: 1, language_model: 'mock' });
    expect((await tenant.admin.get('/v1/usage')).days).toMatchObject([{ calls: 5 }]);
    expect(await kept()).toEqual([]);

    models.reply = GOOD;
    expect(await tenant.admin.post('/v1/failures/replay')).toEqual({ messages: 1, sessions: 1 });
    expect(await outcome(session_id)).toBe('done');
    expect((await app.memories('u')).map((each) => each.seen_count)).toEqual([1, 1, 1]);
    expect(await tenant.admin.all('/v1/failures')).toEqual([]);
  });

  test("a replay can name one session, and is an admin's", async () => {
    models.reply = { status: 500 };
    const [session_id, other] = [await app.tell('u', SAID), await app.tell('u', SAID)];
    await Promise.all([outcome(session_id), outcome(other)]);
    models.reply = GOOD;
    expect(await app.status('POST', '/v1/failures/replay', { user_id: 'u' })).toBe(403);
    expect(await tenant.admin.status('POST', '/v1/failures/replay', { session_id })).toBe(400);
    await tenant.admin.post('/v1/failures/replay', { user_id: 'u', session_id });
    expect([await outcome(session_id), await outcome(other)]).toEqual(['done', 'failed']);
  });

  test('a batch whose answer is cut off is split', async () => {
    models.reply = (request) => {
      const { turns } = shownIn(request);
      return turns.length > 1 ? { text: '{', stop: 'truncated' } : { json: answer([memory(turns[0].text)]) };
    };
    expect(await outcome(await app.tell('u', FACTS))).toBe('done');
    expect(await kept()).toEqual([...FACTS].sort());
    expect(models.chats[1]!.body.max_tokens).toBeGreaterThan(models.chats[0]!.body.max_tokens);
  });

  test("the same call settles conflicts and repeats, within a memory's project", async () => {
    const said = { reply: 'Sign off as Captain', tea: 'Oolong is my cup of choice', host: 'Everything moved onto Fly' };
    await app.write('u', 'Letters end with Admiral');
    await app.write('u', 'I like oolong');
    await app.write('u', 'Staging is at Hetzner', { project: 'other' });
    models.reply = (request) => {
      const id = (word: string) => shownIn(request).known.find((each: any) => each.content.includes(word)).id;
      const replaces = [id('Admiral')];
      const memories = [memory(said.reply, { replaces }), memory(said.tea, { repeats: id('oolong') })];
      return { json: answer([...memories, memory(said.host, { type: 'decision', replaces: [id('oolong')] })]) };
    };
    await app.say('u', Object.values(said), { project: 'shop' });
    expect(models.chats[0]!.prompt).not.toContain('Hetzner');
    expect(contents(await app.memories('u', { status: 'superseded' }))).toEqual(['Letters end with Admiral']);
    expect((await app.memories('u')).filter((each) => /oolong/i.test(each.content))).toMatchObject([{ seen_count: 2 }]);
  });

  test('words that the model takes from a private memory are not proposed to the team', async () => {
    const secret = 'Deploys go through Jenkins because Bob keeps breaking prod';
    await app.write('u', secret, { project: 'shop' });
    const quote = 'we deploy through Jenkins';
    models.reply = { json: answer([memory(secret, { quote, type: 'convention', subject: 'project', repeats: 1 })]) };
    await app.say('u', `yes, ${quote}`, { project: 'shop' });
    expect(contents(await tenant.admin.all('/v1/reviews'))).toEqual([quote]);
  });

  test("someone met in a project stays in it, unlike the user's own family", async () => {
    const said = ['Dana at Acme is about to be let go', 'my daughter plays the cello'];
    models.reply = { json: answer(said.map((each) => memory(each, { subject: 'other' }))) };
    await app.say('u', said, { project: 'shop' });
    expect(await app.memories('u')).toMatchObject([
      { content: said[1], project: null },
      { content: said[0], project: 'shop' },
    ]);
  });

  test('noise makes no call, and a turn that the model calls a joke is never quoted', async () => {
    await app.say('u', ['ping', 'thanks!', '好的收到'], { end: true });
    expect(models.chats).toEqual([]);
    models.reply = { json: answer([], { left_out: [{ turn: 1, reason: 'joke' }] }) };
    await app.say('u', ['My submarine is parked on the roof', 'The submarine museum opens at nine']);
    const context = await app.context('u', 'submarine');
    expect(context).toContain('museum');
    expect(context).not.toContain('roof');
  });

  test('tokens grow linearly, and are metered as billed', async () => {
    const spent: number[] = [];
    for (let round = 0; round < 20; round++) {
      const turns = Array.from(
        { length: 10 },
        (_, turn) => `Let's build part ${100 + round * 10 + turn} of the importer.`,
      );
      await app.say('u', turns, { session_id: 'long', end: true });
      spent.push(models.usage.input);
    }
    expect(spent[19]! - spent[9]!).toBeLessThan(1.1 * spent[9]!);
    await app.flush('u', 'long', { end: true });
    expect(models.chats).toHaveLength(40);
    const { input, output } = models.usage;
    const usage = await tenant.admin.get('/v1/usage');
    expect(usage.tokens_today).toBe(input + output);
    expect(usage.days).toMatchObject([{ assistant: 'chat', calls: 40, input_tokens: input, output_tokens: output }]);
    expect(await kinmem.operator.get(`/v1/admin/tenants/${tenant.id}/usage`)).toEqual(usage);
  });

  test.each([
    ['the next day', async () => kinmem.clock.advance(DAY)],
    [
      'once it is raised',
      () => change({ limits: { model_tokens_per_day: null } }).then(() => kinmem.clock.advance(2 * MINUTE)),
    ],
  ])('at the cap work waits, and resumes %s', async (_, lift) => {
    await change({ limits: { model_tokens_per_day: 10 } });
    await app.say('u', 'The weather is odd');
    models.reply = GOOD;
    expect(await app.flush('u', await app.tell('u', SAID))).toBe('pending');
    expect(await app.get('/v1/status')).toMatchObject({ pending: 1, failed: 0, paused: 'daily_cap' });
    expect(await app.search('u', 'oboe', { sources: ['message'] })).toHaveLength(1);
    expect(models.chats).toHaveLength(1);
    await lift();
    await expect.poll(kept, PATIENTLY).toHaveLength(3);
  });

  test("a suspended tenant's work waits", async () => {
    models.reply = GOOD;
    await app.tell('u', SAID);
    await change({ suspended: true });
    kinmem.clock.advance(MINUTE);
    const key = { tenantId: tenant.id, ownerId: 'u' };
    const where = { kind: 'extract', dueAt: { gt: kinmem.clock.now() } };
    await expect
      .poll(() => kinmem.api.platform.database.transaction(key, (tx) => tx.task.count({ where })), PATIENTLY)
      .toBe(1);
    expect(models.chats).toEqual([]);
    await change({ suspended: false });
    kinmem.clock.advance(2 * MINUTE);
    await expect.poll(kept, PATIENTLY).toHaveLength(3);
  });

  test("a summary is the model's and can close a task, or is extractive and says so", async () => {
    const first = await app.say('u', TASK, { end: true });
    expect(await summaryOf(first)).toMatchObject({ goal: SUMMARY.goal, task_status: 'open' });
    models.script({ json: answer() }, { json: { ...SUMMARY, task_status: 'done', closes: [1] } });
    await app.say('u', "Let's add the last piece of ranking.", { end: true });
    expect((await summaryOf(first)).task_status).toBe('done');

    const translated = await app.tell('u', '我想做一个笔记搜索工具');
    expect(await outcome(translated, true)).toBe('done');
    const rows = (await kinmem.dump(tenant.id)).split('\n').filter((row) => row.startsWith('summaries'));
    expect(rows.find((row) => row.includes(first))).toContain(',mock,');
    expect(rows.find((row) => row.includes(translated))).toMatch(/笔记搜索工具.*,rules,/);
  });

  test('a summary under way does not bring back a deleted value', async () => {
    const { id } = await app.write('u', 'My cat is called Biscotti');
    models.script({ json: answer() }, async () => {
      await app.delete(`/v1/memories/${id}`, { user_id: 'u' });
      return { json: { ...SUMMARY, goal: 'Build a feeder for Biscotti' } };
    });
    await app.say('u', "Let's build a feeder for Biscotti.", { end: true });
    expect(await kinmem.dump(tenant.id)).not.toContain('Biscotti');
  });

  test('a dry run stores only its tokens, and reports a failure', async () => {
    const body = { user_id: 'u', messages: [{ role: 'user', content: SAID }] };
    models.script(GOOD, { status: 500 });
    expect(await app.post('/v1/extractions/preview', body)).toMatchObject({ extractor: 'mock', kept: { length: 3 } });
    expect(await app.status('POST', '/v1/extractions/preview', body)).toBe(503);
    expect((await tenant.admin.get('/v1/usage')).days).toMatchObject([{ calls: 2 }]);
    expect(await kinmem.dump(tenant.id)).not.toContain('Ghent');
  });

  test('no secret reaches the model or the embedder, and none that the model writes is stored', async () => {
    const token = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`;
    const connection = 'postgres://app:Walrus8842@db.example.com/shop';
    const turns = [
      `${TASK} We publish images to Harbor. Token: ${token}`,
      'OA的密码是Jiade#Mima2099',
      { role: 'tool', content: connection },
      { role: 'assistant', content: `It uses ${connection}. What's the password?` },
    ];
    const leaky = { ...SUMMARY, progress: `Signed in with ${token}` };
    const found = answer([memory('We publish images to Harbor'), memory(`Harbor takes ${token}`, { quote: 'Harbor' })]);
    models.reply = (request) => ({ json: isSummary(request) ? leaky : found });
    await app.post('/v1/extractions/preview', { user_id: 'u', messages: [{ role: 'user', content: turns[0] }] });
    await app.say('u', 'Otter5521', { session_id: await app.tell('u', turns), end: true });

    expect(await kept()).toEqual(['We publish images to Harbor']);
    expect(models.chats).toHaveLength(3);
    expect(models.requests.some(({ input }) => input.join().includes('Harbor'))).toBe(true);
    const seen = JSON.stringify([models.requests, kinmem.logs, await kinmem.dump(tenant.id)]);
    expect(seen).not.toMatch(/ghp_|Jiade|Walrus|Otter/);
  });
});
