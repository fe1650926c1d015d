import { randomBytes, randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND } from '#libs/platform/clock.js';
import { TEAM } from '#libs/platform/database/index.js';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { startReceiver } from '../support/receiver.js';

const ENV = { ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' };
const kinmem = useKinmem(ENV, ['serve']);

const ISSUER = 'https://id.example.test';
const seconds = () => Math.floor(kinmem.clock.now().getTime() / SECOND);
const usualClaims = () => ({ iss: ISSUER, aud: 'memory', sub: 'ada', iat: seconds(), exp: seconds() + 86_400 });

async function signingKey(alg = 'ES256', header: { kid?: string } = { kid: randomUUID() }) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const sign = (claims = {}) =>
    new SignJWT({ ...usualClaims(), ...claims }).setProtectedHeader({ alg, ...header }).sign(privateKey);
  return { jwk: { ...(await exportJWK(publicKey)), ...header }, sign };
}

/** A tenant, and its identity provider on loopback. */
async function company(settings = {}) {
  const [server, key] = [await startReceiver(), await signingKey()];
  const publish = (...keys: { jwk: object }[]) =>
    void (server.answer = (response) => response.end(JSON.stringify({ keys: keys.map(({ jwk }) => jwk) })));
  publish(key);
  const signIn = { issuer: ISSUER, audience: 'memory', jwks_url: server.url, algorithms: ['ES256'], ...settings };
  const tenant = await kinmem.tenant({ sign_in: signIn });
  const as = async (token: string | Promise<string>) => tenant.app.withKey(`${tenant.id}.${await token}`);
  const answer = async (token: string | Promise<string>) => (await as(token)).send('GET', '/v1/me');
  const status = async (token: string | Promise<string>) => (await answer(token)).status;
  return { ...tenant, server, key, publish, signIn, as, answer, status };
}

