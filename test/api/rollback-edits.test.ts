import { describe, expect, it } from 'vitest';
import { contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
const user_id = 'u1';
const SAID = 'I like navy blue colour schemes';

async function said(content = SAID, options = {}) {
  const tenant = await kinmem.tenant();
  const { app } = tenant;
  const session = await app.say(user_id, content, options);
  const edit = async (...edits: object[]) => {
    for (const fields of edits)
      await app.patch(`/v1/memories/${(await app.memories(user_id))[0].id}`, { user_id, ...fields });
  };
  const rollBack = (id = session) => app.delete(`/v1/sessions/${id}`, { user_id });
  const left = async () => contents(await app.memories(user_id, { status: 'all' }));
  return { ...tenant, session, edit, rollBack, left };
}

describe('a rollback', () => {
  it.each<[string, object[]]>([
    ['type', [{ type: 'fact' }]],
    ['type, sent with the same words', [{ type: 'fact', content: SAID }]],
    ['project', [{ project: 'shop' }]],
    ['project, there and back', [{ project: 'shop' }, { project: null }]],
    [
      'type, pin, project and time',
      [{ type: 'fact' }, { pinned: true }, { project: 'shop' }, { event_at: daysFromNow(3) }],
    ],
  ])('undoes a memory after an edit of its %s', async (_, edits) => {
    const t = await said();
    await t.edit(...edits);
    await t.rollBack();
    expect(await kinmem.dump(t.id)).not.toMatch(/nav[yi]/i);
  });

  it('undoes an event whose time was edited, which also changes the date after its words', async () => {
    const t = await said('I have a haircut tomorrow at 1pm', { timezone: 'UTC' });
    await t.edit({ event_at: daysFromNow(5) });
    expect(new Set(await t.left()).size).toBe(2);
    await t.rollBack();
    expect(await kinmem.dump(t.id)).not.toMatch(/haircut|^reminders/im);
  });

  it('of an assistant does so too, after an export and import, and restores what was replaced', async () => {
    const t = await said('I live in Ghent.');
    await (await t.keyFor('voice')).say(user_id, 'I live in Utrecht.');
    await t.edit({ type: 'preference' });
    const { app, admin } = await kinmem.tenant();
    await admin.send('POST', '/v1/import', await t.admin.get('/v1/export'), 'application/x-ndjson');
    await admin.post('/v1/rollbacks', { assistant: 'voice', since: new Date(0) });
    expect(await app.memories(user_id, { status: 'all' })).toMatchObject([
      { content: expect.stringContaining('Ghent'), status: 'active' },
    ]);
  });

  it("keeps the person's own wording, with its later edits", async () => {
    const t = await said();
    await t.edit({ type: 'fact' }, { content: 'I like teal colour schemes' }, { project: 'shop' });
    await t.rollBack();
    expect(await t.left()).toEqual(['I like teal colour schemes', 'I like teal colour schemes']);
    expect(await t.app.memories(user_id)).toMatchObject([{ project: 'shop' }]);
  });

  it('keeps an edited memory until the last session that said it goes', async () => {
    const t = await said();
    await t.edit({ type: 'fact' });
    const again = await t.app.say(user_id, SAID);
    await t.rollBack();
    expect(await t.app.memories(user_id)).toMatchObject([{ content: SAID, type: 'fact' }]);
    await t.rollBack(again);
    expect(await t.left()).toEqual([]);
  });

  it('keeps one that was also written directly', async () => {
    const t = await said();
    await t.app.write(user_id, SAID);
    await t.edit({ project: 'shop' });
    await t.rollBack();
    expect(await t.app.memories(user_id)).toMatchObject([{ content: SAID, project: 'shop' }]);
  });

  it.each([{ type: 'fact' }, { project: 'shop' }])('undoes a merge that was edited to %o', async (fields) => {
    const t = await said();
    const grey = await t.app.write(user_id, 'I like dark grey colour schemes');
    expect(await t.admin.post('/v1/maintenance')).toMatchObject({ merged: 1 });
    await t.edit(fields);
    await t.rollBack();
    expect(await t.app.memories(user_id, { status: 'all' })).toMatchObject([{ id: grey.id, status: 'active' }]);
    expect(await kinmem.dump(t.id)).not.toMatch(/nav[yi]/i);
  });

  it('is refused to a key that may not write where the memory has moved', async () => {
    const t = await said(SAID, { project: 'shop' });
    await t.edit({ project: 'blog' });
    const shop = await t.keyFor('shop', { projects: ['shop'] });
    expect(await shop.status('DELETE', `/v1/sessions/${t.session}`, { user_id })).toBe(403);
    expect(await t.app.messages(user_id, t.session)).toHaveLength(1);
  });
});
