import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { KEYWORDS_ONLY, type TestTenant, useKinmem } from '../support/kinmem.js';
import { ModelServer } from '../support/model-server.js';
import { answer, memory } from '../support/scripted-extraction.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

const NAVY = 'I like navy blue colour schemes';
const GREY = 'I like dark grey colour schemes';
const OLIVE = 'I like olive colour schemes';
const BOTH = 'I like navy blue colour schemes and dark grey colour schemes';
const user_id = 'u1';

const active = async ({ app }: TestTenant) => contents(await app.memories(user_id)).sort();
const maintain = ({ admin }: TestTenant) => admin.post('/v1/maintenance');

/** NAVY was said in a session ten days ago, and GREY written five days ago. */
async function merged() {
  const tenant = await kinmem.tenant();
  const { app } = tenant;
  const session = await app.say(user_id, NAVY, { at: daysFromNow(-10) });
  const [navy] = await app.memories(user_id);
  const grey = await app.write(user_id, GREY, { at: daysFromNow(-5) });
  expect(await maintain(tenant)).toMatchObject({ merged: 1 });
  const [whole] = await app.memories(user_id);
  const feedback = (id: string, verdict: string) => app.post(`/v1/memories/${id}/feedback`, { user_id, verdict });
  const edit = (fields: object) => app.patch(`/v1/memories/${whole.id}`, { user_id, ...fields });
  return { ...tenant, session, navy, grey, whole, feedback, edit };
}

describe('merging without a model', () => {
  it('joins fragments of one topic, and keeps the parts as history', async () => {
    const t = await merged();
    expect(t.whole).toMatchObject({ content: BOTH, type: 'preference', tier: 'long', seen_count: 2 });
    expect(await t.app.context(user_id, 'which colour schemes do I like?')).toContain(BOTH);
    const history = await t.app.all(`/v1/memories/${t.whole.id}/history`, { user_id });
    expect(history.map((each) => [each.content, each.status, each.superseded_by])).toEqual([
      [NAVY, 'superseded', t.whole.id],
      [GREY, 'superseded', t.whole.id],
      [BOTH, 'active', null],
    ]);
    expect(await maintain(t)).toMatchObject({ merged: 0 });

    await t.app.write(user_id, OLIVE);
    await t.app.write(user_id, 'I like aisle seats');
    await maintain(t);
    expect(await active(t)).toEqual([
      'I like aisle seats',
      'I like navy blue colour schemes, dark grey colour schemes and olive colour schemes',
    ]);
    expect((await t.app.get(`/v1/memories/${t.whole.id}`, { user_id })).seen_count).toBe(3);
  });

  it('never crosses owner, visibility, project or language, and leaves what has a fate of its own', async () => {
    const t = await kinmem.tenant();
    await t.app.write(user_id, NAVY);
    await t.app.write('u2', GREY);
    await t.admin.write(user_id, GREY, { visibility: 'team' });
    await t.admin.write(user_id, OLIVE, { visibility: 'team' });
    await t.app.write(user_id, 'I like teal colour schemes', { project: 'shop' });
    await t.app.write(user_id, '我喜欢深灰色的配色');
    await t.app.write(user_id, 'I like red colour schemes', { pinned: true });
    await t.app.write(user_id, 'I like pink colour schemes', { expires_at: daysFromNow(9) });
    await t.app.write(user_id, 'I like green colour schemes', { confidence: 0.4 });
    expect(await maintain(t)).toMatchObject({ merged: 0 });
  });

  it('translates nothing', async () => {
    const t = await kinmem.tenant();
    await t.app.say(user_id, ['我们的消息队列统一用 RocketMQ', '回答尽量简短', 'I prefer window seats']);
    const before = await active(t);
    expect(before).toEqual([
      'I prefer window seats',
      expect.stringContaining('简短'),
      expect.stringMatching(/消息队列.*RocketMQ/),
    ]);
    await t.app.say(user_id, ['我对头孢过敏', '我对花粉过敏']);
    await maintain(t);
    expect(await active(t)).toEqual([...before, '我对头孢和花粉过敏'].sort());
    expect(await t.app.context(user_id, '推荐一家餐厅')).toContain('我对头孢和花粉过敏');
  });

  it('can be undone, for good', async () => {
    const t = await merged();
    expect(await t.app.status('POST', `/v1/memories/${t.whole.id}/unmerge`, { user_id: 'u2' })).toBe(404);
    expect(await t.app.status('POST', `/v1/memories/${t.navy.id}/unmerge`, { user_id })).toBe(409);
    const { items } = await t.app.post(`/v1/memories/${t.whole.id}/unmerge`, { user_id });
    expect(items.map((each: any) => each.status)).toEqual(['active', 'active']);
    await t.app.write(user_id, NAVY);
    await maintain(t);
    expect(contents(await t.app.memories(user_id, { status: 'all' }))).toEqual([GREY, NAVY]);
  });
});

