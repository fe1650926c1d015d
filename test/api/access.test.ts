import { randomUUID } from 'node:crypto';
import jwt from 'jsonwebtoken';
import { describe, expect, it } from 'vitest';
import { HOUR, SECOND } from '#libs/platform/clock.js';
import { Client, contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { ON_SERVERS } from '../support/storage.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

const PUBLIC = /^(\/|\/assets\/:file|\/health\/(live|ready)|\/openapi\.json|\/docs.*)$/;

/** What the router itself serves, so that a route cannot escape by being left out of the OpenAPI document. */
function routes(): { method: string; path: string }[] {
  const tree = kinmem.api.app.getHttpAdapter().getInstance().printRoutes({ commonPrefix: false });
  const parents: string[] = [];
  return [...tree.matchAll(/^(.*)[├└]── (\S+)(?: \((.*)\))?$/gm)].flatMap(([, indent, segment, methods]) => {
    parents.splice(indent!.length / 4, Infinity, segment!);
    return (methods?.split(', ') ?? []).map((method) => ({ method, path: parents.join('') }));
  });
}

const guarded = () => routes().filter(({ path }) => !PUBLIC.test(path));
const concrete = (path: string) => path.replace(/:\w+/g, () => randomUUID());

describe('every route', () => {
  it('needs a credential, apart from the public ones', async () => {
    expect(guarded().length).toBeGreaterThan(30);
    expect(kinmem.api.app.getHttpAdapter().getInstance().hasRoute({ method: 'GET', url: '/*' })).toBe(false);
    for (const { method, path } of guarded()) {
      for (const key of [undefined, 'nonsense', `km_${'0'.repeat(64)}`]) {
        expect(await kinmem.operator.withKey(key).status(method, concrete(path)), `${method} ${path}`).toBe(401);
      }
    }
    for (const path of ['/health/live', '/health/ready', '/openapi.json', '/docs']) {
      expect(await kinmem.operator.withKey().status('GET', path), path).toBe(200);
    }
  });

  it("is either the operator's or a tenant's, apart from the one that says which a credential is", async () => {
    const { admin } = await kinmem.tenant();
    for (const { method, path } of guarded().filter((route) => route.path !== '/v1/me')) {
      const outsider = path.startsWith('/v1/admin/') ? admin : kinmem.operator;
      expect(await outsider.status(method, concrete(path)), `${method} ${path}`).toBe(403);
    }
  });

  it('refuses a reader, unless it only reads', async () => {
    const reader = await (await kinmem.tenant()).keyFor('reader', { role: 'reader' });
    const allowed = [];
    for (const { method, path } of guarded().filter((route) => !['GET', 'HEAD'].includes(route.method))) {
      if ((await reader.status(method, concrete(path))) !== 403) allowed.push(path);
    }
    expect(allowed.sort()).toEqual(['/mcp', '/mcp', '/v1/context', '/v1/context/preview', '/v1/search']);
  });

  it('is in the OpenAPI document, under a name of its own', async () => {
    const { paths } = await kinmem.operator.withKey().get('/openapi.json');
    const described = guarded().filter(({ method }) => method !== 'HEAD');
    const names = described.map(
      ({ method, path }) => paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()]?.operationId,
    );
    expect(new Set(names.filter(Boolean)).size).toBe(described.length);
  });
});

