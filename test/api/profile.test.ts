import { describe, expect, test } from 'vitest';
import { newId } from '#libs/platform/database/index.js';
import { type Client, contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

async function titled(client: Client, query = {}) {
  const { sections } = await client.get('/v1/profile', { user_id: 'ada', ...query });
  return Object.fromEntries(sections.map(({ title, memories }) => [title, contents(memories).sort()]));
}

describe('the profile', () => {
  test('groups what is known by subject', async () => {
    const { app } = await kinmem.tenant();
    const expected = {
      'About you': ['I live in Denver.'],
      Health: ['I am allergic to sesame.'],
      Preferences: ['I prefer an aisle seat.'],
      'How to answer you': ['Always answer me briefly.'],
      'Nora (daughter)': [
        'My daughter Nora is seven.',
        'My daughter plays the violin.',
        'Nora is allergic to peanuts.',
      ],
      Sister: ['My sister lives in Austin.'],
    };
    for (const content of Object.values(expected).flat()) await app.write('ada', content);
    await app.write('ada', 'Renew the passport', { type: 'task' });
    await app.write('ada', 'Dentist', { event_at: daysFromNow(40) });
    await app.write('ada', 'We use pnpm.', { project: 'shop' });
    expect(await titled(app)).toEqual({
      ...expected,
      'To do': ['Renew the passport'],
      'Coming up': ['Dentist'],
      shop: ['We use pnpm.'],
    });
    expect(await app.get('/v1/profile', { user_id: 'ben' })).toEqual({ sections: [], left_out: 0 });

    for (const query of ['what have you got on me', '你了解我多少'])
      expect(await app.context('ada', query)).toMatch(/^(?=.*Denver)(?=.*Austin)(?=.*passport)(?=.*Dentist)/s);
    expect(await app.context('ada', 'What do you know about my sister?')).not.toContain('Denver');
  });

  test('has titles in the language of the memories, or the one asked for', async () => {
    const { app } = await kinmem.tenant();
    for (const content of ['我住在杭州。', '我妈妈有糖尿病。', '我妈不吃辣。']) await app.write('ada', content);
    expect(Object.keys(await titled(app))).toEqual(['关于你', expect.stringMatching(/^妈妈?$/)]);
    expect(await titled(app, { language: 'en' })).toHaveProperty('About you');
  });

  test('has a recurring event at its next time', async () => {
    const { app } = await kinmem.tenant();
    await app.write('ada', 'Choir practice', { event_at: daysFromNow(-30), recurrence: 'FREQ=WEEKLY' });
    await app.write('ada', 'Dentist', { event_at: daysFromNow(2) });
    const [{ memories }] = (await app.get('/v1/profile', { user_id: 'ada' })).sections;
    expect(contents(memories)).toEqual(['Dentist', 'Choir practice']);
    expect(memories[1].event_at > daysFromNow(4)).toBe(true);
  });

  test('leaves out what does not hold', async () => {
    const { app } = await kinmem.tenant();
    const judge = async (content: string, verdict: string, rest = {}) =>
      app.post(`/v1/memories/${(await app.write('ada', content, rest)).id}/feedback`, { user_id: 'ada', verdict });
    await judge('I play the oboe.', 'wrong');
    await judge('I collect stamps.', 'doubt');
    await judge('Post the parcel', 'done', { type: 'task' });
    await app.write('ada', 'I am on a diet.', { expires_at: daysFromNow(-1) });
    await app.write('ada', 'Haircut', { event_at: daysFromNow(-0.1) });
    await app.write('ada', 'Picked up the milk', { type: 'event' });
    await app.write('ada', 'We deploy on Fridays.', { visibility: 'team' });
    expect(await app.get('/v1/profile', { user_id: 'ada' })).toEqual({ sections: [], left_out: 0 });
  });

  test("keeps to the key's projects and its right to team memory", async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    await app.write('ada', 'I live in Denver.');
    for (const project of ['shop', 'lab']) await app.write('ada', 'We use pnpm.', { project });
    await admin.write('ada', 'We deploy on Fridays.', { visibility: 'team' });
    const limited = await keyFor('code', { role: 'reader', projects: ['shop'] });
    expect(Object.keys(await titled(app))).toEqual(['About you', 'Work', 'lab', 'shop']);
    expect(Object.keys(await titled(app, { project: 'lab' }))).toEqual(['About you', 'Work', 'lab']);
    expect(await limited.get('/v1/profile', { user_id: 'ada' })).toMatchObject({
      sections: [{ kind: 'user' }, { title: 'shop' }],
      left_out: 0,
    });
    expect(Object.keys(await titled(limited, { project: 'lab' }))).toEqual(['About you']);
  });

  test('is bounded among thousands, and counts what it leaves out', async () => {
    const { id: tenantId, app } = await kinmem.tenant();
    await app.write('ada', 'I am allergic to sesame.');
    await kinmem.api.platform.database.transaction({ tenantId, ownerId: 'ada' }, async (tx) => {
      const model = { ...(await tx.memory.findFirstOrThrow()), valuePhrases: [], profile: false };
      const kinds = (n: number) => [
        { content: `I own book ${n}` },
        { content: `My cousin ${String.fromCodePoint(65 + (n % 26))}ana owns book ${n}`, subject: 'other' },
        { content: `We use tool ${n}`, subject: 'project', project: `p${n % 40}` },
        { content: `Return book ${n}`, type: 'task' },
      ];
      const data = Array.from({ length: 1250 }, (_, n) => kinds(n)).flat();
      await tx.memory.createMany({ data: data.map((each) => ({ ...model, id: newId(), ...each })) });
    });
    const { sections, left_out } = await app.get('/v1/profile', { user_id: 'ada' });
    const shown = sections.flatMap(({ memories }) => memories);
    expect(sections).toHaveLength(3 + 12 + 1 + 10);
    expect(shown.length + left_out).toBe(5001);
    expect(sections[0]).toMatchObject({ kind: 'user', memories: { length: 12 }, left_out: 1238 });
    expect(contents(shown)).toContain('I am allergic to sesame.');
  });
});
