import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, TestKinmem, type TestTenant } from '../support/kinmem.js';
import { ModelServer } from '../support/model-server.js';
import { answer, memory } from '../support/scripted-extraction.js';
import { Shell } from '../support/shell.js';

// A scripted language model stands in for an extractor that judged badly. The local one then judges again.
const kinmem = new TestKinmem();
const models = await ModelServer.start();
const JUNK = ['in verbose mode', 'this branch as a whole', 'the second button', 'the footer', 'that variable'];
let [shop, other] = [] as TestTenant[] as [TestTenant, TestTenant];

async function misjudge({ app }: TestTenant, user: string, said: string, kept: object[], options = {}) {
  models.reply = { json: answer(kept) };
  await app.say(user, said, options);
}

beforeAll(async () => {
  await kinmem.start({
    ...KEYWORDS_ONLY,
    KINMEM_LLM_PROVIDER: 'openai',
    KINMEM_LLM_MODEL: 'careless',
    KINMEM_LLM_URL: models.url(),
  });
  [shop, other] = [await kinmem.tenant(), await kinmem.tenant()];
  const rule = { type: 'convention', subject: 'project' };
  for (const words of JUNK)
    await misjudge(shop, 'ada', `can you check ${words}?`, [memory(words, rule)], { project: 'shop' });
  await misjudge(shop, 'ada', 'I live in Denver', [memory('I live in Denver')]);
  await misjudge(shop, 'ada', 'My sister needs a present. She lives in Austin now.', [
    memory('lives in Austin now', { replaces: [1] }),
  ]);
  await misjudge(shop, 'ben', 'can you check the header?', [memory('the header')]);
  await misjudge(other, 'ada', 'can you check the header?', [memory('the header')]);
  await kinmem.start(KEYWORDS_ONLY);
});
afterAll(async () => {
  await kinmem.stop();
  await Promise.all([kinmem.storage.remove(), models.close()]);
});

async function rejudge(admin: Client, request: Record<string, unknown>) {
  await admin.post('/v1/rejudging', request);
  await expect.poll(async () => (await admin.get('/v1/rejudging')).run.finished_at, PATIENTLY).toBeTruthy();
  return {
    ...(await admin.get('/v1/rejudging')).run,
    listed: contents(await admin.all('/v1/rejudging/dormant', { limit: 2 })),
  };
}

test('a preview changes nothing, and the run then does what it showed and spares what a person touched', async () => {
  const { admin, app } = shop;
  const everything = () => admin.memories(undefined, { status: 'all' });
  const own = async (content: string) =>
    (await app.memories('ada')).find((each) => each.content === content && each.user_id);
  await app.patch(`/v1/memories/${(await own(JUNK[2]!)).id}`, { user_id: 'ada', pinned: true });
  await app.post(`/v1/memories/${(await own(JUNK[3]!)).id}/feedback`, { user_id: 'ada', verdict: 'confirm' });
  const proposal = (await admin.all('/v1/reviews')).find(({ content }) => content === JUNK[4]);
  await admin.post(`/v1/reviews/${proposal.id}`, { decision: 'approve' });
  await app.write('ada', 'whatever comes first');
  await kinmem.drained(admin);
  const before = await everything();
  expect(contents(await app.memories('ada'))).not.toContain('I live in Denver');

  const found = {
    messages: 7,
    judged: 7,
    dormant: 3,
    withdrawn: 2,
    added: 1,
    listed: ['lives in Austin now', JUNK[1], JUNK[0]],
  };
  expect(await rejudge(admin, { user_id: 'ada', preview: true })).toMatchObject({ ...found, user_id: 'ada' });
  expect(await everything()).toEqual(before);

  expect(await rejudge(admin, { user_id: 'ada', preview: false })).toMatchObject(found);
  expect(contents(await app.memories('ada', { status: 'dormant' }))).toEqual(found.listed);
  expect(contents(await app.memories('ada'))).toEqual(
    expect.arrayContaining(['I live in Denver', expect.stringMatching(/^My sister: .*Austin/)]),
  );
  expect(contents(await admin.all('/v1/reviews')).sort()).toEqual([JUNK[3], JUNK[2]]);
  const untouched = before.filter(({ content }) => !found.listed.includes(content) && content !== 'I live in Denver');
  // A link shows only while both memories are active.
  const unlinked = (memories: object[]) => memories.map((each) => ({ ...each, linked: [] }));
  expect(unlinked(await everything())).toEqual(expect.arrayContaining(unlinked(untouched)));

  expect(await rejudge(admin, { user_id: 'ada', preview: false })).toMatchObject({ dormant: 0, added: 0 });
  expect(contents(await other.app.memories('ada'))).toEqual(['the header']);
  expect(await other.admin.get('/v1/rejudging')).toEqual({ run: null });
});

test('the command previews unless it is told to apply', async () => {
  const shell = new Shell(other.admin);
  expect(await shell.run('kinmem rejudge')).toMatch(/WOULD GO DORMANT\nada .* the header\nJudged 1 of 1 [^]*--apply/);
  expect(await other.app.memories('ada')).toHaveLength(1);
  expect(JSON.parse(await shell.run('kinmem rejudge --apply --json'))).toMatchObject({
    user_id: null,
    memories: [{ status: 'dormant' }],
  });
  expect(await other.app.memories('ada')).toEqual([]);
});

test('one run goes at a time and can be stopped, and a user with no conversation is refused', async () => {
  const { admin, app } = await kinmem.tenant();
  expect(await admin.status('POST', '/v1/rejudging', { user_id: 'nobody', preview: true })).toBe(404);
  expect(await rejudge(admin, { preview: true })).toMatchObject({ messages: 0, user_id: null });

  await app.say('ada', 'can you check the header?');
  await kinmem.start({
    ...KEYWORDS_ONLY,
    KINMEM_LLM_PROVIDER: 'openai',
    KINMEM_LLM_MODEL: 'down',
    KINMEM_LLM_URL: models.url(),
  });
  models.reply = { status: 503 };
  await admin.post('/v1/rejudging', { preview: false });
  expect(await admin.status('POST', '/v1/rejudging', { preview: true })).toBe(409);
  await admin.delete('/v1/rejudging');
  expect((await admin.get('/v1/rejudging')).run).toMatchObject({
    messages: 1,
    judged: 0,
    finished_at: expect.any(String),
  });
});