describe('keys and tokens', () => {
  it('stores only a hash of a key, and shows the key once', async () => {
    const { id, admin } = await kinmem.tenant();
    const { key } = await admin.post('/v1/keys', { name: 'voice', role: 'service' });
    const listed = await admin.all('/v1/keys', { limit: 1 });
    expect(listed.map((each) => each.name)).toEqual(['voice', 'chat', 'admin']);
    expect(JSON.stringify(listed) + (await kinmem.dump(id)) + kinmem.logs.join()).not.toContain(key.slice(3, 20));
  });

  it('ends a key and its tokens on revocation, which only its own tenant can do', async () => {
    const { admin } = await kinmem.tenant();
    const { id, key } = await admin.post('/v1/keys', { name: 'web', role: 'service' });
    const { token } = await admin.withKey(key).post('/v1/tokens', { user_id: 'u1' });
    expect(await (await kinmem.tenant()).admin.status('DELETE', `/v1/keys/${id}`)).toBe(404);
    expect(await admin.withKey(token).status('GET', '/v1/memories')).toBe(200);

    await admin.delete(`/v1/keys/${id}`);
    for (const dead of [key, token]) expect(await admin.withKey(dead).status('GET', '/v1/status')).toBe(401);
  });

  it('ends keys and tokens when they expire', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const key = await keyFor('temporary', { expires_at: daysFromNow(1 / 12) });
    const token = app.withKey((await app.post('/v1/tokens', { user_id: 'u1', ttl_seconds: 60 })).token);
    const statuses = () => Promise.all([key, token].map((each) => each.status('GET', '/v1/status')));

    expect(await statuses()).toEqual([200, 200]);
    kinmem.clock.advance(HOUR);
    expect(await statuses()).toEqual([200, 401]);
    kinmem.clock.advance(HOUR);
    expect(await statuses()).toEqual([401, 401]);
    kinmem.clock.set(new Date());
  });

  it("gives an admin's token a user's rights only, and refuses an altered or unsigned one", async () => {
    const { admin } = await kinmem.tenant();
    const { token } = await admin.post('/v1/tokens', { user_id: 'u1' });
    expect(await admin.withKey(token).status('GET', '/v1/keys')).toBe(403);
    expect(await admin.withKey(token).status('POST', '/v1/tokens', {})).toBe(403);

    const claims = { ...(jwt.decode(token) as object), sub: 'u2' };
    for (const forged of [jwt.sign(claims, 'another secret'), jwt.sign(claims, null, { algorithm: 'none' })]) {
      expect(await admin.withKey(forged).status('GET', '/v1/memories')).toBe(401);
    }
  });

  it('gives each of many tokens that arrive together its own user and tenant', async () => {
    const tenants = [await kinmem.tenant(), await kinmem.tenant()];
    const callers = await Promise.all(
      Array.from({ length: 20 }, async (_, n) => {
        const { id, app } = tenants[n % 2]!;
        const { token } = await app.post('/v1/tokens', { user_id: `u${n}` });
        return { client: app.withKey(token), identity: { user_id: `u${n}`, tenant: { id } } };
      }),
    );
    await Promise.all(
      callers.map(async ({ client, identity }) => expect(await client.get('/v1/me')).toMatchObject(identity)),
    );
  });

  it('keeps a key to its projects', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const hidden = await app.write('u1', 'The blog deploys on Mondays', { project: 'blog' });
    const general = await app.write('u1', 'Deploys need a changelog entry');
    const blogSession = await app.tell('u1', 'How does the blog deploy?', { project: 'blog' });
    const shop = await keyFor('shop', { projects: ['shop'] });
    await shop.write('u1', 'The shop deploys on Fridays', { project: 'shop' });
    await shop.say('u1', "I'm allergic to sesame.", { project: 'shop' });

    const seen = JSON.stringify([
      await shop.memories('u1'),
      await shop.search('u1', 'deploys', EVERYTHING),
      await shop.context('u1', 'blog deploys', { project: 'blog' }),
    ]);
    expect(seen).toMatch(/Fridays.*changelog/);
    expect(seen).not.toContain('blog');
    expect(await shop.status('GET', `/v1/memories/${hidden.id}`, { user_id: 'u1' })).toBe(404);
    expect(await shop.status('DELETE', `/v1/memories/${general.id}`, { user_id: 'u1' })).toBe(403);
    for (const project of ['blog', undefined])
      expect(await shop.status('POST', '/v1/memories', { user_id: 'u1', content: 'x', project })).toBe(403);
    const hiddenSession = await app.say('u1', "I'm allergic to sesame.", { project: 'blog' });
    const allergy = (await shop.memories('u1')).find((memory) => memory.content.includes('sesame'));
    expect([allergy.seen_count, allergy.sources.length]).toEqual([2, 1]);
    expect(await shop.get('/v1/export', { user_id: 'u1' })).not.toContain(hiddenSession);
    await app.tell('u1', 'The billing service is on CockroachDB, right?', { session_id: blogSession });
    const { id } = await shop.write('u1', 'The billing service is on CockroachDB', { project: 'shop' });
    await shop.delete(`/v1/memories/${id}`, { user_id: 'u1' });
    expect(contents(await app.messages('u1', blogSession)).join()).toContain('CockroachDB');
    const takeOver = {
      user_id: 'u1',
      session_id: blogSession,
      project: 'shop',
      messages: [{ role: 'user', content: 'x' }],
    };
    expect(await shop.status('POST', '/v1/messages', takeOver)).toBe(403);
  });
});

