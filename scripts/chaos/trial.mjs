import { setTimeout as sleep } from 'node:timers/promises';
import { judge } from './checks.mjs';
import { Traffic } from './traffic.mjs';
import { planWorkload } from './workload.mjs';

const ASSISTANTS = 8;
const MODEL_DOWN_FOR_MS = 3000;
/** Longer than a dead worker's lease and a third retry's wait. Work that has not moved for so long is lost. */
const STUCK_AFTER_MS = 90_000;

function shuffled(items, random) {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

function faultsOf({ processes, servers, models }) {
  const failModels = async () => {
    const before = models.failed;
    models.failing = true;
    while (models.failed === before) await sleep(50, undefined, { ref: false });
    await sleep(MODEL_DOWN_FOR_MS);
    models.failing = false;
  };
  return Object.entries({
    ...Object.fromEntries(processes.map((each) => [`kill ${each.name}`, () => each.killAndRestart()])),
    ...(servers && {
      'empty Redis': () => servers.emptyRedis(),
      'restart Redis': () => servers.restartRedis(),
      'restart Postgres': () => servers.restartPostgres(),
    }),
    'fail the models': failModels,
  });
}

/** Sends one share of the requests. The fault strikes when `strikeAt` of them have begun, with others under way. */
async function round(traffic, requests, strikeAt, fault) {
  let strike;
  const struck = new Promise((resolve) => (strike = resolve)).then(fault);
  const queue = requests.entries();
  const assistant = async () => {
    for (const [index, request] of queue) {
      if (index === strikeAt) strike();
      await traffic.play(request);
    }
  };
  await Promise.all([struck, ...Array.from({ length: ASSISTANTS }, assistant)]);
}

/** Returns what is still left, once that is nothing or has stopped shrinking. */
async function settle(left) {
  let [least, since] = [Infinity, performance.now()];
  while (least > 0 && performance.now() - since < STUCK_AFTER_MS) {
    await sleep(1000);
    const now = await left();
    if (now < least) [least, since] = [now, performance.now()];
  }
  return least;
}

/** Puts a running installation through the workload and the faults, and judges what it holds afterwards. */
export async function runTrial(installation, { size, random, signal, say }) {
  const { processes, models, receiver, operatorKey } = installation;
  const { owners, requests } = planWorkload(size, random);
  const apis = processes.filter(({ mode }) => mode !== 'worker');
  const traffic = new Traffic(apis, signal);
  for (let tenant = 0; tenant < size.tenants; tenant++) await traffic.addTenant(operatorKey, receiver.url);

  const faults = Array.from({ length: size.rounds }, () => shuffled(faultsOf(installation), random)).flat();
  for (const [index, [name, fault]] of faults.entries()) {
    const bound = (at) => Math.round((requests.length * at) / faults.length);
    const share = requests.slice(bound(index), bound(index + 1));
    say(name);
    await round(traffic, share, Math.floor(share.length * (0.4 + 0.3 * random())), fault);
  }

  say('wait for the backlog');
  const { deliveries } = receiver;
  const arrived = () => new Set(deliveries.filter((each) => each.accepted).map((each) => each.data.content)).size;
  const left = await settle(async () => (await traffic.pending()) + owners.length - arrived());
  const records = [];
  for (const owner of owners) {
    // While the workers lag, a context may be empty, and then could show no leak.
    for (const read of ['context', 'search']) await traffic.read(owner, read);
    records.push(...(await traffic.exported(owner)));
  }

  say(`${faults.length} faults, ${traffic.repeats} repeated calls, ${models.failed} failed model calls`);
  const results = judge({ ...traffic.evidence, owners, records, deliveries, prompts: models.prompts });
  const undrained = left ? [`${left} messages, vectors or reminders still wait`] : [];
  return [...results, { claim: 'tenants, each with its backlog drained', examined: size.tenants, faults: undrained }];
}
