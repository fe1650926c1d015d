// Plays a short history through the API on an empty Postgres, then saves its dump and its export. See make-fixtures.sh.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startService } from '#apps/cli/service.js';
import { parseConfig } from '#libs/platform/config.js';

const { KINMEM_TEST_DATABASE_URL: databaseUrl, KINMEM_TEST_SUPERUSER_URL: superuserUrl } = process.env;
const offset = Date.parse('2026-03-02T12:00:00Z') - Date.now();
const clock = { now: () => new Date(Date.now() + offset) };

// Stands in for an embedding model, with vectors narrow enough to read.
async function embed(request, response) {
  const { input } = await json(request);
  const vectorOf = (text) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map((axis) => Math.sin(axis * Buffer.from(text).reduce((a, b) => a + b)));
  const data = [input].flat().map((text, index) => ({ index, embedding: vectorOf(text) }));
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ data }));
}
const model = createServer((request, response) => void embed(request, response)).listen(0, '127.0.0.1');
await once(model, 'listening');

const operator = randomBytes(24).toString('hex');
const config = parseConfig({
  PORT: '0',
  DATABASE_URL: databaseUrl,
  KINMEM_ADMIN_KEY: operator,
  KINMEM_LOG_LEVEL: 'warn',
  KINMEM_EMBEDDING_MODEL: 'fixture',
  KINMEM_EMBEDDING_URL: `http://127.0.0.1:${model.address().port}/v1`,
});
const service = await startService('serve', config, { clock, onFatal: console.error });

async function call(key, line, body) {
  const [method, path] = line.split(' ');
  const headers = { authorization: `Bearer ${key}`, ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(service.url + path, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${line}: ${await response.text()}`);
  return response.headers.get('content-type')?.includes('/json') ? response.json() : response.text();
}

const { admin_key: admin } = await call(operator, 'POST /v1/admin/tenants', { name: 'fixture' });
const { key: chat } = await call(admin, 'POST /v1/keys', { name: 'chat', role: 'service', team: true });
const write = (user_id, content, rest) => call(chat, 'POST /v1/memories', { user_id, content, ...rest });
async function say(user_id, session_id, turns, rest) {
  const messages = turns.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));
  await call(chat, 'POST /v1/messages', { user_id, session_id, messages, ...rest });
  await call(chat, `POST /v1/sessions/${session_id}/flush`, { user_id, end: true });
}

await call(admin, 'PATCH /v1/settings', { confidential_terms: ['Bluebird'] });
await write('ana', 'The export timeout is 45 seconds.', { at: '2026-02-01T09:00:00Z' });
await write('ana', 'The export timeout is 75 seconds.', { pinned: true });
await write('ana', 'I like navy blue colour schemes');
await write('ana', 'I like dark grey colour schemes');
await write('ana', 'I collect stamps from Iceland', { confidence: 0.5, at: '2025-10-01T09:00:00Z' });
await write('ana', 'Dentist appointment', { event_at: '2026-02-10T09:00:00Z', at: '2026-02-01T09:00:00Z' });
await write('ana', 'Flight to Osaka', { event_at: '2026-04-20T09:00:00Z' });
const { id: mistaken } = await write('ana', 'I play the oboe.');
await call(chat, `POST /v1/memories/${mistaken}/feedback`, { user_id: 'ana', verdict: 'wrong' });
await say(
  'ana',
  'code',
  [
    'We always use pnpm in this repo.',
    'Noted.',
    'Please help me migrate the billing tables. We still need to update the indexes.',
  ],
  {
    project: 'atlas',
  },
);
await say('ana', 'office', ['My manager is Hollis.', 'Noted.', 'Remember that my weekly report goes to Hollis.']);
await say('ana', 'reorganised', ['My manager is Imani now.']);
const heartbeat = { role: 'user', content: 'Check the inbox.', automated: true };
await call(chat, 'POST /v1/messages', { user_id: 'ana', session_id: 'office', messages: [heartbeat] });
await call(chat, 'POST /v1/sessions/office/flush', { user_id: 'ana', end: true });
await call(chat, 'PUT /v1/sessions/code/working/branch', { user_id: 'ana', value: 'billing-v2' });
await say('李雷', 'voice', ['我对花生过敏。', '好的，记住了。'], { timezone: 'Asia/Shanghai' });
await call(admin, 'POST /v1/memories', { user_id: 'ana', content: 'Releases go out on Tuesdays.', visibility: 'team' });
await call(admin, 'POST /v1/maintenance', {});
while ((await call(admin, 'GET /v1/status')).pending) await sleep(200);

const lines = await call(admin, 'GET /v1/export');
await service.stop();
model.close();

const options = [
  '--schema=public',
  '--extension=vector',
  '--inserts',
  '--no-owner',
  '--no-privileges',
  '--no-comments',
];
const dump = execFileSync('pg_dump', [...options, new URL(new URL(databaseUrl).pathname, superuserUrl).href], {
  encoding: 'utf8',
});
// What only psql or a newer Postgres understands goes, so that any driver can run the rest.
const plain = dump.replace(/^(--.*|\\\w+ .*|SET transaction_timeout .*|CREATE SCHEMA public;|)\n/gm, '');
const latest = readdirSync('prisma/migrations').findLast((name) => /^\d/.test(name));
const folder = `test/fixtures/${latest}`;
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/database.sql`, plain);
writeFileSync(`${folder}/export.jsonl`, lines);
console.log(`Wrote database.sql and export.jsonl in ${folder}`);
