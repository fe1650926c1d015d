import { describe, expect, it, vi } from 'vitest';
import { Deletion, Sweep } from '#libs/pipeline/correct/index.js';
import { MINUTE } from '#libs/platform/clock.js';
import { contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
const user_id = 'u1';
const reply = (content: string) => ({ role: 'assistant', content });

describe('deleting a memory', () => {
  it('previews what then goes, and the other memories that hold the value', async () => {
    const { app } = await kinmem.tenant();
    const session = await app.say(user_id, [
      'I live in Leeds.',
      reply('As you live in Leeds, take the train. It is quick.'),
    ]);
    const [{ id, content }] = await app.memories(user_id);
    const sister = await app.write(user_id, 'My sister works in Leeds');
    await app.put(`/v1/sessions/${session}/working/city`, { user_id, value: 'Leeds' });

    expect(await app.get(`/v1/memories/${id}/deletion`, { user_id })).toEqual({
      memories: [{ id, content }],
      passages: [
        { source: 'message', session_id: session, role: 'user', text: 'I live in Leeds.' },
        { source: 'message', session_id: session, role: 'assistant', text: 'As you live in Leeds, take the train.' },
        { source: 'note', session_id: session, role: null, text: 'city: Leeds' },
      ],
      more_passages: false,
      other_memories: [{ id: sister.id, content: sister.content }],
    });
    expect(await app.status('GET', `/v1/memories/${id}/deletion`, { user_id: 'u2' })).toBe(404);
    await app.delete(`/v1/memories/${id}`, { user_id });
    expect(contents(await app.messages(user_id, session))).toEqual(['[deleted]', '[deleted] It is quick.']);
  });

  it('takes an old version alone, and the one before it stays replaced', async () => {
    const { app, id: tenantId } = await kinmem.tenant();
    const first = await app.write(user_id, 'I live in Oslo', { at: daysFromNow(-9) });
    const second = await app.patch(`/v1/memories/${first.id}`, { user_id, content: 'I live in Ghent' });
    await app.patch(`/v1/memories/${second.id}`, { user_id, content: 'I live in Lisbon' });
    const session = await app.say(user_id, reply('You live in Ghent. Now you live in Lisbon.'));

    expect(await kinmem.api.app.get(Deletion).deleteOwned({ tenantId, ownerId: user_id }, second.id)).toBe(true);
    expect(await app.memories(user_id, { status: 'all' })).toMatchObject([
      { content: 'I live in Lisbon', status: 'active' },
      { content: 'I live in Oslo', status: 'superseded' },
    ]);
    expect(contents(await app.messages(user_id, session))).toEqual(['[deleted] Now you live in Lisbon.']);
  });

  it('is finished by a worker if the process that began it does not', async () => {
    const { app, id: tenantId } = await kinmem.tenant();
    const { id } = await app.write(user_id, 'I have type 2 diabetes');
    await app.say(user_id, reply('Because of your diabetes, avoid white rice.'));
    vi.spyOn(kinmem.api.app.get(Sweep), 'sweep').mockRejectedValueOnce(new Error('killed'));
    await expect(kinmem.api.app.get(Deletion).deleteOwned({ tenantId, ownerId: user_id }, id)).rejects.toThrow(
      'killed',
    );
    expect(await app.memories(user_id)).toEqual([]);
    expect((await app.get('/v1/status')).pending).toBe(1);
    kinmem.clock.advance(MINUTE);
    await expect.poll(() => kinmem.dump(tenantId), PATIENTLY).not.toMatch(/diabet/);
  });

  it('spares a thousand answers that share its word, at little cost', async () => {
    const { app } = await kinmem.tenant({ extract_idle_seconds: 300 });
    const answer = (n: number) =>
      reply(
        `In Postgres, table ${n} gets no index by itself. You can add one in Postgres with CREATE INDEX. ${'Then run it again and compare the plans. '.repeat(12)}`,
      );
    const answers = Array.from({ length: 500 }, (_, n) => answer(n));
    const session = await app.tell(user_id, [...answers.slice(1), reply('Postgres is your favourite database.')]);
    await app.tell(user_id, answers);
    const { id } = await app.write(user_id, 'My favourite database is Postgres');

    const before = process.cpuUsage();
    await app.delete(`/v1/memories/${id}`, { user_id });
    const seconds = process.cpuUsage(before).user / 1e6;
    console.info(`${seconds} s of CPU`);
    expect(seconds).toBeLessThan(15);
    const changed = contents(await app.messages(user_id, session)).filter((each) => each.includes('[deleted]'));
    expect(changed).toEqual(['[deleted]']);
  });
});
