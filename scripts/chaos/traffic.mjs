import { setTimeout as sleep } from 'node:timers/promises';
import { marksIn } from './workload.mjs';

const REMINDER_LEAD_MS = 24 * 3_600_000;

/** The assistants. They repeat a call that gets 503 or no answer, and write down what they were told. */
export class Traffic {
  /** Messages that got 202, events that were stored, and the marks in each answer. */
  evidence = { acknowledged: [], events: [], answers: [] };
  repeats = 0;
  #keys = [];
  #admins = [];
  #turn = 0;

  constructor(apis, signal) {
    this.apis = apis;
    this.signal = signal;
  }

  async addTenant(operatorKey, webhookUrl) {
    const tenant = this.#keys.length;
    const created = await this.#send(operatorKey, 'POST', '/v1/admin/tenants', { name: `tenant ${tenant}` });
    const admin = JSON.parse(created).admin_key;
    await this.#send(admin, 'PATCH', '/v1/settings', { extract_idle_seconds: 1 });
    await this.#send(admin, 'POST', '/v1/webhooks', { url: `${webhookUrl}/${tenant}`, events: ['reminder.due'] });
    const { key } = JSON.parse(await this.#send(admin, 'POST', '/v1/keys', { name: 'chat', role: 'service' }));
    this.#keys.push(key);
    this.#admins.push(admin);
  }

  async play({ owner, session, turns, ends, read, remindIn }) {
    await this.#as(owner, 'POST', '/v1/messages', { session_id: session, messages: turns });
    this.evidence.acknowledged.push(...turns.map((turn) => ({ ...turn, mark: owner.mark })));
    if (ends) await this.#as(owner, 'POST', `/v1/sessions/${session}/flush`, { end: true, wait_ms: 0 });

    if (remindIn !== undefined) {
      const event = { content: owner.event, type: 'event' };
      const event_at = new Date(Date.now() + REMINDER_LEAD_MS + remindIn).toISOString();
      await this.#as(owner, 'POST', '/v1/memories', { ...event, event_at });
      this.evidence.events.push(owner);
    }

    await this.read(owner, read, session);
  }

  async read(owner, read, session) {
    // Words that every owner has said, and no mark: an answer may repeat its question.
    const query = 'What do I collect? 我收藏了什么？';
    if (read === 'context') await this.#as(owner, 'POST', '/v1/context', { query, session_id: session });
    if (read === 'search') await this.#as(owner, 'POST', '/v1/search', { query, sources: ['memory', 'message'] });
    if (read === 'list') await this.#as(owner, 'GET', '/v1/memories');
  }

  /** How many messages and vectors all tenants still wait for. */
  async pending() {
    let pending = 0;
    for (const key of this.#keys) pending += JSON.parse(await this.#send(key, 'GET', '/v1/status')).pending;
    return pending;
  }

  async exported(owner) {
    const lines = (await this.#as(owner, 'GET', '/v1/export')).trim().split('\n');
    return lines.map((line) => ({ ...JSON.parse(line), mark: owner.mark }));
  }

  /** A function that calls the API for one user. */
  callerFor(owner) {
    return (method, path, fields) => this.#as(owner, method, path, fields);
  }

  async #as({ tenant, user, mark }, method, path, fields) {
    if (path.startsWith('/v1/users/')) return this.#send(this.#admins[tenant], method, path);
    const target = fields ? path : `${path}?user_id=${user}`;
    const answer = await this.#send(this.#keys[tenant], method, target, fields && { user_id: user, ...fields });
    this.evidence.answers.push({ mark, path, held: marksIn(answer) });
    return answer;
  }

  async #send(key, method, path, fields) {
    const headers = { authorization: `Bearer ${key}`, ...(fields && { 'content-type': 'application/json' }) };
    for (let repeated = false; ; repeated = true, this.repeats++) {
      const url = await this.#nextUrl();
      const answer = await fetch(url + path, { method, headers, body: fields && JSON.stringify(fields) })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => null);
      if (answer && answer.status < 300) return answer.text;
      // The call that got no answer may have done it.
      if (answer?.status === 404 && method === 'DELETE' && repeated) return '';
      if (answer && answer.status !== 503) throw new Error(`${method} ${path} gave ${answer.status}: ${answer.text}`);
      await sleep(250);
    }
  }

  async #nextUrl() {
    for (; ; await sleep(100)) {
      this.signal.throwIfAborted();
      const up = this.apis.filter((api) => api.url);
      if (up.length) return up[this.#turn++ % up.length].url;
    }
  }
}
