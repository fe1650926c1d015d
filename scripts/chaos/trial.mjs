import { setTimeout as sleep } from 'node:timers/promises';
import { findMemories, readBack, remove, tellFact } from './removals.mjs';
import { Traffic } from './traffic.mjs';
import { planRemovals, planWorkload } from './workload.mjs';

const ASSISTANTS = 8;
/** A removal begins up to this many requests before its fault, so that the fault finds some at each stage. */
const REMOVALS_LEAD = 8;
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

/** Sends one share of the requests. Each event begins when `at` of them have, with others under way. */
async function round(traffic, requests, events) {
  const cues = [];
  const ended = events.map(({ run }, index) => new Promise((resolve) => (cues[index] = resolve)).then(run));
  const queue = requests.entries();
  const assistant = async () => {
    for (const [index, request] of queue) {
      for (const [place, { at }] of events.entries()) if (at === index) cues[place]();
      await traffic.play(request);
    }
  };
  await Promise.all([...ended, ...Array.from({ length: ASSISTANTS }, assistant)]);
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

/** Puts a running installation through the workload and the faults, and returns the evidence. */
export async function runTrial(installation, { size, random, signal, say }) {
  const { processes, models, receiver, operatorKey } = installation;
  const { owners, requests } = planWorkload(size, random);
  const apis = processes.filter(({ mode }) => mode !== 'worker');
  const traffic = new Traffic(apis, signal);
  for (let tenant = 0; tenant < size.tenants; tenant++) await traffic.addTenant(operatorKey, receiver.url);

  const faults = Array.from({ length: size.rounds }, () => shuffled(faultsOf(installation), random)).flat();
  const removals = planRemovals(size, faults.length);
  const forEach = (users, step) => Promise.all(users.map((each) => step(traffic.callerFor(each), each)));
  say('tell what is to be removed');
  for (const users of removals) await forEach(users, tellFact);
  await settle(() => traffic.pending());
  await forEach(removals.flat(), findMemories);

  for (const [index, [name, fault]] of faults.entries()) {
    const bound = (at) => Math.round((requests.length * at) / faults.length);
    const share = requests.slice(bound(index), bound(index + 1));
    say(name);
    const strikeAt = Math.floor(share.length * (0.4 + 0.3 * random()));
    const removing = removals[index].map((each) => ({
      at: Math.max(0, strikeAt - Math.ceil(REMOVALS_LEAD * random())),
      run: () => remove(traffic.callerFor(each), each),
    }));
    await round(traffic, share, [...removing, { at: strikeAt, run: fault }]);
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
  for (const users of removals) await forEach(users, readBack);

  say(`${faults.length} faults, ${traffic.repeats} repeated calls, ${models.failed} failed model calls`);
  const seen = { owners, records, deliveries, prompts: models.prompts, removals: removals.flat() };
  return { ...traffic.evidence, ...seen, tenants: size.tenants, left };
}
