import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, it } from 'vitest';
import { addItems, Owners } from '#libs/memory/index.js';
import { newId, wholeTenant } from '#libs/platform/database/index.js';
import { contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { PATIENTLY, useKinmem } from '../support/kinmem.js';
import { ModelServer, wordVector } from '../support/model-server.js';
import { startReceiver } from '../support/receiver.js';
import { answer, memory } from '../support/scripted-extraction.js';
import { ON_SERVERS } from '../support/storage.js';

const models = await ModelServer.start();
afterAll(() => models.close());
const ENV = {
  KINMEM_EMBEDDING_MODEL: 'mock',
  KINMEM_EMBEDDING_URL: models.url(),
  KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1',
};
const kinmem = useKinmem(ENV);

const user_id = 'u1';

/** The tenant's rows, and on real servers also all that pg_dump and Redis give. */
async function everythingStored(tenantId: string): Promise<string> {
  const rows = await kinmem.dump(tenantId);
  if (!ON_SERVERS) return rows;
  const { DATABASE_URL, REDIS_URL } = kinmem.storage.env;
  const env = { ...process.env, PGOPTIONS: `-c kinmem.tenant=${tenantId} -c kinmem.everyone=on` };
  const options = ['--enable-row-security', '--data-only', DATABASE_URL!];
  const { stdout } = await promisify(execFile)('pg_dump', options, { env, maxBuffer: 2 ** 28 });

  const redis = new Redis(REDIS_URL!);
  const readers: Record<string, (key: string) => Promise<unknown>> = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, '0', '-1'),
    stream: (key) => redis.xrange(key, '-', '+'),
    none: async () => null,
  };
  const keys = await redis.keys(`kinmem:${new URL(DATABASE_URL!).pathname.slice(1)}:*`);
  const values = await Promise.all(keys.map(async (key) => [key, await readers[await redis.type(key)]!(key)]));
  redis.disconnect();
  expect(keys).not.toEqual([]);
  return [rows, stdout, JSON.stringify(values)].join('\n');
}

/** Copies a memory, which is far quicker than writing each copy through the API. */
function multiply(tenantId: string, memoryId: string, copies: number) {
  return kinmem.api.app.get(Owners).write({ tenantId, ownerId: user_id }, async (held) => {
    const { tx, key } = held;
    const memory: any = await tx.memory.findFirst({ where: { ...key, id: memoryId } });
    const statement: any = await tx.statement.findFirst({ where: { ...key, memoryId } });
    const data = Array.from({ length: copies }, (_, n) => ({
      ...memory,
      id: newId(),
      content: `${memory.content}${n}`,
    }));
    await tx.memory.createMany({ data });
    await tx.statement.createMany({ data: data.map(({ id }) => ({ ...statement, id: newId(), memoryId: id })) });
    const vectors = new Map(data.map(({ content }) => [content, Float32Array.from(wordVector(content, 64))]));
    const items = data.map(({ id, content }) => ({ id, project: null, text: content }));
    await addItems(held, 'memory', items, { space: 'mock#64', vectors });
  });
}

describe('erasing a user', () => {
  it('is for an admin or that user, and revokes the keys bound to them', async () => {
    const { id, admin, app, keyFor } = await kinmem.tenant();
    await app.write(user_id, 'I live in Ghent');
    const own = await keyFor('phone', { user_id });
    const refused = [
      app,
      await keyFor('other', { user_id: 'u2' }),
      await keyFor('reader', { user_id, role: 'reader' }),
      await keyFor('narrow', { user_id, projects: ['shop'] }),
    ];
    for (const client of refused) expect(await client.status('DELETE', '/v1/users/u1')).toBe(403);
    for (const path of ['/v1/users', '/v1/users/', '/v1/users/u1?project=shop'])
      expect(await admin.status('DELETE', path)).toBeOneOf([400, 404]);
    expect(await app.memories(user_id)).toHaveLength(1);

    expect(await own.delete('/v1/users/u1')).toMatchObject({ memories: 1, keys: 3 });
    expect(await own.status('GET', '/v1/memories')).toBe(401);
    expect(await admin.delete('/v1/users/u1')).toMatchObject({ memories: 0, keys: 0 });
    const mentioning = (await kinmem.dump(id)).split('\n').filter((row) => row.includes(',u1,'));
    expect(mentioning).toEqual(Array(2).fill(expect.stringMatching(/^audit_entries .*user\.erase/)));
  });

  it("ends the user's tokens, but not those made afterwards", async () => {
    const { app } = await kinmem.tenant();
    const token = async () => app.withKey((await app.post('/v1/tokens', { user_id })).token);
    const old = await token();
    await old.delete('/v1/users/u1');
    expect(await old.status('POST', '/v1/memories', { content: 'I live in Ghent' })).toBe(401);
    expect(await (await token()).status('POST', '/v1/memories', { content: 'I live in Ghent' })).toBe(201);
  });

  it('keeps what the team has in force, without its author or their own words', async () => {
    const { id, admin, app } = await kinmem.tenant();
    const share = (content: string) => app.write(user_id, content, { visibility: 'team', project: 'shop' });
    const reworded = await share('We use pnpm because Marguerite insists');
    await admin.post(`/v1/reviews/${reworded.id}`, { decision: 'approve', content: 'We use pnpm' });
    await share('Deploys go through Spinnaker');
    await admin.write(user_id, 'Releases are cut on Tuesdays', { visibility: 'team' });
    await admin.patch('/v1/settings', { sharing: 'open' });
    await share('Commit messages are in English');

    expect(await admin.delete('/v1/users/u1')).toMatchObject({ proposals: 1 });
    const kept = await admin.memories(undefined, { status: 'all' });
    expect(kept.map((each) => [each.content, each.status, each.sources])).toEqual(
      ['Commit messages are in English', 'Releases are cut on Tuesdays', 'We use pnpm'].map((each) => [
        each,
        'active',
        [],
      ]),
    );
    expect(await kinmem.dump(id)).not.toMatch(/Marguerite|Spinnaker|^(?!audit_entries).*,u1,/im);
  });
});

