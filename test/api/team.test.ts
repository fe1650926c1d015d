import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type Client, contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem({ ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' });

const shop = { project: 'shop' };
const rule = (tool: string) => `In this project we always use ${tool} for packages.`;
const ask = (app: Client, user: string, project = 'shop') =>
  app.context(user, 'which tool do we use for packages?', { project });

async function decideAll(admin: Client, decision: string, content?: string) {
  const decided = [];
  for (const { id } of await admin.all('/v1/reviews'))
    decided.push(await admin.post(`/v1/reviews/${id}`, { decision, content }));
  return decided;
}

describe('team memory', () => {
  it("shares an approved rule within its project, and never a person's preference", async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    await (await keyFor('voice', { team: true })).say('u1', '以后回答都简短一点', shop);
    await (await keyFor('code', { team: true })).say('u1', 'We use pnpm', shop);
    const [proposal, ...others] = await admin.all('/v1/reviews');
    expect(others).toEqual([]);
    expect(
      JSON.stringify([
        await ask(app, 'u2'),
        await app.memories('u2', { status: 'all' }),
        await app.search('u2', 'pnpm', EVERYTHING),
      ]),
    ).not.toContain('pnpm');
    expect(await app.status('GET', `/v1/memories/${proposal.id}`, { user_id: 'u2' })).toBe(404);

    await decideAll(admin, 'approve');
    expect(await ask(app, 'u1', 'blog')).toContain('简短');
    expect((await ask(app, 'u1')).match(/pnpm/g)).toHaveLength(1);
    expect(await ask(app, 'u2')).toMatch(/^(?!.*简短).*team.*pnpm/s);
    expect(await ask(app, 'u2', 'blog')).toBe('');
    expect(await app.memories('u2')).toMatchObject([{ visibility: 'team', user_id: null, sources: [] }]);
  });

  it('makes one proposal of equal ones, and does not make a rejected one again', async () => {
    const { app, admin } = await kinmem.tenant();
    await Promise.all(['u1', 'u2', 'u3'].map((user) => app.say(user, rule('pnpm'), shop)));
    expect(await decideAll(admin, 'reject')).toMatchObject([{ status: 'rejected', seen_count: 3 }]);

    await app.say('u4', rule('pnpm'), shop);
    expect(await admin.all('/v1/reviews')).toEqual([]);
    expect(await ask(app, 'u1')).toContain('pnpm');
    expect(await ask(app, 'u5')).toBe('');
  });

  it("replaces a rule only on approval, shows which is whose meanwhile, and retires the old rule's copies", async () => {
    const { app, admin } = await kinmem.tenant();
    await app.say('u1', rule('pnpm'), shop);
    const [old] = await decideAll(admin, 'approve');
    await app.say('u3', rule('yarn'), shop);

    expect(await ask(app, 'u2')).toMatch(/^(?!.*yarn).*pnpm/s);
    const lines = (await ask(app, 'u3')).split('\n');
    expect(lines.find((line) => line.includes('pnpm'))).toContain('team');
    expect(lines.find((line) => line.includes('yarn'))).toMatch(/^(?!.*team).*unconfirmed/);
    expect(await admin.all('/v1/reviews')).toMatchObject([{ reason: 'proposal', replaces: [{ id: old.id }] }]);

    await decideAll(admin, 'approve');
    for (const user of ['u1', 'u2', 'u3']) expect(await ask(app, user)).toMatch(/^(?!.*pnpm).*yarn/s);
    expect(contents(await app.memories('u1', { visibility: 'private' }))).toEqual([]);
  });

  it("puts the admin's wording in force when a proposal is approved with an edit", async () => {
    const { app, admin } = await kinmem.tenant();
    await app.say('u1', `${rule('pnpm')}`, shop);
    const [approved] = await decideAll(admin, 'approve', 'Packages are installed with Bun.');
    expect(await app.memories('u2')).toMatchObject([
      { id: approved.id, content: 'Packages are installed with Bun.', project: 'shop' },
    ]);
    expect(JSON.stringify(await app.all(`/v1/memories/${approved.id}/history`, { user_id: 'u2' }))).not.toContain(
      'pnpm',
    );
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  it('follows the sharing mode', async () => {
    const [open, off] = [await kinmem.tenant({ sharing: 'open' }), await kinmem.tenant({ sharing: 'off' })];
    for (const { app } of [open, off]) await app.say('u1', rule('pnpm'), shop);
    expect(await ask(open.app, 'u2')).toContain('pnpm');
    expect(await off.admin.memories(undefined, { visibility: 'team', status: 'all' })).toEqual([]);
    expect(await off.app.status('POST', '/v1/memories', { user_id: 'u1', content: 'x', visibility: 'team' })).toBe(403);
  });

  it("refuses a member's correction while sharing is off, and loses no admin's", async () => {
    const { app, admin } = await kinmem.tenant({ sharing: 'off' });
    const { id } = await admin.write('boss', rule('pnpm'), { ...shop, visibility: 'team' });
    const [path, wrong] = [`/v1/memories/${id}/feedback`, { user_id: 'u1', verdict: 'wrong' }];
    const { body } = await app.send('POST', path, { ...wrong, correction: rule('yarn') });
    expect(body).toMatchObject({ status: 403, detail: expect.stringContaining('sharing is off') });
    expect(await admin.all('/v1/reviews')).toEqual([]);

    await app.post(path, wrong);
    expect(await admin.all('/v1/reviews')).toMatchObject([{ id }]);
    await admin.post(path, { ...wrong, correction: rule('yarn') });
    expect(await admin.all('/v1/reviews')).toContainEqual(expect.objectContaining({ content: rule('yarn') }));
  });

  it('is closed to a key that is not marked `team`', async () => {
    const { admin, keyFor } = await kinmem.tenant();
    const { id } = await admin.write('boss', rule('pnpm'), { ...shop, visibility: 'team' });
    const support = await keyFor('support');
    expect([await ask(support, 'u1'), await support.search('u1', 'pnpm'), await support.memories('u1')]).toEqual([
      '',
      [],
      [],
    ]);
    expect(await support.status('GET', `/v1/memories/${id}`, { user_id: 'u1' })).toBe(404);
    expect(await support.status('POST', '/v1/memories', { user_id: 'u1', content: 'x', visibility: 'team' })).toBe(403);
    await support.say('u1', rule('yarn'), shop);
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  it("turns a member's feedback into a review, and leaves changes to an admin", async () => {
    const { app, admin } = await kinmem.tenant();
    const { id } = await admin.write('boss', 'Releases go out on Fridays', { type: 'convention', visibility: 'team' });
    const path = `/v1/memories/${id}`;
    expect(await app.status('PATCH', path, { user_id: 'u1', pinned: true })).toBe(403);
    expect(await app.status('DELETE', path, { user_id: 'u1' })).toBe(403);
    const correction = 'Releases go out on Tuesdays';
    expect(await app.post(`${path}/feedback`, { user_id: 'u1', verdict: 'wrong', correction })).toMatchObject({
      id,
      status: 'active',
      confidence: 1,
    });

    const [flagged, proposed] = await admin.all('/v1/reviews');
    expect([flagged, proposed]).toMatchObject([
      { id, reason: 'feedback' },
      { content: correction, replaces: [{ id }] },
    ]);
    await admin.post(`/v1/reviews/${proposed.id}`, { decision: 'approve' });
    expect(contents(await app.memories('u2'))).toEqual([correction]);
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  it("lets no member's call replace, reword or revive a rule without review", async () => {
    const { app, admin } = await kinmem.tenant();
    const team = { type: 'convention', visibility: 'team' };
    const { id } = await admin.write('boss', 'We use pnpm', team);
    await admin.write('boss', 'We write tests with Vitest', team);
    const ended = await admin.write('boss', 'Releases go out on Fridays', {
      ...team,
      at: daysFromNow(-9),
      expires_at: daysFromNow(-1),
    });

    await app.post(`/v1/memories/${id}/feedback`, {
      user_id: 'u1',
      verdict: 'wrong',
      correction: 'We write tests with Vitest',
    });
    await app.write('u1', 'we use pnpm!', { ...team, type: 'fact', at: daysFromNow(-300) });
    await app.write('u1', 'Releases go out on Fridays', team);

    expect(await app.get(`/v1/memories/${id}`, { user_id: 'u2' })).toMatchObject({
      status: 'active',
      content: 'We use pnpm',
      type: 'convention',
      seen_count: 2,
    });
    expect(await app.context('u2', 'when do releases go out?')).toBe('');
    await admin.post(`/v1/reviews/${ended.id}`, { decision: 'approve' });
    expect(await app.context('u2', 'when do releases go out?')).toContain('Fridays');
  });

  it('brings a rule and its private copies back when what replaced it is rolled back', async () => {
    const { app } = await kinmem.tenant({ sharing: 'open' });
    await app.say('u1', rule('pnpm'), shop);
    const session = await app.say('u2', rule('yarn'), shop);
    await expect.poll(() => app.memories('u1', { visibility: 'private' }), PATIENTLY).toEqual([]);
    await app.delete(`/v1/sessions/${session}`, { user_id: 'u2' });
    expect(contents(await app.memories('u1'))).toEqual([
      expect.stringContaining('pnpm'),
      expect.stringContaining('pnpm'),
    ]);
  });

  it('tells a webhook of each review, once', async () => {
    const { app, admin } = await kinmem.tenant();
    const receiver = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
    onTestFinished(() => receiver.close().closeAllConnections());
    await once(receiver, 'listening');
    const hook = await admin.post('/v1/webhooks', {
      url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`,
      events: ['review.opened'],
    });
    for (const user of ['u1', 'u2']) await app.say(user, rule('pnpm'), shop);
    const [{ id }] = await admin.all('/v1/reviews');
    expect(await admin.all(`/v1/webhooks/${hook.id}/deliveries`)).toMatchObject([
      { type: 'review.opened', data: { memory_id: id, reason: 'proposal' } },
    ]);
  });

  it('withdraws a proposal with its session, but keeps an approved rule, without its source', async () => {
    const { id, app, admin } = await kinmem.tenant();
    const approved = await app.say('u1', rule('pnpm'), shop);
    await decideAll(admin, 'approve');
    const pending = await app.say('u1', 'In this project we always use Vitest for tests.', shop);
    for (const session of [approved, pending]) await app.delete(`/v1/sessions/${session}`, { user_id: 'u1' });

    expect(await admin.memories(undefined, { status: 'all' })).toMatchObject([
      { visibility: 'team', status: 'active', sources: [] },
    ]);
    expect(await kinmem.dump(id)).not.toMatch(/vitest/i);
  });
});
