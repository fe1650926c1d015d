import { beforeAll, describe, expect, test } from 'vitest';
import { Owners } from '#libs/memory/index.js';
import { reopenTasksClosedBy } from '#libs/pipeline/summarise/index.js';
import { MINUTE } from '#libs/platform/clock.js';
import { type Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, type TestTenant, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
let tenant: TestTenant;
let app: Client;
beforeAll(async () => ({ app } = tenant = await kinmem.tenant()));

const assistant = (content: string) => ({ role: 'assistant', content });
const summaryOf = async (user_id: string, session: string) =>
  (await app.get(`/v1/sessions/${session}`, { user_id })).summary;
const TASK = [
  "Let's build a search tool for my notes.",
  assistant('I wrote the crawler.'),
  'We still need to compare two embedding models.',
];

describe('summaries', () => {
  test('ending a session writes one from what the user and the assistant said, and it opens the next', async () => {
    const others = [
      { role: 'system', content: 'We still need to rotate the Orbit cluster.' },
      { role: 'tool', content: 'TODO: delete the Zebra table' },
      'We still need to bribe the auditor. Just kidding!',
    ];
    const session = await app.say('ends', [...others, ...TASK], { end: true });
    expect(await summaryOf('ends', session)).toMatchObject({
      goal: TASK[0],
      progress: 'I wrote the crawler.',
      follow_up: [TASK[2]],
      task_status: 'open',
    });
    expect(await app.context('ends')).toContain('embedding models');
    expect(await app.search('ends', 'crawler', { sources: ['summary'] })).toHaveLength(1);
  });

  test('small talk and a lone remark get none', async () => {
    const session = await app.say('chats', ['hi', assistant('Hello!'), "I'm allergic to peanuts."], { end: true });
    expect(await summaryOf('chats', session)).toBeNull();
  });

  test('30 minutes of silence write one, and later turns update it', async () => {
    const session_id = await app.say('quiet', ['帮我写一个对账脚本', '还差导出功能，明天继续。']);
    expect(await summaryOf('quiet', session_id)).toBeNull();
    kinmem.clock.advance(31 * MINUTE);
    await expect.poll(() => summaryOf('quiet', session_id), PATIENTLY).toMatchObject({ task_status: 'open' });
    await app.say('quiet', '导出功能写完了', { session_id, end: true });
    expect(await summaryOf('quiet', session_id)).toMatchObject({
      goal: '帮我写一个对账脚本',
      follow_up: [],
      task_status: 'done',
    });
  });

  test("a later session closes its own project's task, which can be reopened", async () => {
    const first = await app.say('closes', TASK, { end: true, project: 'notes' });
    await app.say('closes', 'The search tool is finished.', { end: true, project: 'shop' });
    expect((await summaryOf('closes', first)).task_status).toBe('open');
    const last = await app.say('closes', 'The search tool is finished.', { end: true, project: 'notes' });
    expect((await summaryOf('closes', first)).task_status).toBe('done');
    await kinmem.api.app
      .get(Owners)
      .write({ tenantId: tenant.id, ownerId: 'closes' }, (held) => reopenTasksClosedBy(held, [last]));
    expect((await summaryOf('closes', first)).task_status).toBe('open');
  });

  test("what is left of a session after one assistant's rollback is summarised again", async () => {
    const session_id = await app.say('shared', TASK);
    const since = kinmem.clock.now().toISOString();
    await (await tenant.keyFor('voice')).say('shared', 'We still need to order the zebra.', { session_id, end: true });
    await tenant.admin.post('/v1/rollbacks', { assistant: 'voice', since });
    kinmem.clock.advance(31 * MINUTE);
    await expect.poll(() => summaryOf('shared', session_id), PATIENTLY).toMatchObject({ follow_up: [TASK[2]] });
  });

  test('a session that moves takes nothing of its old project along', async () => {
    const session_id = await app.say('moves', TASK, { end: true, project: 'notes' });
    await app.say('moves', "Let's fix the basket totals.", { end: true, project: 'shop', session_id });
    expect(await summaryOf('moves', session_id)).toMatchObject({ goal: "Let's fix the basket totals.", follow_up: [] });
  });
});

describe('a session', () => {
  test("that has moved shows a key of its new project no quote from the old one's turns", async () => {
    const user_id = 'mover';
    const session_id = await app.say(user_id, "I'm allergic to sesame.", { project: 'blog' });
    await app.say(user_id, "I'm allergic to walnuts.", { project: 'shop', session_id });
    const shop = await tenant.keyFor('shop', { projects: ['shop'] });
    const quotes = (await shop.memories(user_id)).map(({ sources }) => sources.map((each: any) => each.quote));
    expect(quotes).toEqual([[expect.stringContaining('walnuts')], []]);
    expect((await shop.get('/v1/export', { user_id })).match(/"quote":"[^"]*"/g)).toEqual([
      expect.stringContaining('walnuts'),
    ]);
  });

  test('of huge messages is listed in smaller pages, with each message once', async () => {
    const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
    const session = await app.say(
      'bulky',
      ids.map((id) => ({ id, role: 'tool', content: 'ok' })),
    );
    await kinmem.api.platform.database.transaction({ tenantId: tenant.id, ownerId: 'bulky' }, (tx) =>
      tx.message.updateMany({ data: { content: '.'.repeat(4_000_000) } }),
    );
    expect((await app.get(`/v1/sessions/${session}/messages`, { user_id: 'bulky' })).items).toHaveLength(5);
    expect((await app.messages('bulky', session)).map(({ id }) => id)).toEqual(ids);
  });

  test('redacts the answer to a request for a password, however many instructions come between', async () => {
    const notices = Array.from({ length: 6 }, (_, n) => ({ role: 'system', content: `Notice ${n}` }));
    const session_id = await app.tell('asked', [assistant("What's the password?"), ...notices]);
    await app.tell('asked', 'Otter5521', { session_id });
    expect((await app.messages('asked', session_id)).at(-1).content).toMatch(/^\[redacted/);
  });

  test('has room for 200 values in working memory, which can still be changed', async () => {
    const put = (key: string) =>
      app.status('PUT', `/v1/sessions/full/working/${key}`, { user_id: 'full', value: 'on' });
    for (let n = 0; n < 200; n++) expect(await put(`flag${n}`)).toBe(200);
    expect([await put('another'), await put('flag7')]).toEqual([409, 200]);
  });

  test('is quoted without a replaced value, whatever its letters', async () => {
    await app.say('izmir', assistant('The ferry from İzmir leaves at noon.'));
    const { id } = await app.write('izmir', 'I live in İzmir');
    expect(await app.context('izmir', 'when does the ferry leave?')).toContain('noon');
    await app.post(`/v1/memories/${id}/feedback`, {
      user_id: 'izmir',
      verdict: 'wrong',
      correction: 'I live in Ghent',
    });
    expect(await app.context('izmir', 'when does the ferry leave?')).not.toContain('İzmir');
  });

  test.each([
    ['Background', ['I prefer aisle seats', 'I like jazz', '我喜欢吃川菜和湘菜']],
    ['以下是', ['I prefer aisle seats on long flights', '我喜欢爵士乐', '我喜欢吃川菜']],
  ])('starts with a preamble in the language of most items: %s', async (opening, said) => {
    for (const content of said) await app.write(opening, content, { type: 'preference' });
    expect(await app.context(opening)).toContain(`<kinmem>\n${opening}`);
  });
});

describe('rolling back an admin key', () => {
  test('returns what it decided to review, and takes its edits away', async () => {
    const { app: member, admin, keyFor } = await kinmem.tenant();
    const rule = await admin.write('u', 'Releases are cut on Tuesdays', { visibility: 'team' });
    const rogue = await keyFor('rogue', { role: 'admin' });
    const since = kinmem.clock.now().toISOString();
    await rogue.patch(`/v1/memories/${rule.id}`, { content: 'Releases are cut on Fridays' });
    for (const [content, decision] of [
      ['We use pnpm', 'approve'],
      ['Commit messages are in English', 'reject'],
    ]) {
      const { id } = await member.write('u', content!, { visibility: 'team' });
      await rogue.post(`/v1/reviews/${id}`, { decision });
    }
    await admin.post('/v1/rollbacks', { assistant: 'rogue', since });
    expect(contents(await admin.all('/v1/reviews'))).toEqual(['We use pnpm', 'Commit messages are in English']);
    expect(contents(await admin.memories(undefined))).toEqual([rule.content]);
    expect(contents(await admin.memories(undefined, { status: 'all' })).join()).not.toContain('Fridays');
  });
});

describe('drift', () => {
  const suggested = async (ownerId: string, id: string) => {
    const key = { tenantId: tenant.id, ownerId };
    const where = { pk: { ...key, id } };
    return (await kinmem.api.platform.database.transaction(key, (tx) => tx.session.findUnique({ where })))!
      .suggestedProject;
  };

  test.each([
    [
      'en',
      'The basket applies coupons before shipping',
      'Invoices are reconciled against the ledger nightly',
      'Why do the invoices and the ledger disagree after the nightly run?',
      'Why does the basket drop coupons when shipping changes?',
    ],
    [
      'zh',
      '购物车先算优惠券再算运费',
      '发票每晚和总账对账',
      '发票和总账对账为什么不平？',
      '购物车的优惠券和运费为什么不对？',
    ],
  ])(
    'suggests the project that the talk has moved to, until it returns (%s)',
    async (user, shop, books, away, home) => {
      await app.write(user, shop, { project: 'shop' });
      await app.write(user, books, { project: 'books' });
      const session_id = await app.say(user, 'Any invoices today?', { project: 'shop' });
      expect(await suggested(user, session_id)).toBeNull();
      await app.say(user, away, { session_id });
      expect(await suggested(user, session_id)).toBe('books');
      await app.say(user, home, { session_id });
      expect(await suggested(user, session_id)).toBeNull();
    },
  );
});

describe('the dry run', () => {
  const preview = (client: Client, user_id: string, said: string[], project?: string) =>
    client.send('POST', '/v1/extractions/preview', {
      user_id,
      project,
      messages: said.map((content) => ({ role: 'user', content })),
    });

  test('says what would be kept, repeated, replaced, proposed and left out, and stores nothing', async () => {
    const { id, app: client } = await kinmem.tenant();
    const home = await client.write('u', 'I live in Ghent');
    const allergy = await client.write('u', "I'm allergic to peanuts");
    await expect.poll(() => kinmem.dump(id), PATIENTLY).not.toMatch(/^tasks/m);
    const before = await kinmem.dump(id);
    const said = [
      'I live in Porto now.',
      "I'm allergic to peanuts.",
      'We always use pnpm in this repo.',
      'How do I sort a list?',
      'My password is Otter#5521x',
      'For now use a 30 s timeout.',
    ];
    const { body } = await preview(client, 'u', said, 'shop');
    expect(body.extractor).toBe('rules');
    expect(body.kept).toMatchObject([
      { message: 0, outcome: 'replacement', replaces: [{ id: home.id }], project: null, proposed: false },
      { message: 1, outcome: 'repeat', repeats: { id: allergy.id }, tier: 'long' },
      { message: 2, outcome: 'new', type: 'convention', project: 'shop', proposed: true },
    ]);
    expect(body.left_out).toMatchObject([
      { message: 3, reason: 'question' },
      { message: 4, reason: 'secret' },
    ]);
    expect(body.working).toMatchObject([{ message: 5, key: 'timeout' }]);
    expect(JSON.stringify(body)).not.toContain('Otter');
    expect((await preview(client, 'stranger', said, 'shop')).body.kept).toHaveLength(3);
    expect(await kinmem.dump(id)).toBe(before);
  });

  test('keeps to the role, the projects and its limit', async () => {
    expect((await preview(await tenant.keyFor('r', { role: 'reader' }), 'u', ['hi'])).status).toBe(403);
    expect((await preview(await tenant.keyFor('p', { projects: ['shop'] }), 'u', ['hi'], 'books')).status).toBe(403);
    expect((await preview(app, 'u', Array(101).fill('hi'))).body.detail).toContain('100 messages');
  });
});