describe('tenants', () => {
  it('can be renamed, limited, suspended and resumed', async () => {
    const { id, app } = await kinmem.tenant();
    const path = `/v1/admin/tenants/${id}`;
    await kinmem.operator.patch(path, { name: '青鸾', suspended: true, limits: { model_tokens_per_day: 5 } });
    expect((await app.send('GET', '/v1/status')).body).toMatchObject({ status: 403, code: 'tenant_suspended' });
    await kinmem.operator.patch(path, { suspended: false });
    expect(await app.status('GET', '/v1/status')).toBe(200);
    expect(await kinmem.operator.get(path)).toMatchObject({
      name: '青鸾',
      limits: { model_tokens_per_day: 5, requests_per_minute: null },
    });
  });

  it('are held to their request limit, each by itself', async () => {
    const [limited, other] = [await kinmem.tenant(), await kinmem.tenant()];
    await kinmem.operator.patch(`/v1/admin/tenants/${limited.id}`, { limits: { requests_per_minute: 3 } });
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => limited.app.send('GET', '/v1/status')));
    const refused = answers.filter(({ status }) => status === 429);
    expect(refused).toHaveLength(2);
    expect(await other.app.status('GET', '/v1/status')).toBe(200);

    kinmem.clock.advance(Number(refused[0]!.headers.get('retry-after')) * SECOND);
    expect(await limited.app.status('GET', '/v1/status')).toBe(200);
  });

  it.runIf(ON_SERVERS)('have one request limit across API processes', async () => {
    const { id, app } = await kinmem.tenant();
    const elsewhere = new Client((await kinmem.add('api', KEYWORDS_ONLY)).url, app.key);
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { limits: { requests_per_minute: 3 } });
    const statuses = await Promise.all(
      [app, elsewhere, app, elsewhere].map((each) => each.status('GET', '/v1/status')),
    );
    expect(statuses.sort((a, b) => a - b)).toEqual([200, 200, 200, 429]);
  });

  it('can find and revoke the key that has used their limit up', async () => {
    const { id, admin } = await kinmem.tenant();
    const runaway = await admin.post('/v1/keys', { name: 'runaway', role: 'service' });
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { limits: { requests_per_minute: 1 } });
    await admin.withKey(runaway.key).get('/v1/status');
    expect(await admin.status('GET', '/v1/settings')).toBe(429);

    expect(await admin.status('GET', '/v1/me')).toBe(200);
    expect(await admin.all('/v1/keys')).toContainEqual(expect.objectContaining({ id: runaway.id }));
    await admin.delete(`/v1/keys/${runaway.id}`);
    expect(await admin.withKey(runaway.key).status('GET', '/v1/me')).toBe(401);
  });

  it('leave no row behind when deleted', async () => {
    const [gone, kept] = [await kinmem.tenant(), await kinmem.tenant()];
    for (const { app } of [gone, kept]) await app.say('u1', 'In this project we always use pnpm.', { project: 'shop' });
    await kinmem.operator.delete(`/v1/admin/tenants/${gone.id}`);

    expect(await kinmem.dump(gone.id)).toBe('');
    expect(await gone.app.status('GET', '/v1/status')).toBe(401);
    expect(await kept.app.search('u1', 'pnpm')).toHaveLength(1);
  });

  it('have settings of their own', async () => {
    const [changed, other] = [await kinmem.tenant({ confidential_terms: ['Heron'] }), await kinmem.tenant()];
    expect(await changed.admin.patch('/v1/settings', { sharing: 'off' })).toMatchObject({
      confidential_terms: ['Heron'],
      sharing: 'off',
      context_max_tokens: 800,
    });
    expect((await changed.app.write('u1', 'The launch of Heron is secret')).content).not.toContain('Heron');
    expect((await other.app.write('u1', 'The launch of Heron is secret')).content).toContain('Heron');
  });
});