describe('company sign-in', () => {
  it("gives one user's rights, and no more", async () => {
    const { app, admin, as, key } = await company();
    await app.write('bob', 'I collect stamps');
    await admin.write('bob', 'We deploy on Fridays', { visibility: 'team' });
    const ada = await as(key.sign({ role: 'admin' }));
    const written = await ada.post('/v1/memories', { content: 'I play the oboe' });

    expect(written).toMatchObject({ user_id: 'ada', sources: [{ assistant: 'sign-in' }] });
    expect(contents(await ada.memories(undefined))).toEqual(['I play the oboe']);
    expect(await ada.status('GET', '/v1/memories', { user_id: 'bob' })).toBe(403);
    expect(await ada.status('GET', '/v1/settings')).toBe(403);
    expect(await ada.status('POST', '/v1/tokens', {})).toBe(403);
  });

  it('follows the settings for the user claim, required claims, role and team', async () => {
    const required_claims = [{ claim: 'groups', value: 'finance' }];
    const { answer, key } = await company({ user_claim: 'email', required_claims, role: 'reader', team: true });
    const claims = { email: 'ada@example.test', email_verified: true, groups: ['staff', 'finance'] };

    expect((await answer(key.sign(claims))).body).toMatchObject({
      credential: 'sign_in',
      user_id: 'ada@example.test',
      role: 'reader',
      team: true,
    });
    expect((await answer(key.sign({ ...claims, email_verified: 'true' }))).status).toBe(200);
    const unverified = [false, 'false', undefined, null].map((email_verified) => ({ email_verified }));
    for (const wrong of [{ groups: ['staff'] }, { groups: undefined }, ...unverified]) {
      const { body } = await answer(key.sign({ ...claims, ...wrong }));
      expect(body).toMatchObject({ status: 401, detail: expect.stringMatching(`^${Object.keys(wrong)[0]}:`) });
    }
  });

  it('keeps the fields that a change leaves out, until it is turned off', async () => {
    const { admin, signIn, status, key } = await company({
      required_claims: [{ claim: 'groups', value: 'finance' }],
      role: 'reader',
    });
    const change = (sign_in: object | null) => admin.send('PATCH', '/v1/settings', { sign_in });
    const provider = { issuer: ISSUER, audience: 'memory', jwks_url: signIn.jwks_url };
    await Promise.all([change(provider), change({ name: 'portal' }), change({ team: true })]);
    await admin.patch('/v1/settings', { sharing: 'off' });
    expect((await admin.get('/v1/settings')).sign_in).toEqual({
      ...signIn,
      user_claim: 'sub',
      name: 'portal',
      team: true,
    });
    expect(await status(key.sign())).toBe(401);

    await change(null);
    expect((await change({ team: true })).body).toMatchObject({
      status: 400,
      detail: expect.stringMatching(/^sign_in.issuer:/),
    });
    expect((await change(provider)).body.sign_in).toMatchObject({
      algorithms: ['RS256'],
      role: 'service',
      team: false,
    });
  });

  it('refuses a token with a wrong claim', async () => {
    const { status, key } = await company();
    const wrongs = [
      { iss: `${ISSUER}/` },
      { aud: 'another-app' },
      { aud: undefined },
      { exp: seconds() - 60 },
      { exp: undefined },
      { nbf: seconds() + 600 },
      { iat: seconds() + 600 },
      { iat: undefined },
      ...[undefined, '', TEAM, 'x'.repeat(201), ['ada']].map((sub) => ({ sub })),
    ];
    expect(await status(key.sign())).toBe(200);
    for (const wrong of wrongs) expect(await status(key.sign(wrong)), JSON.stringify(wrong)).toBe(401);
  });

  it('accepts only the pinned algorithms, which cannot include a shared secret', async () => {
    const { status, publish, key, admin, signIn } = await company();
    const rsa = await signingKey('RS256');
    publish(key, rsa);
    const withPublicKeyAsSecret = new SignJWT(usualClaims())
      .setProtectedHeader({ alg: 'HS256', kid: key.jwk.kid })
      .sign(Buffer.from(JSON.stringify(key.jwk)));

    for (const token of [rsa.sign(), withPublicKeyAsSecret, new UnsecuredJWT(usualClaims()).encode(), 'nonsense'])
      expect(await status(token)).toBe(401);
    expect(await admin.status('PATCH', '/v1/settings', { sign_in: { ...signIn, algorithms: ['HS256'] } })).toBe(400);
    await admin.patch('/v1/settings', { sign_in: { ...signIn, algorithms: ['RS256'] } });
    expect([await status(rsa.sign()), await status(key.sign())]).toEqual([200, 401]);
  });

  it("ends with the user's erasure, the tenant's suspension, or the setting's removal", async () => {
    const { id, admin, as, status, key } = await company();
    const before = await key.sign();
    await (await as(before)).delete('/v1/users/ada');
    kinmem.clock.advance(2 * SECOND);
    expect([await status(before), await status(key.sign())]).toEqual([401, 200]);
    expect(await admin.all('/v1/audit', { action: 'user.erase' })).toMatchObject([{ credential: 'sign_in' }]);

    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { suspended: true });
    expect(await status(key.sign())).toBe(403);
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { suspended: false });
    await admin.patch('/v1/settings', { sign_in: null });
    expect(await status(key.sign())).toBe(401);
  });
});

describe('two tenants that name one issuer and audience', () => {
  it("each trust only their own keys, and neither waits for the other's provider", async () => {
    const [a, b, stuck] = [await company(), await company(), await company()];
    stuck.server.answer = () => undefined;
    let waiting = true;
    const stuckAnswer = stuck.answer(a.key.sign()).finally(() => (waiting = false));

    expect((await a.answer(a.key.sign())).body.tenant.id).toBe(a.id);
    expect(waiting).toBe(true);
    expect([await a.status(b.key.sign()), await b.status(a.key.sign())]).toEqual([401, 401]);
    expect((await stuckAnswer).body).toMatchObject({ status: 503, detail: expect.stringContaining('timeout') });
  });

  it("cannot catch each other's users by copying the settings", async () => {
    const { id, admin, signIn, key } = await company();
    const audience = `urn:kinmem:${id}`;
    await admin.patch('/v1/settings', { sign_in: { ...signIn, audience } });
    const copy = await kinmem.tenant({ sign_in: { ...signIn, audience } });
    const bare = async (aud: string | string[]) => admin.withKey(await key.sign({ aud })).send('GET', '/v1/me');

    expect((await bare(audience)).body.tenant.id).toBe(id);
    expect((await bare([audience, `urn:kinmem:${copy.id}`])).status).toBe(401);
    expect((await bare('memory')).status).toBe(401);
  });
});

