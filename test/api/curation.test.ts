import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '#libs/platform/clock.js';
import { type Client, contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem();
const user_id = 'u1';
const assistant = (content: string) => ({ role: 'assistant', content });
const active = async (app: Client, user = user_id) => contents(await app.memories(user)).join(' | ');

describe('junk', () => {
  it('leaves one memory from twenty sessions of small talk around one fact', async () => {
    const { app } = await kinmem.tenant();
    const system = { role: 'system', content: 'You are Orbit, you run on a cluster and answer politely' };
    const turns = [system, 'ping', 'thanks!', '在吗', '好的收到', 'Our invoices are always issued in euros.'];
    await Promise.all(Array.from({ length: 20 }, () => app.say(user_id, turns)));

    const memories = await app.memories(user_id, { status: 'all' });
    expect(memories).toMatchObject([{ tier: 'long', seen_count: 20, content: expect.stringContaining('euros') }]);
    const [{ session_id, message_id }] = memories[0].sources;
    expect((await app.messages(user_id, session_id)).at(-1).id).toBe(message_id);
    expect(await app.search(user_id, 'what is my shoe size')).toEqual([]);
  });

  it("takes neither the assistant's guess nor a quoted stranger for the user, but takes a confirmation", async () => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, ['Which database should I pick?', assistant('You seem like a MongoDB fan.'), 'hmm']);
    await app.say(user_id, '供应商邮件里写着：“我常驻迪拜，只用传真。”帮我回一下');
    expect(await app.memories(user_id, { status: 'all' })).toEqual([]);
    expect(await app.context(user_id, '我常驻哪里，用传真吗')).toBe('');

    await app.say(user_id, [assistant('Make Ruff the project linter?'), 'Yes, make that the rule.']);
    expect(contents(await app.search(user_id, 'which linter?')).join()).toContain('Ruff');
  });

  it.each([
    ['Priya said the ferry to Texel stops in November', 'when does the Texel ferry stop?', true],
    ['同事说对账服务下个月迁到杭州机房', '对账服务迁到哪里', true],
    ['Priya said, I live on Texel', 'who lives on Texel?', false],
    ['邮件里写着：常驻迪拜，只用传真', '常驻迪拜用传真吗', false],
  ])("quotes a report only in the user's own words: %s", async (said, query, quoted) => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, said);
    expect(await app.memories(user_id)).toEqual([]);
    expect((await app.context(user_id, query)).includes(said)).toBe(quoted);
  });

  it('takes back a turn that the next batch calls a joke, with its proposal', async () => {
    const { app, admin } = await kinmem.tenant();
    await app.say(user_id, 'I live in Ghent.', { at: daysFromNow(-1) });
    const session_id = await app.say(user_id, 'I prefer aisle seats.', { project: 'shop' });
    await app.say(user_id, ['I live in Atlantis. We always use CVS.', assistant('Unusual!')], { session_id });
    expect(await active(app)).toContain('Atlantis');
    expect(await admin.all('/v1/reviews')).toHaveLength(1);

    await app.say(user_id, 'haha just kidding', { session_id });
    expect(await active(app)).toBe('I prefer aisle seats | I live in Ghent');
    expect(await admin.all('/v1/reviews')).toEqual([]);
    expect(await app.context(user_id, 'do I live in Atlantis?')).not.toContain('Atlantis');
  });

  it('takes back the working memory of a joke, and no other', async () => {
    const { app } = await kinmem.tenant();
    const session_id = await app.say(user_id, ['For now use port 8082', 'Use for now a 900 s timeout'], {
      at: new Date(),
    });
    const keys = async () => (await app.all(`/v1/sessions/${session_id}/working`, { user_id })).map(({ key }) => key);
    expect(new Set(await keys())).toEqual(new Set(['port', 'timeout']));
    await app.say(user_id, 'just kidding', { session_id });
    expect(await keys()).toEqual(['port']);
  });

  it('adds no working memory to a full session, but still changes it', async () => {
    const { app } = await kinmem.tenant();
    for (const key of ['port', ...Array.from({ length: 199 }, (_, n) => `k${n}`)])
      await app.put(`/v1/sessions/full/working/${key}`, { user_id, value: 'on' });
    await app.say(user_id, ['For now use a 30 s timeout', 'For now use port 8082'], { session_id: 'full' });
    const notes = await app.all('/v1/sessions/full/working', { user_id });
    expect(notes).toHaveLength(200);
    expect(notes.find(({ key }) => key === 'port').value).toContain('8082');
  });

  it('keeps a role play up across batches, until the user leaves it or falls silent', async () => {
    const { app } = await kinmem.tenant();
    const at = daysFromNow(-1);
    const session_id = await app.say(user_id, "Let's role-play.", { at });
    for (const line of ['I own a castle.', '...', 'I never eat meat.', 'I live in Camelot.', 'I am allergic to eggs.'])
      await app.say(user_id, [assistant('Go on.'), line, assistant('Indeed.')], { session_id, at });
    expect(await active(app)).toBe('');

    await app.say(user_id, 'I live in Leeds.', { session_id });
    expect(await active(app)).toBe('I live in Leeds');
  });

  it('quotes no turn of the user before it has been judged', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 300 });
    const session = await app.tell(user_id, 'Is the ferry to Texel running in the storm?');
    expect(await app.context(user_id, 'ferry to Texel in the storm')).toBe('');
    await app.flush(user_id, session);
    expect(await app.context(user_id, 'ferry to Texel in the storm')).toContain('Texel');
  });

  it('gains nothing from its own context coming back, even after a delete', async () => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, 'I cycle to work');
    const [{ id, confidence }] = await app.memories(user_id);
    const block = await app.context(user_id, 'how do I get to work?');
    const echo = [`${block}\nwhat time is it?`, assistant('I cycle to work, you said. It is noon.')];
    await Promise.all(Array.from({ length: 10 }, () => app.say(user_id, echo)));
    expect(await app.memories(user_id)).toMatchObject([{ id, confidence, seen_count: 1 }]);

    await app.delete(`/v1/memories/${id}`, { user_id });
    await app.say(user_id, echo);
    expect(await app.memories(user_id, { status: 'all' })).toEqual([]);
  });
});

