// Measures recall, answers and quiet through a running Kinmem, extraction included. sets.mjs describes a set.
import { basename } from 'node:path';
import { readSet } from '../speed/corpus.mjs';
import { Assistant } from '../speed/tenant.mjs';
import { endOf, OFF_TOPIC, percent, rounded, shareFound } from './sets.mjs';

const { KINMEM_URL, KINMEM_API_KEY } = process.env;
const files = process.argv.slice(2);
if (!KINMEM_URL || !KINMEM_API_KEY || files.length === 0) {
  console.error('Usage: KINMEM_URL=... KINMEM_API_KEY=... node bench/recall/api.mjs SET.jsonl...');
  process.exit(2);
}

const assistant = new Assistant({ call }, KINMEM_API_KEY);
for (const file of files) {
  const histories = readSet(file);
  for (const { id, sessions } of histories) {
    for (const session of sessions) {
      await assistant.send(id, session);
      await assistant.call(`/v1/sessions/${session.id}/flush`, { user_id: id, wait_ms: 0 });
    }
  }
  await assistant.drained();

  const byUser = {};
  for (const history of histories) byUser[history.id] = await measure(history);
  const rows = Object.entries(byUser).map(([user, cases]) => [user, figuresOf([cases])]);
  console.table(Object.fromEntries([...rows, [basename(file, '.jsonl'), figuresOf(Object.values(byUser))]]));
}

async function measure(history) {
  const ask = (path, query, more) =>
    assistant.call(path, { user_id: history.id, query, deadline_ms: 10_000, now: endOf(history), ...more });
  const texts = new Map(history.sessions.flatMap(({ messages }) => messages.map(({ id, content }) => [id, content])));
  const cases = { recall: [], answered: [], quiet: [] };
  for (const { question, answer, evidence, at } of history.questions) {
    const now = at ?? endOf(history);
    const { results } = await ask('/v1/search', question, { now, sources: ['message'], limit: 10 });
    cases.recall.push(
      shareFound(
        evidence,
        results.map(({ id }) => id),
      ),
    );
    const literal = words(answer).trim().length > 1 && evidence.some((id) => holds(texts.get(id), answer));
    if (literal) cases.answered.push(holds((await ask('/v1/context', question, { now })).context, answer));
  }
  for (const prompt of OFF_TOPIC[history.lang]) {
    const { items } = await ask('/v1/context', prompt);
    cases.quiet.push(!items.some(({ source }) => source === 'message' || source === 'summary'));
  }
  return cases;
}

function figuresOf(users) {
  const figure = (name) => [name, rounded(percent(users.flatMap((cases) => cases[name])))];
  return Object.fromEntries(['recall', 'answered', 'quiet'].map(figure));
}

function words(text) {
  const unescaped = String(text).replace(/&#?\w+;/g, ' ');
  return ` ${(unescaped.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
}

function holds(text, answer) {
  return words(text).includes(/\p{Script=Han}/u.test(answer) ? words(answer).trim() : words(answer));
}

async function call(path, body, key) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const sent = body && { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(new URL(path, KINMEM_URL), { headers, ...sent });
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
  return response.json();
}