describe('deleting a memory', () => {
  async function afterDeleting(said: (string | Record<string, unknown>)[][], word: string) {
    const t = await kinmem.tenant();
    const sessions = [];
    for (const turns of said) sessions.push(await t.app.say(user_id, turns));
    const { id } = (await t.app.memories(user_id)).findLast((each) => each.content.includes(word));
    await t.app.delete(`/v1/memories/${id}`, { user_id });
    const messages = await Promise.all(sessions.map(async (each) => contents(await t.app.messages(user_id, each))));
    return { ...t, messages: messages.flat() };
  }
  const reply = (content: string) => ({ role: 'assistant', content });

  it('leaves an everyday word where it means something else', async () => {
    const later = [reply('The cable is too short. I will keep my answers short.')];
    const t = await afterDeleting([['I prefer short answers.', reply('Short it is.')], later], 'short');
    expect(t.messages).toEqual(['[deleted]', '[deleted]', 'The cable is too short. [deleted]']);
  });

  it('leaves a value to the memories that also hold it', async () => {
    const t = await afterDeleting(
      [['I live in Leeds.', 'My sister lives in Leeds.'], [reply('You live in Leeds.')]],
      'I live',
    );
    expect(t.messages).toEqual(['[deleted]', 'My sister lives in Leeds.', '[deleted]']);
    expect(await t.app.memories(user_id)).toMatchObject([{ sources: [{ quote: expect.stringContaining('Leeds') }] }]);
  });

  it('removes the echo of a memory that has no value of its own', async () => {
    const t = await afterDeleting(
      [['I am diabetic.', reply('As you are diabetic, skip the syrup. Add berries.')]],
      'diabetic',
    );
    expect(await kinmem.dump(t.id)).not.toMatch(/diabet/i);
    expect(t.messages[1]).toBe('[deleted] Add berries.');
  });

  it("is refused to a key that may not write to another version's project", async () => {
    const { app, keyFor } = await kinmem.tenant();
    const old = await app.write(user_id, 'Deploys go through Argo', { project: 'shop' });
    const { id } = await app.patch(`/v1/memories/${old.id}`, { user_id, project: 'blog' });
    const blog = await keyFor('blog', { projects: ['blog'] });
    expect(await blog.status('DELETE', `/v1/memories/${id}`, { user_id })).toBe(403);
    expect(await app.memories(user_id)).toMatchObject([{ project: 'blog' }]);
  });

  it('blanks a quote of many pages', async () => {
    const t = await kinmem.tenant();
    const quote = Array.from({ length: 4000 }, (_, n) => `quince ${n}`).join(' ');
    await t.app.say(user_id, reply(`You wrote: ${quote}`));
    const { id } = await t.app.write(user_id, 'I live in Wisteria Lane');
    await kinmem.api.platform.database.transaction(wholeTenant({ tenantId: t.id }), (tx) =>
      tx.statement.updateMany({ data: { quote } }),
    );
    await t.app.delete(`/v1/memories/${id}`, { user_id });
    expect(await kinmem.dump(t.id)).not.toMatch(/quinc/);
  });

  it('reaches the quote of another proposal from the same sentence', async () => {
    const t = await kinmem.tenant();
    const { id } = await t.app.write(user_id, 'I live in Wisteria Lane');
    await t.app.say(user_id, 'We always use pnpm.', { project: 'shop' });
    const quote = 'Here in Wisteria Lane we always use pnpm';
    await kinmem.api.platform.database.transaction(wholeTenant({ tenantId: t.id }), (tx) =>
      tx.statement.updateMany({ where: { sessionId: { not: null } }, data: { quote } }),
    );
    await t.app.delete(`/v1/memories/${id}`, { user_id });
    expect(await kinmem.dump(t.id)).not.toMatch(/Wisteria/i);
    expect(await t.admin.all('/v1/reviews')).toHaveLength(1);
  });
});

