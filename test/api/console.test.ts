import { describe, expect, it } from 'vitest';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);

describe('GET /', () => {
  it('serves the console under a strict policy, with a new nonce each time', async () => {
    const anyone = kinmem.operator.withKey();
    const [first, second] = [await anyone.send('GET', '/'), await anyone.send('GET', '/')];
    const policy = first.headers.get('content-security-policy')!;
    const [, nonce] = /'nonce-(\w+)'/.exec(policy)!;

    expect(policy).toContain("default-src 'none'; script-src 'self';");
    expect(policy).not.toMatch(/unsafe|\*|:/);
    expect(first.body).toContain(`nonce="${nonce}"`);
    expect(second.body).not.toContain(nonce);
    const script = await anyone.send('GET', `/${/assets\/[^"]+\.js/.exec(first.body)![0]}`);
    expect([script.status, script.headers.get('cache-control')]).toEqual([200, expect.stringContaining('immutable')]);
    for (const file of ['', '..%2Findex.html'])
      expect(await anyone.status('GET', `/assets/${file}`)).toBeOneOf([400, 404]);
    expect((await anyone.send('GET', '/assets/missing.js')).body).toMatchObject({ status: 404, code: 'not_found' });
  });
});

describe('POST /v1/context/preview', () => {
  it('gives the same block with each reason, and marks nothing as given', async () => {
    const { app } = await kinmem.tenant();
    await app.write('u1', 'Call me Ada.', { pinned: true });
    await app.write('u1', 'The kiln fires at 1200 degrees.');
    await app.put('/v1/sessions/s1/working/glaze', { user_id: 'u1', value: 'celadon' });
    const request = { user_id: 'u1', session_id: 's1', query: 'kiln degrees', only_new: true, max_tokens: 500 };

    const { context, tokens, budget, items } = await app.post('/v1/context/preview', request);
    expect(await app.post('/v1/context', request)).toMatchObject({ context, tokens });
    expect(budget).toBe(500);
    expect(items).toMatchObject([
      { reason: 'working', match: null },
      { reason: 'profile', content: 'Call me Ada.', match: null },
      { reason: 'match', match: { matched_terms: expect.arrayContaining(['kiln']) } },
    ]);
    const { score, factors } = items[2].match;
    expect(Object.values<number>(factors).reduce((product, factor) => product * factor)).toBeCloseTo(score);
  });
});

describe("a session's messages", () => {
  it('can be listed around one of them', async () => {
    const { app } = await kinmem.tenant();
    const session = await app.tell(
      'u1',
      ['a', 'b', 'c', 'd', 'e'].map((id) => ({ id, role: 'user', content: id })),
    );
    const path = `/v1/sessions/${session}/messages`;
    const around = (id: string) => ({ user_id: 'u1', around: id, limit: 3 });

    expect(contents((await app.get(path, around('c'))).items)).toEqual(['b', 'c', 'd']);
    expect(contents((await app.get(path, around('a'))).items)).toEqual(['a', 'b', 'c']);
    expect(contents(await app.all(path, around('c')))).toEqual(['b', 'c', 'd', 'e']);
    expect(await app.status('GET', path, around('z'))).toBe(404);
  });
});
