import { beforeAll, describe, expect, it } from 'vitest';
import { type Client, contents } from '../support/client.js';
import { useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem();
let app: Client;

const [DENTIST, YOGA, FAIR, PIANO, RENT] = [
  'Dentist',
  'Yoga class',
  'Trade fair in Lyon',
  '女儿钢琴课',
  'Pay the rent',
];
const ALL = [DENTIST, YOGA, FAIR, PIANO, RENT];

beforeAll(async () => {
  // A Wednesday. The clocks go forward on Sunday.
  kinmem.clock.set('2031-03-05T10:00-05:00');
  ({ app } = await kinmem.tenant({ timezone: 'America/New_York', reminder_lead_hours: 1 }));
  await app.write('u1', DENTIST, { event_at: '2031-03-07T15:00:00-05:00' });
  await app.write('u1', YOGA, { event_at: '2031-01-07T19:00:00-05:00', recurrence: 'FREQ=WEEKLY;BYDAY=TU' });
  await app.write('u1', FAIR, { event_at: '2031-03-08T09:00:00-05:00', event_end: '2031-03-11T17:00:00-04:00' });
  await app.write('u1', PIANO, { event_at: '2031-01-02T16:00:00-05:00', recurrence: 'FREQ=WEEKLY;BYDAY=TH' });
  await app.write('u1', RENT, { event_at: '2031-01-01T09:00:00-05:00', recurrence: 'FREQ=MONTHLY' });
  await app.write('u1', 'I like aisle seats');
});

const inContext = async (query: string) =>
  [...(await app.context('u1', query)).matchAll(/<event [^>]*>(.*?)</g)].map(([, text]) => text);

describe('a question about plans', () => {
  it.each([
    ["What's on next week?", [FAIR, YOGA, PIANO]],
    ['what does my week look like next week', [FAIR, YOGA, PIANO]],
    ['anything on Friday?', [DENTIST]],
    ['Am I free on Friday for lunch with Sam?', [DENTIST]],
    ['whats happening this weekend', [FAIR]],
    ['What have I got tomorrow?', [PIANO]],
    ["what's coming up?", [PIANO, DENTIST, FAIR, YOGA]],
    ["What's on my calendar?", [PIANO, DENTIST, FAIR, YOGA]],
    ['明天有啥事', [PIANO]],
    ['我下周有什么安排？', [FAIR, YOGA, PIANO]],
    ['周五有空吗', [DENTIST]],
    ['最近有什么安排', [PIANO, DENTIST, FAIR, YOGA]],
    ['Do I have anything on March 17?', []],
  ])('%s', async (query, expected) => {
    expect(await inContext(query)).toEqual(expected);
    const found = contents(await app.search('u1', query)).filter((text) => ALL.includes(text));
    expect(found.toSorted()).toEqual(expected.toSorted());
  });

  it('shows a recurring event at its time in the period', async () => {
    expect(await app.context('u1', "What's on next week?")).toContain('date="2031-03-13 16:00"');
    const [first] = await app.search('u1', 'anything on April 1?');
    expect(first).toMatchObject({ content: RENT, occurs_at: '2031-04-01T13:00:00.000Z' });
  });

  it.each(["What's the weather next week?", 'Fix the failing build by next week', 'See you tomorrow', '最近怎么样'])(
    'is not asked by: %s',
    async (query) => {
      const events = await inContext(query);
      expect(events.filter((text) => text === YOGA || text === PIANO)).toEqual([]);
    },
  );
});