describe('with a job in flight', () => {
  async function withHeldJob() {
    const t = await kinmem.tenant();
    const receiver = await startReceiver();
    await t.admin.post('/v1/webhooks', { url: receiver.url, events: ['reminder.due'] });
    await t.app.say(user_id, ['帮我写一份紫藤巷的装修方案', '紫藤巷的方案还没写完，明天继续。'], { end: true });
    await t.app.write(user_id, '我住在紫藤巷', { at: daysFromNow(-9) });
    await t.app.write(user_id, '我搬到苏州了');
    await t.app.write(user_id, '去紫藤巷看房', { event_at: daysFromNow(0.5) });
    await t.app.put('/v1/sessions/s/working/street', { user_id, value: '紫藤巷' });
    const { id } = await t.app.write(user_id, '紫藤巷的门牌');
    expect(await t.app.context(user_id, '紫藤巷', { session_id: 's' })).toContain('紫藤巷');
    await expect.poll(() => receiver.calls.length, PATIENTLY).toBe(1);
    await kinmem.drained(t.app);

    const llm = { KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_API_KEY: 'unused' };
    await kinmem.start({ ...ENV, ...llm, KINMEM_LLM_URL: models.url() });
    const hold = async () => {
      await t.app.context(user_id, '紫藤巷', { session_id: 's' });
      const calls = models.chats.length;
      const finish = await new Promise<() => void>((held, failed) => {
        models.script(() => new Promise((reply) => held(() => reply({ json: ANSWER }))));
        t.app
          .tell(user_id, SAID, { session_id: 's' })
          .then(() => t.app.flush(user_id, 's', { wait_ms: 0 }))
          .catch(failed);
      });
      return async () => {
        finish();
        // A stop waits for the jobs under way.
        await kinmem.start(ENV);
        expect(models.chats).toHaveLength(calls + 1);
      };
    };
    return { ...t, memoryId: id, hold };
  }
  const SAID = '我喜欢紫藤巷的面馆。';
  const ANSWER = answer([memory(SAID, { type: 'preference' })]);

  it('a user is erased from every answer, table and queue', { timeout: 400_000 }, async () => {
    const t = await withHeldJob();
    await multiply(t.id, t.memoryId, 1250 - (await t.app.memories(user_id, { status: 'all' })).length);
    for (const street of ['梧桐街', '银杏路', '海棠里', '松柏道', '石榴坊'])
      await t.app.write('u2', `${street}有一家书店`);
    const finishJob = await t.hold();
    const before = await everythingStored(t.id);
    for (const table of ['memories', 'messages', 'summaries', 'working_notes', 'postings', 'webhook_deliveries'])
      expect(before).toMatch(new RegExp(`^${table} .*紫藤`, 'm'));

    expect(await t.admin.delete('/v1/users/u1')).toMatchObject({ memories: 1250, messages: 3, summaries: 1 });
    for (const step of [async () => {}, finishJob]) {
      await step();
      const answers = [
        await t.app.search(user_id, '紫藤巷', EVERYTHING),
        await t.app.context(user_id, '紫藤巷'),
        await t.admin.memories(undefined, { status: 'all' }),
        await t.admin.all('/v1/reminders'),
      ];
      expect(JSON.stringify([answers, kinmem.logs])).not.toContain('紫藤');
      const stored = await everythingStored(t.id);
      expect(stored).toContain('梧桐街');
      expect(stored).not.toMatch(/紫藤|藤巷/);
      expect(await kinmem.dump(t.id)).not.toMatch(/^(?!audit_entries).*,u1,/m);
      expect(await t.app.memories('u2')).toHaveLength(5);
    }
  });

  it('a tenant is erased too', { timeout: 400_000 }, async () => {
    const t = await withHeldJob();
    const finishJob = await t.hold();
    await kinmem.operator.delete(`/v1/admin/tenants/${t.id}`);
    await finishJob();
    expect(await kinmem.dump(t.id)).toBe('');
    expect(await everythingStored(t.id)).not.toMatch(/紫藤|藤巷/);
  });
});
