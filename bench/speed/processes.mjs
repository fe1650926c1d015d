import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { CONFIG_NAMES } from '#libs/platform/config.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const agent = new Agent({ keepAlive: true, timeout: 4000 });
const running = new Set();

export const OPERATOR_KEY = randomBytes(24).toString('hex');

/** `mode` is `api`, `worker` or `serve`. Every setting that is not given has its default. */
export function startKinmem(folder, name, mode, settings) {
  return start(folder, name, [here('../../dist/apps/cli/main.js'), mode], {
    KINMEM_ADMIN_KEY: OPERATOR_KEY,
    ...settings,
  });
}

export function startMem0(folder, settings) {
  if (!existsSync(here('mem0/node_modules'))) {
    execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: here('mem0'), stdio: 'inherit' });
  }
  return start(folder, 'mem0', [here('mem0/server.mjs')], { MEM0_DIR: join(folder, 'mem0'), ...settings });
}

export async function stopAll() {
  await Promise.all([...running].map((each) => each.stop()));
}

async function start(folder, name, command, settings) {
  const port = await freePort();
  const logFile = join(folder, `${name}.log`);
  const log = openSync(logFile, 'w');
  const inherited = Object.entries(process.env).filter(([key]) => key === 'HF_ENDPOINT' || !CONFIG_NAMES.includes(key));
  const env = { ...Object.fromEntries(inherited), ...settings, PORT: port };
  const child = spawn(process.execPath, command, { cwd: folder, env, stdio: ['ignore', log, log] });
  const exited = once(child, 'exit');
  const service = {
    url: `http://127.0.0.1:${port}`,
    /** With no body it is a GET. */
    call: (path, body, key) => call(port, path, body, key),
    residentMegabytes: () => (Number(execFileSync('ps', ['-o', 'rss=', '-p', `${child.pid}`])) * 1024) / 1e6,
    async stop() {
      running.delete(service);
      child.kill();
      await exited;
    },
  };
  running.add(service);
  while (!(await service.call('/health/ready').catch(() => null))) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${name} did not start. See ${logFile}`);
    await sleep(250);
  }
  return service;
}

async function call(port, path, body, key) {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const sent = request({ host: '127.0.0.1', port, path, method: body ? 'POST' : 'GET', headers, agent });
  const [response] = await once(sent.end(body && JSON.stringify(body)), 'response');
  const answer = await text(response);
  if (response.statusCode >= 300) throw new Error(`${path} gave ${response.statusCode}: ${answer}`);
  return JSON.parse(answer);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
