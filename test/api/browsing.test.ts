import { describe, expect, it } from 'vitest';
import { contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

const ids = (items: { id: string }[]) => items.map(({ id }) => id);

describe('GET /v1/me', () => {
  it('describes every kind of credential', async () => {
    const { id, admin, keyFor } = await kinmem.tenant();
    const narrow = await keyFor('code', { role: 'reader', user_id: 'u1', projects: ['shop'] });
    const token = admin.withKey((await admin.post('/v1/tokens', { user_id: 'u2' })).token);

    expect(await kinmem.operator.get('/v1/me')).toMatchObject({ role: 'operator', tenant: null });
    expect(await admin.get('/v1/me')).toMatchObject({ role: 'admin', user_id: null, team: true, projects: null });
    expect(await token.get('/v1/me')).toMatchObject({ role: 'service', credential: 'token', user_id: 'u2' });
    expect(await narrow.get('/v1/me')).toEqual({
      role: 'reader',
      credential: 'key',
      tenant: { id, name: 'test' },
      assistant: 'code',
      user_id: 'u1',
      team: false,
      projects: ['shop'],
    });
  });
});

describe('GET /v1/users', () => {
  it("pages through a tenant's users, and takes a prefix literally", async () => {
    const { app, admin } = await kinmem.tenant();
    await (await kinmem.tenant()).app.write('stranger', 'I play the oboe');
    const users = ['a%b', 'ada', 'adam', '小李', '小王'];
    for (const user of users) await app.write(user, 'I play the oboe');
    await admin.write('ada', 'We deploy on Fridays', { visibility: 'team' });
    await app.tell('ada', 'hello');

    expect(ids(await admin.all('/v1/users', { limit: 2 })).sort()).toEqual(users);
    expect(ids(await admin.all('/v1/users', { prefix: '小', limit: 1 })).sort()).toEqual(['小李', '小王']);
    expect(ids(await admin.all('/v1/users', { prefix: 'a%' }))).toEqual(['a%b']);
    expect(await admin.all('/v1/users', { prefix: 'ada' })).toEqual([
      { id: 'ada', memories: 1, sessions: 1, last_session_at: expect.any(String) },
      { id: 'adam', memories: 1, sessions: 0, last_session_at: null },
    ]);
    expect(await app.status('GET', '/v1/users')).toBe(403);
    expect(await admin.status('GET', '/v1/users', { cursor: 'nonsense' })).toBe(400);
  });
});

describe('GET /v1/sessions', () => {
  it('gives sessions newest first, each with its own summary, to those who may see them', async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    await app.say('u1', ['帮我写一个对账脚本', '还差导出功能，明天继续。'], {
      session_id: 'a',
      project: 'home',
      end: true,
    });
    await app.tell('u2', 'hello', { session_id: 'a' });
    await app.tell('u1', 'hello', { session_id: 'b', project: 'shop' });
    await app.tell('u1', ['hello', 'again'], { session_id: 'c' });

    expect(await app.all('/v1/sessions', { user_id: 'u1', limit: 1 })).toMatchObject([
      { id: 'c', message_count: 2, summary: null },
      { id: 'b' },
      { id: 'a', summary: { goal: '帮我写一个对账脚本' } },
    ]);
    expect((await admin.all('/v1/sessions', { limit: 3 })).slice(2)).toMatchObject([
      { id: 'a', user_id: 'u2', summary: null },
      { id: 'a', user_id: 'u1' },
    ]);
    expect(ids(await app.all('/v1/sessions', { user_id: 'u1', project: 'shop' }))).toEqual(['b']);
    const shop = await keyFor('shop', { projects: ['shop'] });
    expect(ids(await shop.all('/v1/sessions', { user_id: 'u1' }))).toEqual(['c', 'b']);
    expect(await app.all('/v1/sessions', { user_id: 'nobody' })).toEqual([]);
    expect(await app.status('GET', '/v1/sessions')).toBe(400);
  });
});

