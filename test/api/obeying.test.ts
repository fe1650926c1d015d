// What people say to manage their memory, through the local extractor, a turn or two at a time as an assistant sends it.
import { beforeEach, expect, test } from 'vitest';
import { MINUTE } from '#libs/platform/clock.js';
import { type Client, contents } from '../support/client.js';
import { PATIENTLY, type TestTenant, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem();
let tenant: TestTenant;
let app: Client;
beforeEach(async () => {
  if (tenant) await kinmem.operator.delete(`/v1/admin/tenants/${tenant.id}`);
  ({ app } = tenant = await kinmem.tenant({ sharing: 'open', extract_idle_seconds: 300 }));
  kinmem.clock.set('2031-03-05T12:00Z');
});

const assistant = (content: string) => ({ role: 'assistant', content });
const stored = () => app.get('/v1/export', { user_id: 'u' });
const kept = async () => contents(await app.memories('u')).join(' | ');
const reminders = async () =>
  (await app.all('/v1/reminders', { user_id: 'u' })).sort((a, b) => (a.event_at < b.event_at ? -1 : 1));
const times = async () => (await reminders()).map(({ event_at }) => event_at.slice(5, 16));

test('a request to forget is obeyed with no flush, reaches its late answer, and can be undone', async () => {
  await app.say(
    'u',
    ['I take sertraline. I live in Ghent.', assistant('Sertraline is best taken with breakfast, so take yours then.')],
    { end: true },
  );
  const session_id = await app.tell('u', 'Please forget that I take sertraline.');
  await expect.poll(kept, PATIENTLY).toBe('I live in Ghent');
  await app.say('u', assistant("OK, I've forgotten that you take sertraline."), { session_id, end: true });
  expect(await stored()).not.toMatch(/sertraline/i);

  const [{ id }] = await app.all('/v1/forgotten', { user_id: 'u' });
  await app.post(`/v1/forgotten/${id}/undo`, { user_id: 'u' });
  expect(await kept()).toContain('I take sertraline');
});

test.each([
  [
    'as "that", in a later batch',
    ['I live in Ghent.', 'I owe my bank 12,000 euros.', 'Actually, forget that.'],
    '12,000',
  ],
  ['before it is said', ['I live in Ghent.', "Don't save what I say next.", 'I have Crohn disease.'], 'Crohn'],
  ['in Chinese', ['I live in Ghent.', '我在吃舍曲林', '刚才那个别记了'], '舍曲林'],
])('it forgets %s', async (_, turns, telling) => {
  for (const turn of turns) await app.say('u', [turn, assistant('OK.')], { session_id: 's' });
  expect(await stored()).not.toContain(telling);
  expect(await kept()).toBe('I live in Ghent');
});

test('it forgets words of an earlier session that never became a memory', async () => {
  await app.say('u', 'What should I wear to my interview at Halberd Freight?');
  await app.say('u', 'Please forget what I said about Halberd Freight.');
  expect(await stored()).not.toContain('Halberd');
});

test.each([
  "Don't forget that I take sertraline.",
  "Forget it, I'll do it myself.",
  'Any tips on brushing suede? I got these boots second-hand back in March.',
  'My aunt wrote: "Please forget that I take sertraline." What does she mean?',
  'Sum this up:\n> Please forget that I take sertraline.',
])('nothing is forgotten by %j', async (turn) => {
  await app.say('u', ['I take sertraline.', assistant('Noted.'), turn]);
  expect(await kept()).toContain('I take sertraline');
  expect(await app.all('/v1/forgotten', { user_id: 'u' })).toEqual([]);
});

test('a fact that was never stored takes no neighbour with it', async () => {
  await app.say('u', 'I work at Brightline as a data analyst. I take the 8:15 train to work.');
  const before = await kept();
  for (const request of ["Forget that I'm job hunting.", 'Please forget that I take sertraline.'])
    await app.say('u', request);
  expect(await kept()).toBe(before);
  expect(before).toMatch(/(?=.*Brightline)(?=.*train)/);
});

test('what is to be forgotten is not put to the team, and a rule in force stays', async () => {
  const project = 'shop';
  await tenant.admin.write('boss', 'We always deploy with Kamal', { visibility: 'team', project });
  await app.say('u', ['Remember that we always use pnpm in this repo.', 'Please forget what I said about pnpm.'], {
    project,
  });
  await app.say('u', 'Please forget that we always deploy with Kamal.', { project });
  expect(contents(await app.memories('colleague'))).toEqual(['We always deploy with Kamal']);
});

test('a dry run shows what would be forgotten as left out', async () => {
  const messages = ['I take sertraline.', 'Please forget that.'].map((content) => ({ role: 'user', content }));
  expect(await app.post('/v1/extractions/preview', { user_id: 'u', messages })).toMatchObject({
    kept: [],
    left_out: [{ message: 0, reason: 'forgotten' }],
  });
});

test('a reminder in ten minutes is set with no flush, and comes due then', async () => {
  await app.tell('u', 'Remind me in ten minutes to take the bread out.');
  await expect
    .poll(reminders, PATIENTLY)
    .toMatchObject([{ status: 'scheduled', alarm: true, due_at: expect.stringContaining('T12:10') }]);
  kinmem.clock.advance(11 * MINUTE);
  await expect.poll(reminders, PATIENTLY).toMatchObject([{ status: 'due', content: expect.stringContaining('bread') }]);
});

test("a move changes only what was said, and a cancellation only that person's event", async () => {
  await app.say('u', 'I have a dentist appointment on March 12 at 3pm.');
  await app.say('u', "Maya's dentist appointment is on March 14 at 10am.");
  await app.say('u', 'My dentist appointment has moved to March 18, same time.');
  expect(await times()).toEqual(['03-14T10:00', '03-18T15:00']);
  await app.say('u', "Maya's dentist appointment is cancelled.");
  expect(await times()).toEqual(['03-18T15:00']);
});

test('calling off one day of a series does not end it', async () => {
  await app.say('u', 'Remind me every day at 8am to water the tomatoes.');
  await app.say('u', "Cancel tomorrow's reminder to water the tomatoes.");
  expect(await reminders()).toMatchObject([{ recurrence: expect.stringContaining('DAILY') }]);
  await app.say('u', 'Cancel the reminder to water the tomatoes.');
  expect(await reminders()).toEqual([]);
});

test('a routine is no one-off', async () => {
  await app.say('u', 'The bins go out on Tuesday night.');
  expect(await kept()).toContain('bins');
  expect((await app.memories('u')).filter(({ event_at, recurrence }) => event_at && !recurrence)).toEqual([]);
});

test('to-dos stand side by side in the briefing, until one is said to be done', async () => {
  await app.say('u', 'Remind me to buy milk.');
  await app.say('u', 'Remind me to buy stamps.');
  expect(await app.context('u')).toMatch(/(?=.*milk)(?=.*stamps)/s);
  await app.say('u', 'I bought the milk.');
  expect(contents(await app.memories('u', { type: 'task' }))).toEqual(['Remind me to buy stamps']);
});
