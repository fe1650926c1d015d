// Starts a throwaway Kinmem with a few records and a mock of everything outside it, and sets Schemathesis on it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startThrowawayService } from '../../examples/throwaway-service.mjs';

const CHECKS =
  'not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance';
const OPTIONS =
  `--checks ${CHECKS} --seed 1 --max-time 120 --max-examples 25 --phases fuzzing,stateful --max-redirects 0
  --request-timeout 60 --generation-database none --suppress-health-check all --warnings off`.split(/\s+/);

// An exit, unlike a signal, also ends the service.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const beside = (name) => new URL(name, import.meta.url);

// One answer serves as a webhook's receipt, a key set and a chat completion.
const mock = createServer((request, response) => {
  const answer = { keys: [], choices: [{ message: { role: 'assistant', content: 'Noted.' } }] };
  request.resume().on('end', () => response.setHeader('content-type', 'application/json').end(JSON.stringify(answer)));
});
await once(mock.listen(0, '127.0.0.1'), 'listening');
const mockUrl = `http://127.0.0.1:${mock.address().port}/`;

const logged = { errors: [], answers: new Map() };
const service = await startThrowawayService({
  settings: {
    NODE_OPTIONS: `--import=${beside('mock-only.mjs').href}`,
    FUZZ_MOCK_URL: mockUrl,
    KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1',
    KINMEM_PROXY_URL: mockUrl,
  },
  onLog: (line) => {
    const { level, status } = JSON.parse(line);
    if (level >= 50) logged.errors.push(line);
    if (status) logged.answers.set(status, (logged.answers.get(status) ?? 0) + 1);
  },
});
const { admin } = service;

/** Ids that exist, by the path that takes them, since a generated one almost never does. */
async function addRecords(user_id) {
  const idsOf = async (route, fields) => (await admin.call(route, fields)).items.map(({ id }) => id);
  const webhook = await admin.call('POST /v1/webhooks', { url: mockUrl, events: ['review.opened', 'reminder.due'] });
  for (let n = 0; n < 5; n++) {
    const messages = [`Help me write report ${n}.`, `我喜欢${n}号线`].map((content) => ({ role: 'user', content }));
    await admin.addMessages({ user_id, session_id: `s${n}`, messages });
    await admin.flush({ user_id, id: `s${n}`, end: true });
    await admin.remember({
      user_id,
      content: `Trip ${n}`,
      event_at: new Date(Date.now() + (n + 2) * 864e5).toISOString(),
    });
    const rule = await admin.remember({
      user_id,
      content: `We review part ${n}`,
      project: `p${n}`,
      visibility: 'team',
    });
    await admin.feedback({ user_id, id: rule.id, verdict: 'doubt' });
  }
  return {
    memories: await idsOf('GET /v1/memories'),
    reviews: await idsOf('GET /v1/reviews'),
    reminders: await idsOf('GET /v1/reminders'),
    sessions: await idsOf('GET /v1/sessions'),
    webhooks: [webhook.id],
    deliveries: await idsOf('GET /v1/webhooks/{id}/deliveries', { id: webhook.id }),
  };
}

const member = await admin.call('POST /v1/keys', { name: 'mcp', role: 'service', user_id: 'member' });
const own = [(await admin.call('GET /v1/me')).tenant, ...(await admin.call('GET /v1/keys')).items];
const stage = {
  mock: mockUrl,
  keys: { ...service.keys, member: member.key },
  protected: ['member', ...own.map(({ id }) => id)],
  user: 'ada',
  ids: await addRecords('ada'),
};

const cwd = await mkdtemp(join(tmpdir(), 'kinmem-fuzz-'));
const env = {
  PATH: process.env.PATH,
  PYTHONDONTWRITEBYTECODE: '1',
  SCHEMATHESIS_HOOKS: fileURLToPath(beside('hooks.py')),
  FUZZ_STAGE: JSON.stringify(stage),
};
const command = ['run', `${service.url}/openapi.json`, ...OPTIONS, ...process.argv.slice(2)];
const [code] = await once(spawn('schemathesis', command, { cwd, env, stdio: 'inherit' }), 'exit');
await rm(cwd, { recursive: true });

// A run that had locked itself out would have passed on refusals alone.
await admin.call('GET /v1/status');
await service.stop();
mock.close().closeAllConnections();
console.log('Answers by status:', Object.fromEntries(logged.answers));
for (const line of logged.errors) console.error(line);
process.exitCode = code === 0 && !logged.errors.length ? 0 : 1;