describe('filters', () => {
  it('offer the projects and assistants in sight, and find memories by assistant and by words', async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    const [voice, shop] = [await keyFor('voice'), await keyFor('code', { projects: ['shop'] })];
    await voice.write('u1', 'The blog is 100% static', { project: 'blog' });
    await shop.write('u1', 'The Shop deploys on Fridays', { project: 'shop' });
    await app.write('u1', '我在财务部工作');
    await (await keyFor('other')).write('u2', 'The diary is private', { project: 'diary' });
    await admin.write('u2', 'We review every change', { visibility: 'team', project: 'rules' });

    expect(await app.get('/v1/filters', { user_id: 'u1' })).toEqual({
      projects: ['blog', 'rules', 'shop'],
      assistants: ['chat', 'code', 'voice'],
    });
    expect(await shop.get('/v1/filters', { user_id: 'u1' })).toEqual({
      projects: ['shop'],
      assistants: ['chat', 'code'],
    });
    expect((await admin.get('/v1/filters')).projects).toEqual(['blog', 'diary', 'rules', 'shop']);

    const found = async (filter: Record<string, string>) => contents(await app.memories('u1', filter));
    expect(await found({ assistant: 'voice' })).toEqual(['The blog is 100% static']);
    expect(await found({ text: 'FRIDAY  shop' })).toEqual(['The Shop deploys on Fridays']);
    expect(await found({ text: '财务' })).toEqual(['我在财务部工作']);
    expect(await found({ text: '%' })).toEqual(['The blog is 100% static']);
    expect(await found({ text: 'diary' })).toEqual([]);
  });
});

describe('GET /v1/overview', () => {
  it('counts memories by day, and corrections against the assistant that was told', async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    const voice = await keyFor('voice');
    const [lastWeek, today] = [daysFromNow(-7), daysFromNow(0)];
    await app.write('u1', 'I collect stamps', { at: daysFromNow(-90) });
    await app.write('u1', 'I play the oboe', { at: lastWeek });
    const wrong = await voice.write('u1', 'I work in finance', { at: today });
    const edited = await voice.write('u2', 'My dog is called Biscuit', { at: lastWeek });
    await voice.write('u2', 'I am allergic to sesame', { at: today });
    await app.post(`/v1/memories/${wrong.id}/feedback`, { user_id: 'u1', verdict: 'wrong' });
    await admin.patch(`/v1/memories/${edited.id}`, { content: 'My dog is called Brisket' });

    const overview = await admin.get('/v1/overview');
    expect(overview.totals).toEqual([
      { tier: 'long', status: 'active', count: 4 },
      { tier: 'long', status: 'rejected', count: 1 },
      { tier: 'long', status: 'superseded', count: 1 },
    ]);
    expect(overview.days.slice(0, 2)).toEqual([
      { day: lastWeek.slice(0, 10), tier: 'long', status: 'active', count: 1 },
      { day: lastWeek.slice(0, 10), tier: 'long', status: 'superseded', count: 1 },
    ]);
    expect(overview.corrections).toEqual([
      { assistant: 'voice', memories: 3, corrected: 2 },
      { assistant: 'admin', memories: 1, corrected: 0 },
      { assistant: 'chat', memories: 1, corrected: 0 },
    ]);
    expect(overview).toMatchObject({ backlog: { pending: 0 }, usage: { tokens_today: 0 } });
    expect((await (await kinmem.tenant()).admin.get('/v1/overview')).totals).toEqual([]);
  });
});

describe('the audit log', () => {
  it("is filtered and paged, and shows only the tenant's entries", async () => {
    const { admin } = await kinmem.tenant();
    await admin.memories('u1');
    await admin.memories('u2');
    const actions = async (filter = {}) =>
      (await admin.all('/v1/audit', { limit: 2, ...filter })).map((entry) => entry.action);

    expect(await actions()).toEqual([
      'GET /v1/memories',
      'GET /v1/memories',
      'key.create',
      'key.create',
      'tenant.create',
    ]);
    expect(await actions({ actor: 'operator' })).toEqual(['key.create', 'tenant.create']);
    expect(await actions({ action: 'tenant.create' })).toEqual(['tenant.create']);
    expect(await actions({ since: daysFromNow(1) })).toEqual([]);
    expect(await admin.all('/v1/audit', { user_id: 'u2' })).toMatchObject([
      { actor: 'admin', credential: 'key', key_id: expect.any(String), user_id: 'u2' },
    ]);
  });

  it("keeps the operator's acts after their tenant has gone", async () => {
    const { id } = await kinmem.tenant();
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { suspended: true, limits: { requests_per_minute: 9 } });
    await kinmem.operator.delete(`/v1/admin/tenants/${id}`);

    expect(await kinmem.operator.all('/v1/admin/audit', { tenant_id: id, limit: 3 })).toMatchObject([
      { action: 'tenant.delete', tenant_name: 'test' },
      { action: 'tenant.update', target: 'suspended=true,requests_per_minute=9' },
      { action: 'key.create' },
      { action: 'tenant.create' },
    ]);
  });
});
