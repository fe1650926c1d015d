import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Kinmem } from 'kinmem/client';

const COMMAND = fileURLToPath(new URL('../dist/apps/cli/main.js', import.meta.url));
const OWN_SETTING = /^(?:KINMEM_(?!MODEL_CACHE)|DATABASE_URL$|REDIS_URL$|HOST$)/;

/** An embedded Kinmem with one tenant, in a temporary folder. It ends with `stop`, or with this process. */
export async function startThrowawayService({ settings, onLog } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'kinmem-demo-'));
  const operatorKey = randomBytes(24).toString('hex');
  // Neither Kinmem's settings in this environment nor a .env file reach it, since they may name a real database.
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTING.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PORT: '0',
    KINMEM_ADMIN_KEY: operatorKey,
    KINMEM_EMBEDDING_MODEL: 'off',
    ...settings,
  };
  const service = spawn(process.execPath, [COMMAND, 'serve'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(service, 'exit');
  const discard = () => {
    service.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', discard);

  const url = await new Promise((resolve, reject) => {
    createInterface({ input: service.stdout }).on('line', (line) => {
      onLog?.(line);
      if (line.includes('Kinmem is listening')) resolve(JSON.parse(line).url);
    });
    exited.then(() => reject(new Error('Kinmem did not start.')), reject);
  });
  const tenant = await new Kinmem({ url, apiKey: operatorKey }).call('POST /v1/admin/tenants', {
    name: 'demo',
    limits: { requests_per_minute: null },
  });
  const admin = new Kinmem({ url, apiKey: tenant.admin_key });
  await untilModelIsReady(admin);

  return {
    url,
    admin,
    keys: { operator: operatorKey, admin: tenant.admin_key },
    keyFor: async (name) => (await admin.call('POST /v1/keys', { name, role: 'service', team: true })).key,
    stop: async () => {
      process.off('exit', discard);
      discard();
      await exited;
    },
  };
}

/** The first start on a machine downloads it. */
async function untilModelIsReady(kinmem) {
  for (; ; await sleep(500)) {
    const { local_model } = await kinmem.call('GET /v1/status');
    if (local_model === 'ready') return;
    if (local_model === 'unavailable') throw new Error('The extraction model could not be downloaded or loaded.');
  }
}