describe('changing values', () => {
  it('follows what was said last, whatever arrived last', async () => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, '我住在合肥。', { at: daysFromNow(-20) });
    await app.say(user_id, '终于搬完家了，以后就定居苏州啦。', { at: daysFromNow(-10) });
    const seen = JSON.stringify([
      contents(await app.search(user_id, '我住哪儿')),
      await app.context(user_id, '我住哪儿'),
    ]);
    expect(seen).toContain('苏州');
    expect(seen).not.toContain('合肥');

    await app.say(user_id, '我住在兰州', { at: daysFromNow(-365) });
    const suzhou = (await app.memories(user_id)).find((memory) => memory.content.includes('苏州'));
    const history = await app.all(`/v1/memories/${suzhou.id}/history`, { user_id });
    expect(history.map(({ content, status }) => `${/.州|合肥/.exec(content)?.[0]} ${status}`)).toEqual([
      '兰州 superseded',
      '合肥 superseded',
      '苏州 active',
    ]);

    await app.say(user_id, '搬回合肥了');
    expect(await active(app)).toMatch(/^(?!.*[苏兰]州).*合肥/);
    for (const [days, city] of [
      [-100, '兰州'],
      [-15, '合肥'],
      [-5, '苏州'],
      [1, '合肥'],
    ] as const) {
      expect(
        contents(await app.search(user_id, '我住在哪里', { as_of: daysFromNow(days) }))
          .join()
          .match(/.州|合肥/g),
      ).toEqual([city]);
    }
  });

  it.each([
    ['the old value is said again', ['我看牙都找祁大夫', '我看牙现在都找鄢大夫了', '我看牙都找祁大夫']],
    ['the change is announced again', ['我看牙现在都找鄢大夫了', '我看牙都找祁大夫', '我看牙现在都找鄢大夫了']],
    ['the old value had a predecessor', ['我坐 15 路上班', '我坐 14 路上班', '线路调整了以后改坐 27 路']],
  ])('an inferred update ends the same in any order when %s', async (_, said) => {
    const { app } = await kinmem.tenant();
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      for (const place of order.split('').map(Number))
        await app.write(order, said[place]!, { at: daysFromNow(place - 9) });
      expect(await active(app, order), order).toBe(said[2]);
    }
  });

  it('keeps what can be true together, and reverses what cannot', async () => {
    const { app } = await kinmem.tenant();
    const facts = [
      "I'm a data engineer at Brightwater",
      "I'm also the fire warden there",
      '我对头孢过敏',
      '我对花粉过敏',
      'Billing runs on port 8081',
      'Search runs on port 8082',
    ];
    for (const fact of facts) await app.say(user_id, fact);
    expect(await app.memories(user_id)).toHaveLength(6);

    await app.say('u2', 'I love jazz');
    await app.say('u2', "I can't stand jazz any more");
    expect(contents(await app.memories('u2'))).toEqual([expect.stringContaining("can't stand jazz")]);
  });

  it('keeps each memory in the language that it was said in', async () => {
    const { app } = await kinmem.tenant();
    const said = ['我们的消息队列统一用 RocketMQ', '回答尽量简短', 'I prefer window seats'];
    await app.say(user_id, said);
    expect(contents(await app.memories(user_id)).reverse()).toEqual(said);
  });
});

