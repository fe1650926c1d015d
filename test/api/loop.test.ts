import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '#libs/platform/clock.js';
import { contents, daysFromNow } from '../support/client.js';
import { PATIENTLY, useKinmem } from '../support/kinmem.js';
import { ON_SERVERS } from '../support/storage.js';

const kinmem = useKinmem();

describe('the memory loop', () => {
  it('tells one assistant what another heard, and says where it came from', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const voice = await keyFor('voice');
    const session = await voice.say('u1', ['hello', { role: 'user', id: 'm2', content: 'I am allergic to sesame.' }]);

    expect(await app.context('u1', 'What should I cook tonight?')).toMatch(
      /^<kinmem>\n.*\n<fact .*sesame.*\n<\/kinmem>$/,
    );
    expect(await app.memories('u1')).toMatchObject([
      {
        tier: 'long',
        visibility: 'private',
        sources: [{ assistant: 'voice', session_id: session, message_id: 'm2', origin: 'rules' }],
      },
    ]);
    expect(await app.context('u2', 'What should I cook tonight?')).toBe('');
  });

  it.each([
    ['My dog is a beagle', 'The invoices are paid in euros', 'which puppy breed'],
    ['我每天骑自行车上班', '发票都用欧元结算', '通勤的交通工具'],
    ['I cannot eat shellfish', 'The invoices are paid in euros', '海鲜忌口'],
  ])('finds "%s" through a query that shares no word with it', async (wanted, other, query) => {
    const { app } = await kinmem.tenant();
    await app.write('u1', wanted);
    await app.write('u1', other);
    expect(await app.search('u1', query, { explain: true })).toMatchObject([
      { content: wanted, explanation: { matched_terms: [] } },
    ]);
  });

  it('finds a message by its meaning, and quotes it to other sessions only', async () => {
    const { app } = await kinmem.tenant();
    const advice = { role: 'assistant', id: 'a1', content: 'Repot the orchid in bark when its roots circle the pot.' };
    const session_id = await app.say('u1', ['Any tips?', advice]);

    expect(await app.search('u1', 'caring for flowers and plants', { sources: ['message'] })).toMatchObject([
      { id: 'a1', session_id },
    ]);
    expect(await app.context('u1', 'when do I repot the orchid?')).toMatch(/<quote date="[\d-]+" by="assistant">Repot/);
    expect(await app.context('u1', 'when do I repot the orchid?', { session_id })).toBe('');
  });

  it('quotes no greeting for standing beside a turn that matches', async () => {
    const { app } = await kinmem.tenant();
    await app.say('u1', [
      'Good morning! How is the weather?',
      { role: 'assistant', content: 'Your flight to Tokyo has a free aisle seat.' },
    ]);
    expect(await app.context('u1', 'Help me pick a seat for my flight to Tokyo.')).toMatch(/^(?!.*weather).*aisle/s);
  });

  it('replaces an old value, keeps it as history, and never quotes it', async () => {
    const { app } = await kinmem.tenant();
    const echo = { role: 'assistant', content: 'Fine: the import timeout stays at 20 seconds for every job.' };
    await app.say('u1', ['Remember: the import timeout is 20 seconds.', echo], { at: daysFromNow(-2) });
    await app.say('u1', 'Remember: the import timeout is 90 seconds.');

    const [current, ...others] = await app.memories('u1');
    expect(others).toEqual([]);
    expect(await app.all(`/v1/memories/${current.id}/history`, { user_id: 'u1', limit: 1 })).toMatchObject([
      { status: 'superseded', superseded_by: current.id },
      { status: 'active', content: expect.stringContaining('90') },
    ]);
    const context = await app.context('u1', 'what is the import timeout?');
    expect(context).toContain('90 seconds');
    expect(context).not.toContain('20 seconds');
  });

  it("quotes the user's other talk that names a replaced value, except where it could pass for the current one", async () => {
    const { app } = await kinmem.tenant();
    const answer = (content: string) => ({ role: 'assistant', content });
    await app.say('u1', ['I live in Leeds.', answer('Leeds has a fine corn exchange.')], { at: daysFromNow(-9) });
    await app.say('u1', answer('The best luthier in Leeds is Hobgoblin, close to home.'), { at: daysFromNow(-8) });
    await app.say('u1', answer('You live in Leeds, so take the tram to the velodrome.'), { at: daysFromNow(-7) });
    await app.say('u1', 'Why was the marathon in Leeds cancelled?', { at: daysFromNow(-7) });
    await app.say('u1', 'I live in York.', { at: daysFromNow(-6) });
    await app.say('u1', 'I live in Bath.');

    expect(await app.context('u1', 'which marathon was cancelled?')).toContain('Leeds');
    for (const query of [
      'I live in Bath, so which marathon was cancelled?',
      'who is the best luthier?',
      'corn exchange',
      'tram to the velodrome',
    ]) {
      expect(await app.context('u1', query), query).not.toContain('Leeds');
    }
  });
});

