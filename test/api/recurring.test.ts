import { describe, expect, it } from 'vitest';
import { type Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { startReceiver } from '../support/receiver.js';

const kinmem = useKinmem({ ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' });

const u1 = { user_id: 'u1' };
const utc = (time: string) => new Date(time).toISOString();
const reminders = (app: Client) => app.all('/v1/reminders', u1);

/** A tenant with a webhook, in New York, where the clocks change on 9 March and 2 November 2031. */
async function listening(now: string) {
  kinmem.clock.set(now);
  const [tenant, receiver] = [await kinmem.tenant({ timezone: 'America/New_York' }), await startReceiver()];
  await tenant.admin.post('/v1/webhooks', { url: receiver.url, events: ['reminder.due'] });
  const busy = `SELECT id FROM tasks WHERE kind IN ('deliver', 'remind') AND (leased_until IS NOT NULL OR due_at <= $1)`;
  const scope = { tenantId: tenant.id, ownerId: null };
  const idle = () =>
    expect
      .poll(() => kinmem.api.platform.database.read(scope, (query) => query(busy, [kinmem.clock.now()])), PATIENTLY)
      .toEqual([]);
  return {
    ...tenant,
    /** Moves the clock, and gives the times of the events that were announced meanwhile. */
    sentBy: async (time: string | Date) => {
      kinmem.clock.set(time);
      await idle();
      const sent = receiver.events().map(({ data }) => data.event_at);
      receiver.calls.length = 0;
      return sent;
    },
  };
}

const pills = (app: Client, event_at: string) =>
  app.write('u1', 'Take the pills', { event_at, recurrence: 'FREQ=DAILY', alarm: true });

describe('a recurring alarm', () => {
  it('is new to a long session each time that it comes', async () => {
    const { app, sentBy } = await listening('2031-05-01T06:00-04:00');
    await pills(app, '2031-05-01T07:30:00-04:00');
    const news = () => app.context('u1', 'Write a haiku', { session_id: 'kitchen', only_new: true });
    for (const day of ['01', '02']) {
      await sentBy(`2031-05-${day}T07:31-04:00`);
      expect(await news()).toContain('pills');
      expect(await news()).not.toContain('pills');
    }
  });

  it('is shown as due at the time that has come, also when pinned, and with its next time once acknowledged', async () => {
    const { app, sentBy } = await listening('2031-05-01T06:00-04:00');
    const { id } = await pills(app, '2031-05-01T07:30:00-04:00');
    await app.patch(`/v1/memories/${id}`, { ...u1, pinned: true });
    const news = () => app.context('u1', 'Write a haiku', { session_id: 'kitchen', only_new: true });
    expect(await news()).toContain('date="2031-05-01 07:30" repeats="FREQ=DAILY">');
    await sentBy('2031-05-01T07:31-04:00');
    expect(await news()).toContain('date="2031-05-01 07:30" repeats="FREQ=DAILY" status="due">');
    await app.post(`/v1/reminders/${(await reminders(app))[0].id}/acknowledge`, u1);
    expect(await news()).toContain('date="2031-05-02 07:30" repeats="FREQ=DAILY">');
  });

  it.each([
    ['spring', '2031-03-08T07:30-05:00', '2031-03-09T07:30-04:00', '2031-03-10T07:30-04:00'],
    ['autumn', '2031-11-01T07:30-04:00', '2031-11-02T07:30-05:00', '2031-11-03T07:30-05:00'],
  ])('comes at the same local time across the %s change, though nobody acknowledges it', async (_, ...times) => {
    const { app, sentBy } = await listening(`${times[0].slice(0, 10)}T00:00Z`);
    await pills(app, utc(times[0]));
    for (const time of times) {
      expect(await sentBy(new Date(Date.parse(time) - 60_000))).toEqual([]);
      expect(await reminders(app)).toMatchObject([{ event_at: utc(time), recurrence: 'FREQ=DAILY' }]);
      expect(await sentBy(time)).toEqual([utc(time)]);
    }
  });

  it('sends only the latest after an outage, and loses no time to a repeated acknowledgement or a rewording', async () => {
    const { app, sentBy } = await listening('2031-05-01T06:00-04:00');
    const { id } = await pills(app, '2031-05-01T07:30:00-04:00');
    expect(await sentBy('2031-05-20T08:00-04:00')).toEqual([utc('2031-05-20T07:30-04:00')]);
    expect(await app.context('u1', 'Write a haiku')).toMatch(
      /date="2031-05-20 07:30" repeats="FREQ=DAILY" status="due">Take the/,
    );

    const [due] = await reminders(app);
    const next = { id: due.id, status: 'scheduled', event_at: utc('2031-05-21T07:30-04:00') };
    expect(await app.post(`/v1/reminders/${due.id}/acknowledge`, u1)).toMatchObject(next);
    expect(await app.post(`/v1/reminders/${due.id}/acknowledge`, u1)).toMatchObject(next);
    expect(await app.context('u1', 'Write a haiku')).not.toContain('pills');
    const reworded = await app.patch(`/v1/memories/${id}`, { ...u1, content: 'Take the blue pills' });
    expect(await reminders(app)).toMatchObject([{ ...next, memory_id: reworded.id }]);
    expect(await sentBy('2031-05-21T07:31-04:00')).toEqual([next.event_at]);

    await app.delete(`/v1/memories/${reworded.id}`, u1);
    expect(await sentBy('2031-05-22T07:31-04:00')).toEqual([]);
    expect(await reminders(app)).toEqual([]);
  });
});

describe('an alarm', () => {
  it('is due at its time, at once if it is stored a little late, and in the morning if it has no hour', async () => {
    const { app, sentBy } = await listening('2031-05-01T12:00-04:00');
    const alarm = (content: string, event_at: string, rest = {}) =>
      app.write('u1', content, { event_at: utc(event_at), alarm: true, ...rest });
    await alarm('Take the pizza out', '2031-05-01T12:10-04:00');
    await alarm('Move the car', '2031-05-01T11:55-04:00');
    await alarm('Water the fern', '2031-04-30T12:00-04:00');
    await alarm('Post the letter', '2031-05-03T00:00-04:00', { all_day: true });
    expect(await sentBy('2031-05-01T12:05-04:00')).toEqual([utc('2031-05-01T11:55-04:00')]);
    expect(await sentBy('2031-05-01T12:11-04:00')).toEqual([utc('2031-05-01T12:10-04:00')]);
    expect(await app.context('u1', 'Write a haiku')).toContain('pizza');
    expect((await reminders(app))[0]).toMatchObject({
      content: 'Post the letter',
      due_at: utc('2031-05-03T09:00-04:00'),
    });
  });
});

describe('a recurring event', () => {
  it('is announced a day ahead if weekly and an hour ahead if daily, and moves on once it has begun', async () => {
    const { app, sentBy } = await listening('2031-05-01T12:00-04:00');
    await app.write('u1', 'Yoga class every Tuesday at 7pm', { type: 'event' });
    await app.write('u1', '每天早上九点开站会', { type: 'event' });
    expect(await reminders(app)).toMatchObject([
      { event_at: utc('2031-05-02T09:00-04:00'), due_at: utc('2031-05-02T08:00-04:00') },
      { event_at: utc('2031-05-06T19:00-04:00'), due_at: utc('2031-05-05T19:00-04:00') },
    ]);
    expect(await sentBy('2031-05-05T19:01-04:00')).toContain(utc('2031-05-06T19:00-04:00'));
    await sentBy('2031-05-06T19:01-04:00');
    expect((await reminders(app))[1]).toMatchObject({ status: 'scheduled', event_at: utc('2031-05-13T19:00-04:00') });

    await app.write('u1', 'Yoga class every Tuesday at 7pm', { type: 'event' });
    expect(await reminders(app)).toHaveLength(2);
  });

  it('expires only once its rule has ended', async () => {
    const { app, admin } = await listening('2031-05-01T12:00-04:00');
    const event_at = '2031-05-02T18:00:00-04:00';
    await app.write('u1', 'Choir practice', { event_at, recurrence: 'FREQ=WEEKLY' });
    await app.write('u1', 'Pottery course', { event_at, recurrence: 'FREQ=WEEKLY;COUNT=4' });
    kinmem.clock.set('2032-05-01T12:00-04:00');
    await admin.post('/v1/maintenance');
    await expect.poll(async () => contents(await app.memories('u1')), PATIENTLY).toEqual(['Choir practice']);
    expect(await app.context('u1')).toContain('date="2032-05-07 18:00"');
  });

  it('follows an edit of its start or its rule', async () => {
    const { app } = await listening('2031-05-01T12:00-04:00');
    let memory = await app.write('u1', 'Bins', {
      event_at: '2031-05-01T20:00:00-04:00',
      recurrence: 'RRULE:FREQ=WEEKLY;BYDAY=TU',
    });
    const edited = async (edit: object) => {
      memory = await app.patch(`/v1/memories/${memory.id}`, { ...u1, ...edit });
      return (await reminders(app)).map((each) => [each.recurrence, each.event_at]);
    };
    expect(memory.event_at).toBe(utc('2031-05-06T20:00-04:00'));
    const thursday = utc('2031-05-08T19:00-04:00');
    expect(await edited({ event_at: thursday })).toEqual([['FREQ=WEEKLY;BYDAY=TH', thursday]]);
    expect(await edited({ recurrence: 'FREQ=MONTHLY' })).toEqual([['FREQ=MONTHLY', thursday]]);
    expect(await edited({ recurrence: null })).toEqual([[null, thursday]]);
  });

  it('has its rule in a CSV export', async () => {
    const { app } = await listening('2031-05-01T06:00-04:00');
    await app.write('u1', 'Gym', { event_at: '2031-05-05T07:30:00-04:00', recurrence: 'FREQ=WEEKLY;BYDAY=MO,TH' });
    const [head, row] = (await app.get('/v1/export', { ...u1, format: 'csv' })).split('\r\n');
    expect(head).toMatch(/,"recurrence"$/);
    expect(row).toMatch(/"2031-05-05 07:30".*,"FREQ=WEEKLY;BYDAY=MO,TH"$/);
  });

  it('goes with an export, and announces nothing that passed before the import', async () => {
    const from = await listening('2031-05-01T06:00-04:00');
    await pills(from.app, '2031-05-01T07:30:00-04:00');
    await from.sentBy('2031-05-01T08:00-04:00');
    const exported = await from.admin.get('/v1/export');
    const to = await listening('2031-06-01T12:00-04:00');
    expect((await to.admin.send('POST', '/v1/import', exported, 'application/x-ndjson')).status).toBe(200);
    expect(await to.app.memories('u1')).toMatchObject([{ recurrence: 'FREQ=DAILY', alarm: true }]);
    expect(await to.sentBy('2031-06-02T07:31-04:00')).toEqual([utc('2031-06-02T07:30-04:00')]);
  });

  it.each([
    ['every tuesday', {}, 'RFC 5545'],
    ['FREQ=SECONDLY', {}, 'FREQ'],
    ['FREQ=MINUTELY', {}, '5 minutes'],
    ['FREQ=DAILY;COUNT=99999999', {}, 'COUNT'],
    ['FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30', {}, 'no time'],
    ['FREQ=DAILY;UNTIL=20200101', {}, 'no time'],
    ['FREQ=HOURLY', { all_day: true }, 'all-day'],
    ['FREQ=DAILY', { event_at: undefined }, 'needs event_at'],
  ])('is refused with the rule %s', async (recurrence, rest, reason) => {
    const { app } = await kinmem.tenant();
    const write = app.write('u1', 'Bins', { event_at: '2031-05-01T00:00:00Z', recurrence, ...rest });
    await expect(write).rejects.toThrow(new RegExp(`recurrence: .*${reason}`));
  });
});