describe('after a merge', () => {
  it('a restated part counts for the whole', async () => {
    const t = await merged();
    await t.app.say(user_id, NAVY);
    await t.app.write(user_id, BOTH);
    expect(await t.app.memories(user_id)).toMatchObject([{ id: t.whole.id, content: BOTH, seen_count: 4 }]);
  });

  it.each([false, true])('a contradicted part brings the other back (whole said too: %s)', async (repeated) => {
    const t = await merged();
    if (repeated) await t.app.write(user_id, BOTH);
    await t.app.write(user_id, "I don't like navy blue colour schemes any more");
    expect(await active(t)).toEqual(["I don't like navy blue colour schemes any more", GREY]);
  });

  it.each(['wrong', 'doubt'])('a part marked %s leaves the context, and the other stays', async (verdict) => {
    const t = await merged();
    await t.feedback(t.navy.id, verdict);
    await maintain(t);
    const context = await t.app.context(user_id, 'which colour schemes do I like?');
    expect(context).toContain(GREY);
    expect(context).not.toContain('navy');
  });

  it.each(['deleted', 'rolled back'])('a part that is %s leaves no trace, and the other returns', async (how) => {
    const t = await merged();
    await t.edit({ pinned: true });
    await t.app.delete(how === 'deleted' ? `/v1/memories/${t.navy.id}` : `/v1/sessions/${t.session}`, { user_id });
    expect(await t.app.memories(user_id, { status: 'all' })).toMatchObject([
      { id: t.grey.id, status: 'active', pinned: true, sources: [{ quote: GREY }] },
    ]);
    expect(await kinmem.dump(t.id)).not.toMatch(/nav[yi]/i);
  });

  it('deleting the whole deletes its parts', async () => {
    const t = await merged();
    await t.app.delete(`/v1/memories/${t.whole.id}`, { user_id });
    expect(await t.app.memories(user_id, { status: 'all' })).toEqual([]);
    expect(await kinmem.dump(t.id)).not.toMatch(/nav[yi]|grey/i);
  });

  it('a verdict on the whole holds for each part, until one is said again', async () => {
    const t = await merged();
    expect(await t.feedback(t.whole.id, 'doubt')).toMatchObject({ id: t.whole.id, confidence: 0.3 });
    expect(await t.feedback(t.whole.id, 'confirm')).toMatchObject({ id: t.whole.id, confidence: 1 });
    expect(await t.feedback(t.whole.id, 'wrong')).toMatchObject({ id: t.whole.id, status: 'rejected' });
    expect(await active(t)).toEqual([]);
    await t.app.write(user_id, GREY);
    expect(await active(t)).toEqual([GREY]);
  });

  it('an edit stands in for the parts that it keeps, and drops the others', async () => {
    const t = await merged();
    const edited = 'I like navy blue and olive colour schemes';
    await t.edit({ content: edited });
    await t.app.write(user_id, NAVY);
    await maintain(t);
    expect(await active(t)).toEqual([edited]);
    await t.app.write(user_id, GREY);
    expect(await active(t)).toEqual([GREY, edited]);
    await t.app.write(user_id, "I don't like navy blue colour schemes any more");
    expect(await active(t)).toEqual(["I don't like navy blue colour schemes any more", GREY]);
  });

  it('an edit down to one part brings that part back', async () => {
    const t = await merged();
    expect(await t.edit({ content: GREY })).toMatchObject({ id: t.grey.id, status: 'active' });
    expect(await active(t)).toEqual([GREY]);
  });

  it("the whole's end is its parts' end", async () => {
    const t = await merged();
    await t.edit({ expires_at: daysFromNow(-1) });
    await maintain(t);
    await t.app.write(user_id, GREY);
    await maintain(t);
    expect(await active(t)).toEqual([GREY]);
  });

  it('`as_of` gives the parts as they were said', async () => {
    const t = await merged();
    const held = async (days: number) =>
      contents(await t.app.search(user_id, 'colour schemes', { as_of: daysFromNow(days) })).sort();
    expect([await held(-7), await held(-1)]).toEqual([[NAVY], [GREY, NAVY]]);
  });

  it("the whole has its parts' sources and times, and answers for them", async () => {
    const t = await merged();
    expect(t.whole.sources).toMatchObject([{ session_id: t.session, quote: NAVY }, { quote: GREY }]);
    for (const filter of [{ session_id: t.session }, { until: daysFromNow(-7) }])
      expect(contents(await t.app.memories(user_id, filter))).toEqual([BOTH]);
    expect(await t.app.write(user_id, NAVY)).toMatchObject({ id: t.whole.id, status: 'active' });
    expect(await t.app.write(user_id, NAVY, { pinned: true })).toMatchObject({ id: t.navy.id, status: 'active' });
    expect(await active(t)).toEqual([GREY, NAVY]);
  });

  it('the turn that a part came from may still be quoted', async () => {
    const t = await merged();
    await t.app.say(user_id, `${GREY}. Is the kiosk mock-up in the Pantone folder or on the shared drive?`);
    expect(await t.app.context(user_id, 'kiosk mock-up Pantone folder')).toContain('shared drive');
  });

  it('talk about a part may still be quoted', async () => {
    const t = await merged();
    const turn = 'The dark grey colour schemes for the kiosk are in the Pantone folder.';
    await t.app.say(user_id, { role: 'assistant', content: turn });
    expect(await t.app.context(user_id, 'kiosk Pantone folder')).toContain(turn);
    expect(contents(await t.app.search(user_id, 'navy', EVERYTHING)).sort()).toEqual([NAVY, BOTH]);
  });
});