describe('dates', () => {
  it.each([
    ['我下周二去西安出差', '2031-03-05T10:00:00+08:00', '2031-03-11'],
    ['明天体检', '2031-03-05T00:30:00+08:00', '2031-03-06'],
  ])('"%s" counts from when and where it was said', async (content, at, date) => {
    const { app } = await kinmem.tenant();
    kinmem.clock.set('2031-03-07T00:00:00Z');
    await app.say(user_id, content, { at, timezone: 'Asia/Shanghai' });
    const midnight = new Date(`${date}T00:00:00+08:00`);
    expect(await app.memories(user_id)).toMatchObject([
      { type: 'event', tier: 'short', all_day: true, event_at: midnight.toISOString() },
    ]);
    expect(await app.context(user_id, undefined, { now: new Date(midnight.getTime() - DAY).toISOString() })).toContain(
      date,
    );
    expect(await app.context(user_id, undefined, { now: new Date(midnight.getTime() + 2 * DAY).toISOString() })).toBe(
      '',
    );
    kinmem.clock.set(new Date());
  });
});

describe('working memory', () => {
  it('takes a passing setting from the talk, for this session and a while', async () => {
    const { app } = await kinmem.tenant();
    const session_id = await app.say(user_id, ['For now use a 30 s timeout.', 'For now use a 60 s timeout.']);
    expect(await app.memories(user_id)).toEqual([]);
    expect(await app.context(user_id, 'go on', { session_id })).toMatch(/^(?!.*30 s).*60 s/s);
    expect(await app.context(user_id, 'go on', { session_id: 'other' })).toBe('');

    kinmem.clock.advance(2 * HOUR);
    expect(await app.context(user_id, 'go on', { session_id })).toBe('');
    kinmem.clock.set(new Date());
  });

  it("follows the session's project", async () => {
    const { app } = await kinmem.tenant();
    const values = async () => (await app.all('/v1/sessions/s/working', { user_id })).map((note) => note.value);
    await app.put('/v1/sessions/s/working/file', { user_id, value: 'cart.ts', project: 'shop' });
    await app.put('/v1/sessions/s/working/file', { user_id, value: 'post.md', project: 'blog' });
    expect(await values()).toEqual(['post.md']);

    await app.tell(user_id, 'back to it', { session_id: 's', project: 'shop' });
    expect(await app.context(user_id, 'go on', { session_id: 's' })).toMatch(/^(?!.*post\.md).*cart\.ts/s);
    await app.delete('/v1/sessions/s/working/file', { user_id });
    expect(await values()).toEqual([]);
  });
});

