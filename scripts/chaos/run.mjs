// Breaks a Kinmem of its own under load, and checks that nothing was lost, doubled, leaked or left behind. See docs/operations.md.
import { createHash, randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { judge } from './checks.mjs';
import { readDatabase } from './database-text.mjs';
import { startModels, startReceiver } from './mocks.mjs';
import { KinmemProcess } from './process.mjs';
import { Servers } from './servers.mjs';
import { runTrial } from './trial.mjs';

/** Each fault strikes once a round. `minutes` bounds one set-up. */
const SIZES = {
  full: { tenants: 20, users: 5, messages: 10_000, rounds: 2, minutes: 30 },
  short: { tenants: 20, users: 2, messages: 640, rounds: 1, minutes: 8 },
};
const SET_UPS = { servers: ['api', 'api', 'worker', 'worker'], embedded: ['serve'] };
/** The other extracts with the mock language model. */
const WITH_LOCAL_EXTRACTOR = 'embedded';
const FAULTS_SHOWN = 5;

const options = program
  .name('npm run chaos --')
  .option('--short', `${SIZES.short.messages} messages, and each fault once`)
  .option('--seed <text>', 'decides the workload and the order of the faults', '1')
  .option('--minutes <number>', 'the time that a set-up may take, on a slow machine', Number)
  .addOption(new Option('--only <set-up>', 'run one of the two').choices(Object.keys(SET_UPS)))
  .parse()
  .opts();
const size = SIZES[options.short ? 'short' : 'full'];
const minutes = options.minutes || size.minutes;

function seeded(seed) {
  let count = 0;
  return () => createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

function settingsFor(models, operatorKey, folder, local) {
  const languageModel = { KINMEM_LLM_PROVIDER: 'openai', KINMEM_LLM_MODEL: 'mock', KINMEM_LLM_URL: `${models.url}/v1` };
  return {
    PORT: '0',
    KINMEM_DATA_DIR: join(folder, 'data'),
    KINMEM_ADMIN_KEY: operatorKey,
    KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1',
    ...(!local && languageModel),
    KINMEM_EMBEDDING_MODEL: 'mock',
    KINMEM_EMBEDDING_URL: `${models.url}/v1`,
  };
}

/** Returns whether every check held. The logs are kept if not. */
async function run(setUp) {
  const began = performance.now();
  const say = (line) => console.log(`${((performance.now() - began) / 1000).toFixed(0).padStart(5)} s  ${line}`);
  const ending = new AbortController();
  const { signal } = ending;
  const end = (reason) => ending.abort(reason);
  const ended = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const limit = setTimeout(end, minutes * 60_000, new Error(`not finished within ${minutes} minutes`));
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => end(new Error(`ended by ${name}`)));

  const folder = await mkdtemp(join(tmpdir(), 'kinmem-chaos-'));
  const servers = setUp === 'servers' ? new Servers(`${folder}-servers`) : null;
  const [models, receiver] = await Promise.all([startModels(), startReceiver()]);
  const operatorKey = randomBytes(24).toString('hex');
  const local = setUp === WITH_LOCAL_EXTRACTOR;
  const env = settingsFor(models, operatorKey, folder, local);
  const processes = SET_UPS[setUp].map(
    (mode, index) => new KinmemProcess({ name: `${mode}-${(index % 2) + 1}`, mode, env, folder, signal, onDeath: end }),
  );

  async function trial() {
    Object.assign(env, await servers?.start());
    await Promise.all(processes.map((each) => each.start()));
    const installation = { processes, servers, models, receiver, operatorKey };
    const evidence = await runTrial(installation, { size, random: seeded(options.seed), signal, say });
    const codes = await Promise.all(processes.map((each) => each.end('SIGTERM')));
    const faults = codes.flatMap((code, index) => (code === 0 ? [] : `${processes[index].name} exited with ${code}`));
    const results = judge({ ...evidence, local, tables: await readDatabase(servers, env.KINMEM_DATA_DIR) });
    return [...results, { claim: 'processes, each stopped cleanly', examined: processes.length, faults }];
  }

  console.log(`\n${setUp}: ${size.messages} messages for ${size.tenants} tenants, seed ${options.seed}`);
  const results = await Promise.race([trial(), ended]).catch((error) => [
    { claim: 'run, to its end', examined: 1, faults: [error.message] },
  ]);
  end();
  clearTimeout(limit);
  await Promise.all(processes.map((each) => each.end('SIGKILL')));
  await servers?.stop();
  for (const mock of [models, receiver]) mock.close();

  for (const { claim, examined, faults } of results) {
    say(`${faults.length ? `FAILED (${faults.length})` : 'ok'}: ${examined} ${claim}`);
    for (const fault of faults.slice(0, FAULTS_SHOWN)) console.log(`           ${fault}`);
  }
  const held = results.every(({ faults }) => !faults.length);
  await rm(`${folder}-servers`, { recursive: true, force: true });
  if (held) await rm(folder, { recursive: true });
  else console.log(`The processes' logs are in ${folder}`);
  return held;
}

for (const setUp of options.only ? [options.only] : Object.keys(SET_UPS)) if (!(await run(setUp))) process.exit(1);