describe('merging with a model', () => {
  let models: ModelServer;
  beforeAll(async () => {
    models = await ModelServer.start();
    const env = { KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_URL: models.url() };
    await kinmem.start({ ...KEYWORDS_ONLY, ...env, KINMEM_LLM_API_KEY: 'unused' });
  });
  afterAll(() => models.close());

  async function twoFragments() {
    const t = await kinmem.tenant();
    return { ...t, navy: await t.app.write(user_id, NAVY), grey: await t.app.write(user_id, GREY) };
  }

  const SHORT = 'I like navy blue and dark grey colour schemes';

  it.each([
    ['a faithful rewrite', { json: { sentence: SHORT } }, SHORT],
    ['a lost value', { json: { sentence: 'I like dark colour schemes' } }, BOTH],
    ['an invented value', { json: { sentence: 'I like navy blue, dark grey and red colour schemes' } }, BOTH],
    ['a translation', { json: { sentence: '我喜欢深蓝色和深灰色的配色' } }, BOTH],
    ['a failure', { status: 500 }, BOTH],
  ])('after %s', async (_, reply, kept) => {
    const t = await twoFragments();
    const calls = models.chats.length;
    models.script(reply);
    await maintain(t);
    await maintain(t);
    expect(await active(t)).toEqual([kept]);
    expect(models.chats).toHaveLength(calls + 1);
  });

  it('gives the parts back when one may have been replaced, so that the link shows', async () => {
    const t = await twoFragments();
    models.script({ json: { sentence: SHORT } });
    await maintain(t);
    const doubt = 'navy blue is getting dull';
    models.script({ json: answer([memory(doubt, { may_replace: [1] })]) });
    await t.app.say(user_id, doubt);
    expect(await active(t)).toEqual([GREY, NAVY, doubt]);
    expect(await t.app.get(`/v1/memories/${t.navy.id}`, { user_id })).toMatchObject({ linked: [{ content: doubt }] });
  });

  it('drops a rewrite whose part was deleted while the model worked', async () => {
    const t = await twoFragments();
    models.script(async () => {
      await t.app.delete(`/v1/memories/${t.navy.id}`, { user_id });
      return { json: { sentence: SHORT } };
    });
    expect(await maintain(t)).toMatchObject({ merged: 0 });
    expect(await active(t)).toEqual([GREY]);
    expect(await kinmem.dump(t.id)).not.toMatch(/nav[yi]/i);
  });
});