describe("the provider's keys", () => {
  it('are followed through a rotation, with or without key ids', async () => {
    const { status, publish, key } = await company();
    const [next, unnamed] = [await signingKey(), await signingKey('ES256', {})];
    expect(await status(key.sign())).toBe(200);

    publish(key, next, unnamed);
    kinmem.clock.advance(10 * SECOND);
    for (const each of [next, unnamed, key]) expect(await status(each.sign())).toBe(200);

    publish(next);
    kinmem.clock.advance(5 * MINUTE);
    expect([await status(key.sign()), await status(next.sign())]).toEqual([401, 200]);
  });

  it('are fetched once, however many unknown keys are tried', async () => {
    const { status, server, key } = await company();
    const tokens = await Promise.all(Array.from({ length: 20 }, async () => (await signingKey()).sign()));
    expect(new Set(await Promise.all(tokens.map(status)))).toEqual(new Set([401]));
    expect(await status(key.sign())).toBe(200);
    expect(server.calls).toHaveLength(1);
  });

  it('outlast an outage of the provider by an hour', async () => {
    const { status, server, publish, key } = await company();
    expect(await status(key.sign())).toBe(200);
    server.answer = (response) => response.writeHead(500).end();
    kinmem.clock.advance(HOUR / 2);
    expect(await status(key.sign())).toBe(200);
    kinmem.clock.advance(HOUR / 2);
    expect(await status(key.sign())).toBe(503);
    publish(key);
    kinmem.clock.advance(10 * SECOND);
    expect(await status(key.sign())).toBe(200);
  });

  it('are not taken from a redirect, or from an answer that is too long or no key set', async () => {
    const { answer, server, key } = await company();
    const elsewhere = await startReceiver();
    const answers: Record<string, typeof server.answer> = {
      'status 302': (response) => response.writeHead(302, { location: elsewhere.url }).end(),
      too_large: (response) => response.end(JSON.stringify({ keys: [key.jwk], padding: 'x'.repeat(256 * 1024) })),
      'not a key set': (response) => response.end('<html>'),
    };
    for (const [reason, given] of Object.entries(answers)) {
      server.answer = given;
      kinmem.clock.advance(10 * SECOND);
      expect((await answer(key.sign())).body).toMatchObject({ status: 503, detail: expect.stringContaining(reason) });
    }
    expect(elsewhere.connections).toBe(0);
  });

  it('come only from where a webhook could go, and in the clear only from a listed host', async () => {
    const { admin, signIn, server, answer, key } = await company();
    const objections = {
      [`http://localhost:${server.port}/`]: 'not a public address',
      [`http://ada:secret@127.0.0.1:${server.port}/`]: 'user name',
      [`ftp://127.0.0.1:${server.port}/`]: 'must begin with',
      'http://id.example.test/keys': 'must begin with https://',
    };
    for (const [jwks_url, objection] of Object.entries(objections)) {
      const { body } = await admin.send('PATCH', '/v1/settings', { sign_in: { ...signIn, jwks_url } });
      expect(body).toMatchObject({ status: 400, detail: expect.stringContaining(objection) });
    }

    await kinmem.start(KEYWORDS_ONLY, ['serve']);
    expect((await answer(key.sign())).body.detail).toContain('address_refused');
    expect(server.connections).toBe(0);
  });
});

describe("rotating Kinmem's own keys", () => {
  const newSecret = () => randomBytes(24).toString('hex');
  const restart = (env: Record<string, string>) => kinmem.start({ ...KEYWORDS_ONLY, ...env }, ['serve']);
  const statuses = (...keys: string[]) =>
    Promise.all(keys.map((key) => kinmem.operator.withKey(key).status('GET', '/v1/me')));

  it('accepts old and new side by side, and ends the old once it is dropped', async () => {
    const { app } = await kinmem.tenant();
    const token = async (): Promise<string> => (await app.post('/v1/tokens', { user_id: 'u1' })).token;
    const [oldKey, newKey, signing] = [kinmem.operatorKey, newSecret(), newSecret()];
    const byOld = await token();

    await restart({ KINMEM_ADMIN_KEY: newKey, KINMEM_SECOND_ADMIN_KEY: oldKey });
    const byNew = await token();
    expect(await statuses(oldKey, newKey, byOld, byNew)).toEqual([200, 200, 200, 200]);

    const lastKey = newSecret();
    await restart({ KINMEM_ADMIN_KEY: lastKey, KINMEM_SIGNING_KEY: signing, KINMEM_SECOND_SIGNING_KEY: newKey });
    const bySigning = await token();
    expect(await statuses(lastKey, byNew, bySigning)).toEqual([200, 200, 200]);
    expect(await statuses(oldKey, newKey, signing, byOld)).toEqual([401, 401, 401, 401]);

    await restart({ KINMEM_SIGNING_KEY: signing });
    expect(await statuses(bySigning, byNew, byOld)).toEqual([200, 401, 401]);
  });
});
