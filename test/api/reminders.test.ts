import { Webhook } from 'standardwebhooks';
import { beforeEach, describe, expect, it } from 'vitest';
import { hasDueReminder, type Held, Owners, run, syncReminders } from '#libs/memory/index.js';
import { DAY, HOUR, later, MINUTE } from '#libs/platform/clock.js';
import { Prisma, TEAM } from '#libs/platform/database/index.js';
import { publish } from '#libs/webhooks/index.js';
import { type Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { startReceiver } from '../support/receiver.js';

const ENV = { ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' };
const kinmem = useKinmem(ENV);
beforeEach(() => kinmem.clock.set(new Date()));

const u1 = { user_id: 'u1' };
const inHours = (hours: number) => later(kinmem.clock.now(), hours * HOUR).toISOString();
const plan = (app: Client, content: string, hours: number, rest = {}) =>
  app.write('u1', content, { event_at: inHours(hours), ...rest });
const reminders = (app: Client, filter = {}) => app.all('/v1/reminders', { ...u1, ...filter });
const statuses = async (app: Client) => (await reminders(app)).map((each) => each.status);
const eventually = <T>(read: () => T) => expect.poll(read, PATIENTLY);
const holding = <T>(tenantId: string, ownerId: string, work: (held: Held) => Promise<T>) =>
  kinmem.api.app.get(Owners).write({ tenantId, ownerId }, work);

/** A tenant with one webhook. */
async function listening(events = ['reminder.due']) {
  const [tenant, receiver] = [await kinmem.tenant(), await startReceiver()];
  const webhook = await tenant.admin.post('/v1/webhooks', { url: receiver.url, events });
  const log = `/v1/webhooks/${webhook.id}/deliveries`;
  return { ...tenant, receiver, webhook, log, deliveries: (filter = {}) => tenant.admin.all(log, filter) };
}

/** Moving the clock between an attempt and its bookkeeping would end the task's lease, and so repeat the attempt. */
async function idle(tenantId: string): Promise<void> {
  const busy = `SELECT id FROM tasks WHERE kind IN ('deliver', 'remind') AND (leased_until IS NOT NULL OR due_at <= $1)`;
  await eventually(() =>
    kinmem.api.platform.database.read({ tenantId, ownerId: null }, (query) => query(busy, [kinmem.clock.now()])),
  ).toEqual([]);
}

describe('reminders', () => {
  it('schedules one for each coming dated event, and for nothing else', async () => {
    const { app, admin } = await kinmem.tenant();
    const flight = await plan(app, 'Flight to Osaka', 100);
    await plan(app, 'Dentist appointment', -2);
    await plan(app, 'Concert in the park', 100, { confidence: 0.2 });
    await app.write('u1', 'A visit to the vet', { type: 'event' });
    await app.write('u1', 'I like aisle seats');
    await admin.patch('/v1/settings', { reminder_lead_hours: 2 });
    const exam = await plan(app, 'Driving test', 100);
    const before = (event: any, hours: number) => later(new Date(event.event_at), -hours * HOUR).toISOString();
    expect(await reminders(app)).toMatchObject([
      { memory_id: exam.id, due_at: before(exam, 2) },
      { memory_id: flight.id, event_at: flight.event_at, due_at: before(flight, 24), status: 'scheduled' },
    ]);
  });

  it("follows a conversation in the user's zone, through a move, a rollback and a cancellation", async () => {
    const { app } = await kinmem.tenant();
    kinmem.clock.set('2031-03-03T10:00+08:00');
    const dueTimes = async () => (await reminders(app)).map((each) => each.due_at);
    await app.say('u1', '我3月10日去北京出差。', { timezone: 'Asia/Shanghai' });
    expect(await dueTimes()).toEqual(['2031-03-09T01:00:00.000Z']);
    const moved = await app.say('u1', '记住：去北京出差改到3月12日了。');
    expect(await dueTimes()).toEqual(['2031-03-11T01:00:00.000Z']);
    await app.delete(`/v1/sessions/${moved}`, u1);
    expect(await dueTimes()).toEqual(['2031-03-09T01:00:00.000Z']);
    await app.say('u1', '记住：3月10日去北京出差取消了。');
    expect(await dueTimes()).toEqual([]);
  });

  it('shows in any context once it is due, until it is acknowledged', async () => {
    const { id, app } = await listening();
    await plan(app, 'Flight to Osaka', 30);
    const context = () => app.context('u1', 'fix the linker error');
    expect(await context()).toBe('');
    kinmem.clock.advance(7 * HOUR);
    await idle(id);
    expect(await context()).toContain('Osaka');
    await app.post(`/v1/reminders/${(await reminders(app))[0].id}/acknowledge`, u1);
    expect(await context()).toBe('');
  });

  it('sends none for an event that was moved, doubted, rejected, deleted, acknowledged or has lapsed', async () => {
    const { id, app, receiver } = await listening();
    const events = [];
    for (const content of ['Flight to Osaka', 'Dentist appointment', 'Piano recital', 'Board meeting', 'Tax deadline'])
      events.push(`/v1/memories/${(await plan(app, content, 48)).id}`);
    await app.post(`/v1/reminders/${(await reminders(app))[0].id}/acknowledge`, u1);
    await app.patch(events[0]!, { ...u1, event_at: inHours(200) });
    await app.post(`${events[1]}/feedback`, { ...u1, verdict: 'doubt' });
    await app.post(`${events[2]}/feedback`, { ...u1, verdict: 'wrong' });
    await app.delete(events[3]!, u1);
    await plan(app, 'Garden party', 48, { expires_at: inHours(1) });
    await plan(app, 'Driving test', 48);
    kinmem.clock.advance(25 * HOUR);
    await idle(id);
    expect(receiver.events().map((each) => each.data.content)).toEqual(['Driving test']);
    expect(await statuses(app)).toEqual(['due', 'scheduled', 'acknowledged']);
    expect(contents(await reminders(app, { status: 'scheduled' }))).toEqual(['Flight to Osaka']);
  });

  it('reminds once, though the event is repeated, doubted and confirmed, or reworded; and again if it moves', async () => {
    const { id, app, receiver } = await listening();
    const flight = await plan(app, 'Flight to Osaka', 5);
    await idle(id);
    const [sent] = await reminders(app);
    await app.write('u1', 'Flight to Osaka', { event_at: flight.event_at });
    for (const verdict of ['doubt', 'confirm'])
      await app.post(`/v1/memories/${flight.id}/feedback`, { ...u1, verdict });
    const reworded = await app.patch(`/v1/memories/${flight.id}`, { ...u1, content: 'Flight to Osaka with Mei' });
    await idle(id);
    expect(await reminders(app)).toMatchObject([{ id: sent.id, memory_id: reworded.id, status: 'due' }]);
    expect(receiver.calls).toHaveLength(1);

    const unacknowledged = () =>
      kinmem.api.platform.database.read({ tenantId: id, ownerId: 'u1' }, (query) =>
        run(query, Prisma.sql`SELECT m.id FROM memories m WHERE ${hasDueReminder(kinmem.clock.now())}`),
      );
    expect(await unacknowledged()).toEqual([{ id: reworded.id }]);
    await app.post(`/v1/reminders/${sent.id}/acknowledge`, u1);
    expect(await unacknowledged()).toEqual([]);

    await app.post(`/v1/memories/${flight.id}/feedback`, { ...u1, verdict: 'confirm' });
    expect(await reminders(app)).toMatchObject([{ id: sent.id, memory_id: flight.id, status: 'acknowledged' }]);

    await app.patch(`/v1/memories/${flight.id}`, { ...u1, event_at: inHours(8) });
    await idle(id);
    expect([receiver.calls.length, await statuses(app)]).toEqual([2, ['due']]);
  });

  it("shows a key only its user's, its projects' and, if it is marked so, the team's", async () => {
    const { app, admin, keyFor } = await kinmem.tenant();
    await plan(app, 'Shop launch', 100, { project: 'shop' });
    await plan(app, 'Blog redesign review', 100, { project: 'blog' });
    await plan(admin, 'Team offsite', 100, { visibility: 'team', project: 'blog' });
    await plan(app, 'Unapproved hackathon', 100, { visibility: 'team' });
    const [offsite, blog] = await admin.all('/v1/reminders', { limit: 1 });
    const shopKey = await keyFor('shop', { team: true, projects: ['shop'] });
    expect(contents(await reminders(shopKey))).toEqual(['Shop launch']);
    expect(contents(await reminders(await keyFor('bot')))).toEqual(['Blog redesign review', 'Shop launch']);
    expect(await reminders(app, { user_id: 'u2' })).toMatchObject([{ content: 'Team offsite', user_id: null }]);

    const acknowledge = (client: Client, { id }: any, body?: Record<string, string>) =>
      client.status('POST', `/v1/reminders/${id}/acknowledge`, body);
    expect(await acknowledge(shopKey, blog, u1)).toBe(404);
    expect(await acknowledge(app, blog, { user_id: 'u2' })).toBe(404);
    expect(await acknowledge((await kinmem.tenant()).admin, blog, u1)).toBe(404);
    expect(await acknowledge(app, offsite, u1)).toBe(403);
    expect(await acknowledge(admin, offsite)).toBe(200);
  });

  it('keeps the status of a reminder that was put there without its task', async () => {
    const { id, app, receiver } = await listening();
    const memories = [await plan(app, 'Flight to Osaka', 30), await plan(app, 'Dentist appointment', 30)];
    await holding(id, 'u1', async (held) => {
      await held.tx.task.deleteMany({ where: { kind: 'remind' } });
      await held.tx.reminder.updateMany({ where: { memoryId: memories[0].id }, data: { status: 'due' } });
      await syncReminders(held, [memories[0].id, memories[1].id]);
    });
    kinmem.clock.advance(7 * HOUR);
    await idle(id);
    expect(receiver.events().map((each) => each.data.content)).toEqual(['Dentist appointment']);
  });

  it('sends one that came due while the service was down', async () => {
    const { app, receiver } = await listening();
    await plan(app, 'Flight to Osaka', 30);
    await kinmem.stop();
    kinmem.clock.advance(31 * HOUR);
    await kinmem.start(ENV);
    await eventually(receiver.events).toMatchObject([{ data: { content: 'Flight to Osaka' } }]);
  });
});

describe('webhooks', () => {
  it('signs a delivery, and retries it under the same id', async () => {
    const { id, app, receiver, webhook, deliveries } = await listening();
    receiver.answer = (response) => response.writeHead(receiver.calls.length === 1 ? 500 : 200).end('their answer');
    await plan(app, '飞往大阪 "NH 975"', 5);
    await eventually(deliveries).toMatchObject([{ status: 'delivered', attempts: 2, last_result: '200' }]);
    const [[reminder], [delivery]] = [await reminders(app), await deliveries()];
    expect(receiver.calls.map(({ headers }) => headers['webhook-id'])).toEqual([delivery.id, delivery.id]);
    for (const { body, headers } of receiver.calls) {
      expect(new Webhook(webhook.secret).verify(body, headers)).toEqual({
        type: 'reminder.due',
        timestamp: delivery.created_at,
        data: { ...reminder, user_id: 'u1', status: 'due' },
      });
    }
    expect(await kinmem.dump(id)).not.toContain('their answer');
    expect(kinmem.logs.join()).not.toMatch(/大阪|whsec_/);
  });

  it('retries for over a day, then waits for a replay, and leaves the log after a month', async () => {
    const { id, app, admin, receiver, log, deliveries } = await listening();
    receiver.answer = (response) => response.writeHead(503).end();
    await plan(app, 'Flight to Osaka', 5);
    const waited = [];
    for (await idle(id); (await deliveries())[0].status === 'pending'; await idle(id)) {
      const [{ last_attempt_at }] = await deliveries();
      const task = await holding(id, 'u1', ({ tx }) => tx.task.findFirstOrThrow({ where: { kind: 'deliver' } }));
      waited.push(task.dueAt.getTime() - Date.parse(last_attempt_at));
      kinmem.clock.set(task.dueAt);
    }
    expect(waited.reduce((a, b) => a + b)).toBeGreaterThan(DAY);
    expect(waited[0]).toBeLessThan(9000);
    const [failed] = await deliveries({ status: 'failed' });
    expect(failed).toMatchObject({ attempts: 10, last_result: '503' });

    receiver.answer = (response) => response.end();
    expect(await (await kinmem.tenant()).admin.status('POST', `${log}/${failed.id}/replay`)).toBe(404);
    await admin.post(`${log}/${failed.id}/replay`);
    await idle(id);
    expect(await deliveries()).toMatchObject([{ status: 'delivered' }]);
    expect(receiver.calls.at(-1)).toMatchObject({
      headers: { 'webhook-id': failed.id },
      body: receiver.calls[0]!.body,
    });
    expect(await kinmem.dump(id)).toContain('webhook.replay');
    kinmem.clock.advance(31 * DAY);
    await admin.post('/v1/maintenance');
    expect(await deliveries()).toEqual([]);
  });

  it("publishes in its cause's transaction, to those who listen, and leaves the scope as it was", async () => {
    const { id, app, receiver } = await listening(['review.opened']);
    const other = await listening(['review.opened']);
    await app.write('u2', 'I like aisle seats');
    const undone = holding(id, 'u1', async (held) => {
      await publish(held, { type: 'review.opened', data: { reason: 'undone' } });
      throw new Error('the cause failed');
    });
    await expect(undone).rejects.toThrow('the cause failed');
    await holding(id, 'u1', async (held) => {
      await publish(held, { type: 'extraction.failed', data: { session_id: 's' } });
      expect([await held.tx.webhook.count(), await held.tx.memory.count()]).toEqual([0, 0]);
      await held.asTeam((team) => publish(team, { type: 'review.opened', data: { reason: 'proposal' } }));
      expect(await held.tx.owner.count({ where: { ownerId: TEAM } })).toBe(0);
    });
    await idle(id);
    expect(receiver.events()).toMatchObject([{ type: 'review.opened', data: { user_id: null, reason: 'proposal' } }]);
    expect(await other.deliveries()).toEqual([]);
  });

  it("holds a suspended tenant's deliveries until it is restored", async () => {
    const { id, app, receiver } = await listening();
    await plan(app, 'Flight to Osaka', 25);
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { suspended: true });
    kinmem.clock.advance(2 * HOUR);
    await idle(id);
    expect(receiver.connections).toBe(0);
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { suspended: false });
    kinmem.clock.advance(5 * MINUTE);
    await eventually(receiver.events).toHaveLength(1);
  });

  it('stops retrying for a cancelled event until it is on again, and forgets a deleted memory or owner', async () => {
    const { id, app, receiver, deliveries } = await listening();
    receiver.answer = (response) => response.writeHead(500).end();
    const [flight, dentist] = [await plan(app, 'Flight to Osaka', 5), await plan(app, 'Dentist appointment', 5)];
    await idle(id);
    await app.delete(`/v1/memories/${flight.id}`, u1);
    await app.post(`/v1/memories/${dentist.id}/feedback`, { ...u1, verdict: 'wrong' });
    await idle(id);
    const calls = receiver.calls.length;
    kinmem.clock.advance(HOUR);
    await idle(id);
    expect(receiver.calls).toHaveLength(calls);
    expect(await deliveries()).toMatchObject([{ status: 'failed', last_result: 'cancelled' }]);
    expect(await kinmem.dump(id)).not.toContain('Osaka');
    receiver.answer = (response) => response.writeHead(204).end();
    await app.post(`/v1/memories/${dentist.id}/feedback`, { ...u1, verdict: 'confirm' });
    await idle(id);
    expect(await deliveries()).toMatchObject([{ status: 'delivered' }]);
    await holding(id, 'u1', ({ tx, key }) => tx.owner.deleteMany({ where: key }));
    expect(await deliveries()).toEqual([]);
  });

  it('is managed by admins alone, within a limit, with an audit trail and no secret shown again', async () => {
    const { id, app, admin, receiver, webhook, log } = await listening();
    const { secret: _, ...listed } = webhook;
    expect(await admin.all('/v1/webhooks')).toEqual([listed]);
    expect([await app.status('GET', '/v1/webhooks'), await app.status('GET', log)]).toEqual([403, 403]);
    const stranger = (await kinmem.tenant()).admin;
    expect(await stranger.status('GET', log)).toBe(404);
    expect(await stranger.status('DELETE', `/v1/webhooks/${webhook.id}`)).toBe(404);

    const create = () => admin.status('POST', '/v1/webhooks', { url: receiver.url, events: ['reminder.due'] });
    const answers = await Promise.all(Array.from({ length: 22 }, create));
    expect(answers.sort((a, b) => a - b)).toEqual([...Array(19).fill(201), 409, 409, 409]);
    await admin.delete(`/v1/webhooks/${webhook.id}`);
    expect(await admin.status('GET', log)).toBe(404);
    expect(await kinmem.dump(id)).toMatch(/webhook\.create[^]*webhook\.delete/);
  });

  it('refuses a bad request, and says why', async () => {
    const [{ admin }, { url, port }] = [await kinmem.tenant(), await startReceiver()];
    for (const [body, detail] of [
      [{ url: `http://localhost:${port}/` }, /^url: localhost is not a public address/],
      [{ url: `http://[::ffff:127.0.0.1]:${port}/` }, /^url: .* not a public address/],
      [{ url: `ftp://127.0.0.1:${port}/` }, /^url: must begin with http/],
      [{ url: 'not a URL' }, /^url: must be a URL/],
      [{ url: url + 'x'.repeat(2000) }, /^url: .*2000/],
      [{ url, events: [] }, /^events/],
      [{ url, events: ['memory.born'] }, /^events/],
    ] as const) {
      const answer = await admin.send('POST', '/v1/webhooks', { events: ['reminder.due'], ...body });
      expect([answer.status, answer.body.detail]).toEqual([400, expect.stringMatching(detail)]);
    }
  });
});