describe('corrections', () => {
  it('makes a new version on an edit, which a repeat of the old wording does not undo', async () => {
    const { app } = await kinmem.tenant();
    const old = await app.write(user_id, 'I take my tea without sugar', {
      pinned: true,
      at: daysFromNow(0.5),
      expires_at: daysFromNow(9),
    });
    const edited = await app.patch(`/v1/memories/${old.id}`, { user_id, content: 'I take my tea without sugar.' });
    expect(edited).toMatchObject({ status: 'active', pinned: true, expires_at: old.expires_at });
    expect((await app.write(user_id, 'I take my tea without sugar')).id).toBe(edited.id);
    expect((await app.patch(`/v1/memories/${edited.id}`, { user_id, pinned: false })).id).toBe(edited.id);
    expect(await app.all(`/v1/memories/${edited.id}/history`, { user_id })).toMatchObject([
      { id: old.id },
      { id: edited.id, pinned: false },
    ]);
  });

  it('keeps a memory that was moved to another project from a key of the old one', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const shop = await keyFor('shop', { projects: ['shop'] });
    const [content, project] = ['We always use pnpm', 'shop'];
    const { id } = await app.write(user_id, content, { project, at: daysFromNow(-2) });
    const moved = await app.patch(`/v1/memories/${id}`, { user_id, project: 'blog' });
    const projects = async () => (await app.memories(user_id)).map((each) => each.project);
    const confirm = { user_id, verdict: 'confirm' };

    expect(await shop.status('POST', `/v1/memories/${id}/feedback`, confirm)).toBe(403);
    await shop.write(user_id, content, { project, at: daysFromNow(-1) });
    expect(await projects()).toEqual(['blog']);

    const session = await shop.say(user_id, `${content}.`, { project });
    expect(await projects()).toEqual(['shop', 'blog']);
    await shop.delete(`/v1/sessions/${session}`, { user_id });
    expect(await projects()).toEqual(['blog']);

    for (const _ of [1, 2]) await shop.write(user_id, content, { project });
    expect(await projects()).toEqual(['shop', 'blog']);

    const blog = await keyFor('blog', { projects: ['blog'] });
    await blog.post(`/v1/memories/${moved.id}/feedback`, confirm);
    await app.post(`/v1/memories/${id}/feedback`, confirm);
    expect(await projects()).not.toContain('blog');
  });

  it("moves an event's time, and keeps it through a rewording", async () => {
    const { app } = await kinmem.tenant();
    const { id } = await app.write(user_id, 'Dentist', { event_at: daysFromNow(3) });
    const event_at = daysFromNow(5);
    const moved = await app.patch(`/v1/memories/${id}`, { user_id, event_at });
    await app.patch(`/v1/memories/${moved.id}`, { user_id, content: 'Dentist, with the X-rays' });
    expect(await app.memories(user_id)).toMatchObject([
      { type: 'event', content: 'Dentist, with the X-rays', event_at },
    ]);
  });

  it('keeps a doubted or wrong memory, and the turn behind it, out of contexts', async () => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, [
      'I work as a banker.',
      assistant('So you work as a banker, which explains your long hours.'),
    ]);
    const [{ id }] = await app.memories(user_id);
    const feedback = (verdict: string) => app.post(`/v1/memories/${id}/feedback`, { user_id, verdict });
    const context = () => app.context(user_id, 'what do I work as?');

    expect(await feedback('doubt')).toMatchObject({ status: 'active', confidence: 0.3 });
    expect(await context()).toBe('');
    expect(await feedback('confirm')).toMatchObject({ confidence: 1 });
    expect(await context()).toContain('banker');
    expect(await feedback('wrong')).toMatchObject({ status: 'rejected' });
    expect(await context()).toBe('');
  });

  it('deletes a memory with its versions and its echoes, and spares its neighbours', async () => {
    const { id, app } = await kinmem.tenant();
    await app.say(user_id, 'I live in Ghent.', { at: daysFromNow(-9) });
    await app.say(user_id, ['I live in Utrecht and I play the oboe.', assistant('UTRECHT is lovely. So are reeds.')]);
    await app.tell(user_id, 'I live in Utrecht, as I said.', { session_id: 'waiting' });
    const home = (await app.memories(user_id)).find((memory) => memory.content.includes('Utrecht'));
    await app.delete(`/v1/memories/${home.id}`, { user_id });
    await app.flush(user_id, 'waiting');

    expect(await kinmem.dump(id)).not.toMatch(/ghent|utrecht/i);
    expect(contents(await app.memories(user_id, { status: 'all' }))).toEqual([expect.stringContaining('oboe')]);
    expect(contents(await app.search(user_id, 'reeds', EVERYTHING))).toContain('[deleted] So are reeds.');
  });

  it("blanks a fact's telling word in other sessions, though it is no name", async () => {
    const { id, app } = await kinmem.tenant();
    await app.say(user_id, assistant('How was the visit to the prison?'));
    const memory = await app.write(user_id, 'My brother is in prison');
    await app.delete(`/v1/memories/${memory.id}`, { user_id });
    expect(await kinmem.dump(id)).not.toMatch(/prison/);
  });

  it.each([
    ['I take sertraline every morning', 'Sertraline noted.', /sertraline/i],
    ['我住在紫藤巷12号', '紫藤巷是个好地方', /紫藤/],
    ['I live at 14 Wisteria Lane', 'Wisteria Lane is lovely.', /wisteria/i],
    ['My sister Beatrix lives in Leeds', 'Say hello to Beatrix.', /beatrix|leeds/i],
  ])('leaves no telling word of "%s" once it is deleted', async (said, echo, telling) => {
    const { id, app } = await kinmem.tenant();
    await app.say(user_id, [said, assistant(echo)]);
    const [memory] = await app.memories(user_id);
    await app.delete(`/v1/memories/${memory.id}`, { user_id });
    expect(await kinmem.dump(id)).not.toMatch(telling);
  });

  it('rolls a session back to what held before it', async () => {
    const { id, app } = await kinmem.tenant();
    await app.say(user_id, ['I live in Ghent.', 'I prefer aisle seats.']);
    const session = await app.say(user_id, ['I live in Utrecht.', 'I prefer aisle seats.']);
    expect(await app.delete(`/v1/sessions/${session}`, { user_id })).toEqual({
      messages: 2,
      statements: 2,
      memories: 1,
    });

    expect((await app.memories(user_id)).map((memory) => memory.seen_count)).toEqual([1, 1]);
    expect(await active(app)).toContain('Ghent');
    expect(await kinmem.dump(id)).not.toMatch(/utrecht/i);
  });

  it('rolls back what one assistant sent in a period, for every user', async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    const voice = await keyFor('voice');
    await voice.say(user_id, 'I live in Ghent.');
    const since = kinmem.clock.now().toISOString();
    await voice.say(user_id, 'I live in Utrecht.');
    await voice.write('u2', 'I collect stamps');
    await app.say('u2', 'I prefer aisle seats.');

    expect(await admin.post('/v1/rollbacks', { assistant: 'voice', since })).toEqual({
      messages: 1,
      statements: 2,
      memories: 2,
    });
    expect(await active(app)).toMatch(/^I live in Ghent\.?$/);
    expect(await active(app, 'u2')).toMatch(/^I prefer aisle seats\.?$/);
  });
});
