import { describe, expect, it } from 'vitest';
import { MINUTE } from '#libs/platform/clock.js';
import { contents, type Said } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
const [user_id, session_id] = ['u1', 's'];
const SECRET = 'Otter5521';
const assistant = (content: string) => ({ role: 'assistant', content });
const OTHER_TALK = [assistant('Noted.'), 'Tidy the imports.', assistant('Done.'), 'Now the docs.', assistant('Done.')];
const OPENING = [`The database password is ${SECRET}`, ...OTHER_TALK];

async function afterSecret() {
  const tenant = await kinmem.tenant();
  const tell = (turns: Said | Said[], rest = {}) => tenant.app.tell(user_id, turns, { session_id, ...rest });
  await tell(OPENING);
  const stored = async () => contents(await tenant.app.messages(user_id, session_id));
  const hasHashes = async () => /hmac/.test(await kinmem.dump(tenant.id));
  expect(await hasHashes()).toBe(true);
  return { ...tenant, tell, stored, hasHashes };
}

describe('a redacted secret', () => {
  it('is redacted when the session repeats it, whoever does', async () => {
    const t = await afterSecret();
    await t.tell(`hmm, ${SECRET} did not work`);
    await t.tell([...OTHER_TALK, assistant(`I ran it with ${SECRET.toUpperCase()} again.`)]);
    await t.tell({ role: 'tool', content: `connect(db, '${SECRET}') refused` });
    await t.tell(`还是用${SECRET}吧`);
    const note = await t.app.put('/v1/sessions/s/working/tried', { user_id, value: `${SECRET} twice` });
    expect(note.value).toBe('[redacted:password] twice');
    expect(await t.stored()).toContain('hmm, [redacted:password] did not work');
    expect((await kinmem.dump(t.id)) + kinmem.logs.join()).not.toMatch(/otter/i);
    expect(JSON.stringify([await t.admin.get('/v1/export'), await t.admin.get('/v1/sessions/s')])).not.toMatch(/hmac/);
  });

  it('is learned from working memory, and holds for that session alone', async () => {
    const { app } = await kinmem.tenant();
    await app.put('/v1/sessions/s/working/password', { user_id, value: SECRET });
    const stored = async (session: string) =>
      contents(await app.messages(user_id, await app.tell(user_id, `${SECRET} is it`, { session_id: session })));
    expect([await stored('s'), await stored('other')]).toEqual([['[redacted:password] is it'], [`${SECRET} is it`]]);
  });

  it('leaves a resent transcript a duplicate', async () => {
    const t = await afterSecret();
    await t.tell([...OPENING, SECRET], { transcript: true });
    await t.tell([...OPENING, SECRET], { transcript: true });
    await t.tell([SECRET, assistant('Thanks.')], { transcript: true });
    expect((await t.stored()).slice(OPENING.length)).toEqual(['[redacted:password]', 'Thanks.']);
  });

  type Started = Awaited<ReturnType<typeof afterSecret>>;
  it.each<[string, (t: Started) => Promise<unknown>]>([
    ['ends', (t) => t.app.flush(user_id, session_id, { end: true, wait_ms: 0 })],
    ['is rolled back', (t) => t.app.delete('/v1/sessions/s', { user_id })],
    ["loses its assistant's turns", (t) => t.admin.post('/v1/rollbacks', { assistant: 'chat', since: new Date(0) })],
    ['loses its user', (t) => t.admin.delete(`/v1/users/${user_id}`)],
  ])('leaves no hash once the session %s', async (_, end) => {
    const t = await afterSecret();
    await end(t);
    expect(await t.hasHashes()).toBe(false);
  });

  it('keeps its hash while the talk goes on, and not through a silence', async () => {
    const t = await afterSecret();
    for (const turn of ['And the tests.', `Use ${SECRET} there.`]) {
      kinmem.clock.advance(20 * MINUTE);
      await t.tell(turn);
    }
    expect((await t.stored()).at(-1)).toBe('Use [redacted:password] there.');
    kinmem.clock.advance(31 * MINUTE);
    await expect.poll(t.hasHashes, PATIENTLY).toBe(false);
  });
});
