import { beforeEach, describe, expect, it } from 'vitest';
import { DAY } from '#libs/platform/clock.js';
import type { Client } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
/** A Monday. */
beforeEach(() => kinmem.clock.set('2031-03-03T10:00:00Z'));

const user_id = 'u1';
const reminded = async (app: Client) => (await app.all('/v1/reminders', { user_id })).map((each) => each.event_at);
const edit = (app: Client, { id }: { id: string }, fields: object) =>
  app.patch(`/v1/memories/${id}`, { user_id, ...fields });

describe('correcting an event', () => {
  it.each([
    ['I have a haircut tomorrow at 1pm', '1pm', '2pm', 'UTC', '2031-03-04T14:00:00.000Z'],
    ['我明天下午一点去理发', '一点', '两点', 'Asia/Shanghai', '2031-03-04T06:00:00.000Z'],
  ])('moves the reminder of %s, and the date after its words', async (said, from, to, timezone, time) => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, said, { timezone });
    const [{ id, content }] = await app.memories(user_id);
    const correction = content.replace(from, to);
    const corrected = await app.post(`/v1/memories/${id}/feedback`, { user_id, verdict: 'wrong', correction });
    expect(corrected.content).toBe(correction.replace('13:00', '14:00'));
    expect(await reminded(app)).toEqual([time]);
  });

  it("keeps the old sentence's day when only the hour is corrected, days later", async () => {
    const { app } = await kinmem.tenant();
    const event = await app.write(user_id, 'Haircut in five days at 1pm', { type: 'event' });
    kinmem.clock.advance(3 * DAY);
    const renamed = await edit(app, event, { content: 'Barber in five days at 1pm' });
    expect(await reminded(app)).toEqual(['2031-03-08T13:00:00.000Z']);
    await edit(app, renamed, { content: 'Barber in five days at 2pm' });
    expect(await reminded(app)).toEqual(['2031-03-08T14:00:00.000Z']);
  });

  it('keeps its rule and its alarm', async () => {
    const { app } = await kinmem.tenant();
    const event = await app.write(user_id, 'Bins out every Tuesday at 8pm', { type: 'event', alarm: true });
    kinmem.clock.advance(7 * DAY);
    const moved = await edit(app, event, { content: 'Bins out every Tuesday at 9pm' });
    expect(moved).toMatchObject({ recurrence: event.recurrence, alarm: true });
    expect(await reminded(app)).toEqual(['2031-03-11T21:00:00.000Z']);
  });

  it('takes a time and zone as the console sends them', async () => {
    const { app } = await kinmem.tenant();
    await app.say(user_id, 'I have a haircut tomorrow at 1pm');
    const [event] = await app.memories(user_id);
    const fields = { content: event.content, event_at: '2031-03-06T15:30:00+09:00', timezone: 'Asia/Tokyo' };
    const moved = await edit(app, event, fields);
    expect(moved).toMatchObject({ content: expect.stringContaining('(2031-03-06 15:30)'), timezone: 'Asia/Tokyo' });
    expect(await reminded(app)).toEqual(['2031-03-06T06:30:00.000Z']);
    expect((await edit(app, moved, fields)).id).toBe(moved.id);
  });
});

describe('time zones', () => {
  const PLAN = 'My driving test is tomorrow at 10am';
  const planned = (app: Client, at: string, rest = {}) => app.write(user_id, PLAN, { type: 'event', at, ...rest });
  const zone = `/v1/users/${user_id}/timezone`;

  it("reads a message by its time's offset when no zone is known, and exports what it can import", async () => {
    const { app, admin } = await kinmem.tenant();
    await app.say(user_id, { role: 'user', content: PLAN, at: '2031-03-03T06:30:00+11:00' });
    const expected = [{ event_at: '2031-03-03T23:00:00.000Z', timezone: 'Etc/GMT-11' }];
    expect(await app.memories(user_id)).toMatchObject(expected);

    const other = await kinmem.tenant();
    await other.admin.send('POST', '/v1/import', await admin.get('/v1/export'), 'application/x-ndjson');
    expect(await other.app.memories(user_id)).toMatchObject(expected);
  });

  it.each([
    ['2031-03-03T12:00:00+05:30', '2031-03-04T04:30:00.000Z'],
    ['2031-03-02T22:00:00-08:00', '2031-03-03T18:00:00.000Z'],
    ['2031-03-03T06:00:00Z', '2031-03-04T10:00:00.000Z'],
  ])('reads a memory written at %s by that offset', async (at, time) => {
    expect((await planned((await kinmem.tenant()).app, at)).event_at).toBe(time);
  });

  it("prefers the request's zone, then the user's, then the tenant's, even if that is UTC", async () => {
    const { app } = await kinmem.tenant({ timezone: 'UTC' });
    const at = '2031-03-03T12:00:00+11:00';
    expect(await app.get(zone)).toEqual({ timezone: null, tenant_timezone: 'UTC' });
    expect((await planned(app, at)).timezone).toBe('UTC');
    await app.put(zone, { timezone: 'Europe/Oslo' });
    expect((await planned(app, at)).timezone).toBe('Europe/Oslo');
    expect((await planned(app, at, { timezone: 'Asia/Tokyo' })).timezone).toBe('Asia/Tokyo');
  });

  it("lets a user set and clear their own zone, and nobody else's", async () => {
    const { app } = await kinmem.tenant();
    const own = app.withKey((await app.post('/v1/tokens', { user_id })).token);
    await own.put(zone, { timezone: 'Asia/Shanghai' });
    expect(await own.get(zone)).toEqual({ timezone: 'Asia/Shanghai', tenant_timezone: null });
    expect(await own.status('PUT', zone, { timezone: 'Mars/Olympus' })).toBe(400);
    expect(await own.status('PUT', '/v1/users/u2/timezone', { timezone: 'UTC' })).toBe(403);
    expect(await own.status('GET', '/v1/users/u2/timezone')).toBe(403);
    expect((await own.put(zone, { timezone: null })).timezone).toBeNull();
  });
});
