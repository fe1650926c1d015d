import { afterAll, describe, expect, test } from 'vitest';
import { DAY } from '#libs/platform/clock.js';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { ModelServer } from '../support/model-server.js';
import { answer, memory } from '../support/scripted-extraction.js';

const TASK = { type: 'task' };

describe('a task', () => {
  let models: ModelServer;
  const kinmem = useKinmem(async () => {
    models = await ModelServer.start();
    return { ...KEYWORDS_ONLY, KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_URL: models.url() };
  });
  afterAll(() => models.close());
  const [OPEN, CLOSED] = ['I need to pick up the milk', 'I picked up the milk'];

  function say(app, content: string, judged: Record<string, unknown>) {
    models.reply = { json: answer([memory(content, judged)]) };
    return app.say('ada', content);
  }

  test('outlasts a year, however faint it was, and is never proposed', async () => {
    const { app, admin } = await kinmem.tenant();
    await say(app, OPEN, { ...TASK, lasting: false, confidence: 0.65 });
    kinmem.clock.advance(400 * DAY);
    await admin.post('/v1/maintenance');
    expect(await app.memories('ada')).toMatchObject([{ content: OPEN, type: 'task', tier: 'long' }]);
    expect(
      await app.status('POST', '/v1/memories', { user_id: 'ada', content: OPEN, ...TASK, visibility: 'team' }),
    ).toBe(400);
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  test('ends with a statement that is itself short-lived, and stays ended when that has gone', async () => {
    const { app, admin } = await kinmem.tenant();
    await say(app, OPEN, TASK);
    await say(app, CLOSED, { type: 'event', replaces: [1] });
    expect(await app.memories('ada')).toMatchObject([{ content: CLOSED, type: 'event', tier: 'short' }]);
    kinmem.clock.advance(400 * DAY);
    await admin.post('/v1/maintenance');
    expect(await app.memories('ada')).toEqual([]);
  });

  test('does not make what ends it long-term', async () => {
    const { app } = await kinmem.tenant();
    await say(app, OPEN, TASK);
    await say(app, CLOSED, { lasting: false, replaces: [1] });
    expect(await app.memories('ada')).toMatchObject([{ content: CLOSED, tier: 'short' }]);
  });

  test('replaces neither another that was written, nor a fact', async () => {
    const { app } = await kinmem.tenant();
    await app.write('ada', 'I have a gym membership');
    await say(app, 'I need to cancel my gym membership', { ...TASK, replaces: [1] });
    for (const content of ['I need to buy milk', 'I need to buy eggs']) await app.write('ada', content, TASK);
    expect(await app.memories('ada')).toMatchObject(Array.from({ length: 4 }, () => ({ linked: [] })));
  });

  test('is in the briefing, beside the profile, and answers a question that shares no word with it', async () => {
    const { app } = await kinmem.tenant();
    for (const content of ['I am allergic to sesame.', 'I prefer an aisle seat.']) await app.write('ada', content);
    for (const thing of 'drill ladder tent kayak projector trailer wok'.split(' '))
      await app.write('ada', `Return the ${thing}`, TASK);
    const tasksIn = async (query?: string) => (await app.context('ada', query)).match(/<task /g)?.length ?? 0;
    expect(await app.context('ada')).toMatch(/sesame.*wok.*aisle/s);
    const queries = [undefined, 'what do I need to do today?', '我还有什么事要做', 'What do I need to do to deploy?'];
    expect(await Promise.all(queries.map(tasksIn))).toEqual([5, 7, 7, 0]);
  });

  test('goes with an export, open or done', async () => {
    const [{ app, admin }, other] = [await kinmem.tenant(), await kinmem.tenant()];
    await app.write('ada', OPEN, TASK);
    const { id } = await app.write('ada', 'Post the parcel', TASK);
    await app.post(`/v1/memories/${id}/feedback`, { user_id: 'ada', verdict: 'done' });
    await other.admin.send('POST', '/v1/import', await admin.get('/v1/export'), 'application/x-ndjson');
    expect(await other.app.memories('ada')).toMatchObject([{ content: OPEN, ...TASK }]);
    expect(contents(await other.app.memories('ada', { status: 'expired' }))).toEqual(['Post the parcel']);
  });

  test('is marked done by its owner, and opens again when it is said again', async () => {
    const { app } = await kinmem.tenant();
    const [task, fact] = [await app.write('ada', OPEN, TASK), await app.write('ada', 'I live in Leeds')];
    const finish = ({ id }, user_id = 'ada') =>
      app.status('POST', `/v1/memories/${id}/feedback`, { user_id, verdict: 'done' });
    expect([await finish(task, 'ben'), await finish(fact), await finish(task), await finish(task)]).toEqual([
      404, 409, 200, 200,
    ]);
    expect(contents(await app.memories('ada', { status: 'expired' }))).toEqual([OPEN]);
    expect(await app.write('ada', OPEN, TASK)).toMatchObject({ id: task.id, status: 'active', expires_at: null });
  });
});
