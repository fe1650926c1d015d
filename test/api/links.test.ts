import { afterAll, describe, expect, test } from 'vitest';
import { contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { ModelServer } from '../support/model-server.js';
import { answer, memory } from '../support/scripted-extraction.js';

describe('a doubtful change', () => {
  let models: ModelServer;
  const kinmem = useKinmem(async () => {
    models = await ModelServer.start();
    return { ...KEYWORDS_ONLY, KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_URL: models.url() };
  });
  afterAll(() => models.close());
  const [OLD, NEW] = ['I drive a Corsa', 'I picked up the Skoda that I drive today'];

  async function linked() {
    const tenant = await kinmem.tenant();
    models.reply = { json: answer([memory(OLD)]) };
    await tenant.app.say('ada', OLD, { at: daysFromNow(-9) });
    models.reply = { json: answer([memory(NEW, { may_replace: [1] })]) };
    await tenant.app.say('ada', NEW);
    const [later, earlier] = await tenant.app.memories('ada');
    const settle = (one, other, outcome, user_id = 'ada') =>
      tenant.app.status('POST', `/v1/memories/${one.id}/links/${other.id}`, { user_id, outcome });
    return { ...tenant, later, earlier, settle };
  }

  test('keeps both, and a context that has one has both, dated and in order', async () => {
    const { app, later, earlier } = await linked();
    expect([earlier.linked, later.linked]).toMatchObject([[{ id: later.id }], [{ id: earlier.id }]]);
    const context = await app.context('ada', 'Corsa');
    expect(context).toMatch(/said="\d{4}-\d\d-\d\d"[^>]*>I drive a Corsa[^]*order="later"[^>]*>I picked up/);
  });

  test('is settled as both, once, and only by its owner', async () => {
    const { app, later, earlier, settle } = await linked();
    expect(await settle(later, earlier, 'both', 'ben')).toBe(404);
    expect([await settle(later, earlier, 'both'), await settle(later, earlier, 'replaces')]).toEqual([200, 404]);
    expect(await app.memories('ada')).toMatchObject([{ linked: [] }, { linked: [] }]);
    expect(await app.context('ada', 'Corsa')).not.toContain('Skoda');
  });

  test('is settled in favour of either', async () => {
    for (const kept of [OLD, NEW]) {
      const { app, later, earlier, settle } = await linked();
      await (kept === OLD ? settle(earlier, later, 'replaces') : settle(later, earlier, 'replaces'));
      expect(contents(await app.memories('ada'))).toEqual([kept]);
      expect(await app.memories('ada', { status: 'superseded' })).toHaveLength(1);
    }
  });

  test('leaves no trace of a memory that is deleted', async () => {
    const { app, later } = await linked();
    await app.delete(`/v1/memories/${later.id}`, { user_id: 'ada' });
    expect(await app.memories('ada')).toMatchObject([{ content: OLD, linked: [] }]);
    expect(await app.context('ada', 'What do I drive?')).not.toMatch(/Skoda|order=/);
  });
});

describe('with the local model', () => {
  const kinmem = useKinmem();

  test('a memory that repeats a replaced value is linked to the change', async () => {
    const { app } = await kinmem.tenant();
    for (const said of [
      'My manager is Hollis.',
      'Remember that my weekly report goes to Hollis.',
      'My manager is Imani now.',
    ])
      await app.say('ada', said);
    expect(await app.memories('ada')).toMatchObject([
      { content: 'My manager is Imani now', linked: [{ content: 'my weekly report goes to Hollis' }] },
      { content: 'my weekly report goes to Hollis' },
    ]);
  });

  test("another person's fact with the same value is not", async () => {
    const { app } = await kinmem.tenant();
    for (const said of ['I live in Denver.', 'My sister lives in Denver.', 'I moved to Austin.'])
      await app.say('ada', said);
    expect(await app.memories('ada')).toMatchObject([
      { content: 'I moved to Austin', linked: [] },
      { content: 'My sister lives in Denver', linked: [] },
    ]);
  });

  test('denying one item of a list keeps the others', async () => {
    const { app } = await kinmem.tenant();
    await app.say('ada', "I'm allergic to pollen, cats and peanuts.");
    await app.say('ada', "I'm no longer allergic to cats.");
    expect(contents(await app.memories('ada'))).toEqual([
      expect.stringMatching(/^I'm no longer allergic to cats .*pollen, … and peanuts/),
    ]);
  });

  test('an automated message is stored, yields nothing and is never quoted', async () => {
    const { app } = await kinmem.tenant();
    const session = await app.say('ada', {
      role: 'user',
      content: 'Remember that the kiln fires at six.',
      automated: true,
    });
    expect(await app.messages('ada', session)).toMatchObject([{ automated: true }]);
    expect(await app.memories('ada')).toEqual([]);
    expect(await app.context('ada', 'When does the kiln fire?')).toBe('');
  });
});