describe('owners with the same user and session ids', () => {
  it('each get only their own, however their writes interleave', async () => {
    const [a, b] = [await kinmem.tenant(), await kinmem.tenant()];
    const owners = [
      { app: a.app, user: 'u1', says: 'Remember that our codename is Heron', mark: 'Heron' },
      { app: b.app, user: 'u1', says: '记住，我们的代号是青鸾', mark: '青鸾' },
      { app: a.app, user: 'u10', says: 'Remember that I collect stamps', mark: 'stamps' },
    ];
    await Promise.all(
      Array.from({ length: 201 }, (_, n) => owners[n % 3]!).map(({ app, user, says }) =>
        app.tell(user, says, { session_id: 's1' }),
      ),
    );

    for (const { app, user, mark } of owners) {
      expect(await app.flush(user, 's1')).toBe('done');
      const [memory] = await app.memories(user);
      expect(memory.seen_count).toBe(67);
      const query = 'codename 代号 collect stamps';
      const history = await app.get(`/v1/memories/${memory.id}/history`, { user_id: user });
      for (const answer of [
        memory,
        history,
        await app.search(user, query, EVERYTHING),
        await app.context(user, query.slice(0, 8) + mark),
        await app.messages(user, 's1'),
      ]) {
        expect(
          [...new Set(JSON.stringify(answer).match(/Heron|青鸾|stamps/g))].filter((each) => each !== mark),
        ).toEqual([]);
      }
      expect(await app.context(user, mark)).toContain(mark);
    }
  });

  it("cannot reach each other's records by id", async () => {
    const [a, b] = [await kinmem.tenant(), await kinmem.tenant()];
    const { id } = await a.app.write('u1', 'Our codename is Heron');
    const session = await a.app.tell('u1', 'hello');
    const attempts = [
      ['GET', `/v1/memories/${id}`],
      ['GET', `/v1/memories/${id}/history`],
      ['PATCH', `/v1/memories/${id}`, { content: 'changed' }],
      ['POST', `/v1/memories/${id}/feedback`, { verdict: 'wrong' }],
      ['DELETE', `/v1/memories/${id}`],
      ['GET', `/v1/sessions/${session}/messages`],
      ['POST', `/v1/sessions/${session}/flush`],
      ['DELETE', `/v1/sessions/${session}`],
    ] as const;
    for (const [stranger, user_id] of [
      [b.app, 'u1'],
      [b.admin, 'u1'],
      [a.app, 'u10'],
    ] as const) {
      for (const [method, path, body] of attempts)
        expect(await stranger.status(method, path, { user_id, ...body }), `${method} ${path}`).toBe(404);
    }
    expect(await a.app.memories('u1')).toMatchObject([{ id, content: 'Our codename is Heron' }]);
    expect((await b.app.get('/v1/status')).pending).toBe(0);
  });

  it("never take a missing user for everyone, except an admin's, which is audited", async () => {
    const { id, app, admin } = await kinmem.tenant();
    await app.write('u1', 'I play the oboe');
    await app.write('u10', 'I collect stamps');
    const token = app.withKey((await app.post('/v1/tokens', { user_id: 'u1' })).token);

    expect(await app.status('GET', '/v1/memories')).toBe(400);
    expect(await admin.status('POST', '/v1/search', { query: 'stamps' })).toBe(400);
    expect(await token.status('GET', '/v1/memories', { user_id: 'u10' })).toBe(403);
    expect(contents(await token.memories(undefined))).toEqual(['I play the oboe']);
    expect(await kinmem.dump(id)).not.toContain('GET /v1/memories');
    expect(await admin.memories(undefined)).toHaveLength(2);
    expect(await kinmem.dump(id)).toMatch(/^audit_entries .*GET \/v1\/memories/m);
  });
});