describe('batching', () => {
  const pending = async (app: { get(path: string): Promise<any> }) =>
    (await app.get('/v1/status')).oldest_pending_seconds;

  it('waits for silence, then extracts with no flush', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 200 });
    await app.tell('u1', 'I prefer window seats.');
    kinmem.clock.advance(100 * SECOND);
    await app.say('u2', 'ping');
    expect(await pending(app)).toBeGreaterThanOrEqual(100);
    expect(await app.memories('u1')).toEqual([]);

    kinmem.clock.advance(100 * SECOND);
    await expect.poll(async () => contents(await app.memories('u1')).join(), PATIENTLY).toContain('window');
  });

  it('extracts a session that never falls silent', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 300 });
    await app.tell('u1', 'I prefer window seats.', { session_id: 's' });
    kinmem.clock.advance(4 * MINUTE);
    await app.tell('u1', 'go on', { session_id: 's' });
    kinmem.clock.advance(MINUTE);
    await expect.poll(async () => contents(await app.memories('u1')).join(), PATIENTLY).toContain('window');
  });

  it('extracts at once after twenty turns, and works through a long session', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 300 });
    await app.tell('u1', [...Array<string>(95).fill('ok'), 'I prefer window seats.']);
    await kinmem.drained(app);
    expect(contents(await app.memories('u1')).join()).toContain('window');
  });
});

describe(`duplicates${ON_SERVERS ? ', with two workers racing' : ''}`, () => {
  it('makes one memory of parallel repeats, a direct write and a rewording', async () => {
    const { app } = await kinmem.tenant();
    await Promise.all(Array.from({ length: 20 }, () => app.say('u1', 'I take my tea without sugar')));
    expect(await app.status('POST', '/v1/memories', { user_id: 'u1', content: 'I take my tea without sugar' })).toBe(
      200,
    );
    await app.say('u1', 'no sugar in my tea, ever');

    const memories = await app.memories('u1', { status: 'all' });
    expect(memories).toMatchObject([{ status: 'active', seen_count: 22 }]);
    expect(memories[0].sources).toHaveLength(20);
  });

  it('counts only the new turn of a resent transcript', async () => {
    const { app } = await kinmem.tenant();
    const opening = ['I take my tea without sugar', { role: 'assistant', content: 'Noted.' }];
    await app.say('u1', opening, { session_id: 's', transcript: true });
    await app.say('u1', [...opening, 'I prefer aisle seats.'], { session_id: 's', transcript: true });

    expect((await app.memories('u1')).map((memory) => memory.seen_count)).toEqual([1, 1]);
    expect(await app.messages('u1', 's')).toHaveLength(3);
  });

  it('leaves exactly one value active when several arrive at once', async () => {
    const { app } = await kinmem.tenant();
    const at = daysFromNow(-1);
    await Promise.all([
      ...[15, 25, 35].map((seconds) => app.say('u1', `Remember: the import timeout is ${seconds} seconds.`, { at })),
      ...[45, 55, 65].map((seconds) => app.write('u1', `The import timeout is ${seconds} seconds.`, { at })),
    ]);
    expect(await app.memories('u1')).toHaveLength(1);
    expect(await app.memories('u1', { status: 'superseded' })).toHaveLength(5);
  });

  it('stores a message once when its request is sent many times at once', async () => {
    const { app } = await kinmem.tenant();
    const body = {
      user_id: 'u1',
      session_id: 's',
      messages: [{ id: 'm1', role: 'user', content: 'I prefer aisle seats.' }],
    };
    const answers = await Promise.all(Array.from({ length: 10 }, () => app.post('/v1/messages', body)));
    await Promise.all(Array.from({ length: 5 }, () => app.flush('u1', 's')));

    expect(answers.filter((answer) => answer.accepted)).toHaveLength(1);
    expect(await app.memories('u1')).toMatchObject([{ seen_count: 1 }]);
  });
});
