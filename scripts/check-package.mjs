// check-package.sh runs this in a project that has installed Kinmem.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kinmem, Turns } from 'kinmem/client';

const COMMAND = 'node_modules/.bin/kinmem';
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(KINMEM_(?!MODEL_CACHE)|DATABASE_URL|REDIS_URL|HOST$)/.test(name)),
);

function listening(server) {
  return new Promise((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => {
      if (line.includes('Kinmem is listening')) resolve(JSON.parse(line).url);
      if (/"level":[4-6]0/.test(line)) console.error(line);
    });
    server.on('exit', (code) => reject(new Error(`kinmem serve exited with ${code}`)));
  });
}

async function loadConsole(url) {
  const [script] = /assets\/[^"]+\.js/.exec(await (await fetch(url)).text());
  assert.equal((await fetch(`${url}/${script}`, { method: 'HEAD' })).status, 200);
}

async function runLoop(url) {
  const run = (more, ...args) =>
    JSON.parse(execFileSync(COMMAND, [...args, '--json'], { env: { ...env, KINMEM_URL: url, ...more } }));
  const { admin_key } = run({}, 'tenants', 'create', 'consumer');
  const { key } = run({ KINMEM_API_KEY: admin_key }, 'keys', 'create', 'chat', '--user', 'ada');
  const kinmem = new Kinmem({ url, apiKey: key });

  const turns = new Turns(kinmem, { contextTimeoutMs: 30_000 });
  const say = (session_id, content) =>
    turns.run({ session_id, messages: [{ role: 'user', content }] }, (_, context) => context || 'Noted.');
  await say('first', 'I am allergic to shellfish.');
  await turns.sent();
  assert.equal((await kinmem.flush({ id: 'first', wait_ms: 300_000 })).status, 'done');
  assert.match(await say('second', 'What should I cook tonight?'), /shellfish/);
  await turns.sent();

  // A first start may still be fetching the model.
  for (let tries = 0; ; tries++) {
    const { results, degraded } = await kinmem.search({ query: 'shellfish', explain: true, deadline_ms: 10_000 });
    if (!degraded && results[0].explanation.similarity > 0) break;
    assert.ok(tries < 60, 'The local embedding model did not load');
    await sleep(2000);
  }
}

assert.ok(readdirSync('node_modules/kinmem/prompts').includes('extract.md'));
const server = spawn(COMMAND, ['serve'], { env: { ...env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] });
const exited = once(server, 'exit');
try {
  const url = await listening(server);
  await loadConsole(url);
  await runLoop(url);
} finally {
  server.kill();
}
assert.deepEqual(await exited, [0, null]);
console.log('The console is served, and the memory loop runs, with local embeddings.');
