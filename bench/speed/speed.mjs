import { cpSync, rmSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OWNED } from './copies.mjs';
import { firstMessages } from './corpus.mjs';
import { loadModel } from './model.mjs';
import { startKinmem, startMem0, stopAll } from './processes.mjs';
import { Assistant } from './tenant.mjs';
import { timeTogether, Timings } from './timing.mjs';

/** The whole programme is repeated, so that memory can be compared under like work. */
const PASSES = 4;
const WARM_UP_QUERIES = 30;
const CLIENTS = 8;
/** mem0 answers so few calls a second that its share of every query would take minutes. */
const MEM0_TOGETHER = 2 * CLIENTS;
const BACKLOG_MESSAGES = 300;
const BETWEEN_TURNS_MS = 50;

export async function measureSpeed(servers, plan, tenant) {
  const { queries, calls, size } = plan;
  if (queries.length < WARM_UP_QUERIES + calls) {
    throw new Error(`--queries: this data has questions for ${queries.length - WARM_UP_QUERIES} timed calls at most.`);
  }
  await servers.create('run', 'base');
  const stored = await servers.using('seed', storage);
  const others = [await servers.using('run', otherMessages), await servers.using('crowded', otherMessages)];
  const database = await servers.connect('run');
  const model = await loadModel();
  try {
    const processes = await startAll(servers);
    const run = new Run(processes, tenant.key, plan.sessions, async (query) => {
      await model.of(query);
      return database.query('SELECT');
    });
    await run.drained();
    await run.pass(queries.slice(calls, calls + WARM_UP_QUERIES));
    run.reset();
    for (let pass = 0; pass < PASSES; pass++) {
      console.error(`Pass ${pass + 1} of ${PASSES}`);
      await run.pass(queries.slice(0, calls).filter((_, index) => index % PASSES === pass));
    }
    const [{ server_version: postgres }] = (await database.query('SHOW server_version')).rows;
    const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 1e9)} GB`;
    const setting = `${machine}, Node.js ${process.versions.node}, Postgres ${postgres}`;
    const perSecond = Object.entries(run.together).map(([name, total]) => [name, (1000 * total.calls) / total.ms]);
    const { timings, resident } = run;
    const degraded = run.server.degraded + run.crowded.degraded + run.embedded.degraded;
    return { setting, size, others, degraded, stored, series: timings.series, resident, clients: CLIENTS, perSecond };
  } finally {
    await Promise.all([stopAll(), model.close(), database.end()]);
  }
}

async function startAll(servers) {
  const { folder } = servers;
  const on = (database) => ({ DATABASE_URL: servers.url(database), REDIS_URL: servers.redisUrl });
  const embeddedCopy = join(folder, 'embedded-run');
  rmSync(embeddedCopy, { recursive: true, force: true });
  cpSync(join(folder, 'embedded'), embeddedCopy, { recursive: true });
  return {
    api: await startKinmem(folder, 'api', 'api', on('run')),
    worker: await startKinmem(folder, 'worker', 'worker', on('run')),
    crowded: await startKinmem(folder, 'crowded', 'api', on('crowded')),
    embedded: await startKinmem(folder, 'embedded', 'serve', { KINMEM_DATA_DIR: embeddedCopy }),
    mem0: await startMem0(folder, { DATABASE_URL: servers.url('mem0'), HNSW: 'on' }),
  };
}

/** Bytes on disk for each message, by table, with indexes and what was extracted. */
async function storage(client) {
  await client.query('VACUUM ANALYZE');
  const { rows } = await client.query(
    `SELECT relname, pg_total_relation_size(oid) / (SELECT reltuples FROM pg_class WHERE oid = 'messages'::regclass) AS bytes
    FROM pg_class WHERE oid = ANY ($1::regclass[]) ORDER BY 2 DESC`,
    [OWNED],
  );
  return rows.map(({ relname, bytes }) => [relname, bytes]);
}

/** Counted tenant by tenant, since no query sees across them. */
async function otherMessages(client) {
  await client.query('SET kinmem.directory = on; SET kinmem.everyone = on');
  let messages = 0;
  for (const { id } of (await client.query(`SELECT id FROM tenants WHERE name = 'filler'`)).rows) {
    await client.query(`SELECT set_config('kinmem.tenant', $1, false)`, [id]);
    messages += (await client.query('SELECT sum(message_count)::int AS count FROM sessions')).rows[0].count;
  }
  return messages;
}

class Run {
  #backlogs = 0;
  #conversations = 0;

  constructor(processes, key, sessions, floor) {
    Object.assign(this, { processes, sessions, floor });
    this.server = new Assistant(processes.api, key);
    this.crowded = new Assistant(processes.crowded, key);
    this.embedded = new Assistant(processes.embedded, key);
    this.reset();
  }

  reset() {
    this.timings = new Timings();
    this.together = {};
    this.resident = { api: [], worker: [], embedded: [], mem0: [] };
  }

  drained() {
    return Promise.all([this.server.drained(), this.embedded.drained()]);
  }

  async pass(queries) {
    for (const readings of Object.values(this.resident)) readings.push([]);
    await this.#reads(queries);
    this.#weigh();
    await this.#acknowledgements(queries);
    this.#weigh();
    await this.#backlog(queries);
    await this.#throughput(queries);
    this.#weigh();
  }

  #weigh() {
    for (const [name, passes] of Object.entries(this.resident)) {
      passes.at(-1).push(this.processes[name].residentMegabytes());
    }
  }

  async #mem0Search(query) {
    return (await this.processes.mem0.call('/search', { user_id: 'search', query, limit: 10 })).results.length;
  }

  #reads(queries) {
    const calls = {
      floor: this.floor,
      context: (query) => this.server.context('context', query),
      search: (query) => this.server.search('search', query),
      'mem0 search': (query) => this.#mem0Search(query),
      'context, large user': (query) => this.server.context('large', query),
      'context, crowded database': (query) => this.crowded.context('context', query),
      'embedded context': (query) => this.embedded.context('context', query),
      'embedded search': (query) => this.embedded.search('search', query),
    };
    return this.timings.interleave(calls, queries);
  }

  /** Apart from the reads, since each turn sets the worker going. A turn is a message and the reply to it. */
  async #acknowledgements(queries) {
    const messages = this.sessions.flatMap((session) => session.messages);
    for (const [name, assistant, user] of [
      ['acknowledgement', this.server, 'writer'],
      ['embedded acknowledgement', this.embedded, 'search'],
    ]) {
      const id = `conversation-${this.#conversations++}`;
      for (let turn = 0; turn < queries.length; turn++) {
        const at = Math.floor(Math.random() * (messages.length - 1));
        const pair = ['user', 'assistant'].map((role, step) => ({ role, content: messages[at + step].content }));
        await this.timings.time(name, () => assistant.send(user, { id, messages: pair }));
        await sleep(BETWEEN_TURNS_MS);
      }
      await assistant.end(user, id);
      await assistant.drained();
    }
  }

  /** A call counts as busy only if work was still pending after it. The same queries are then timed idle. */
  async #backlog(queries) {
    const left = [...queries];
    while (left.length) {
      const first = (this.#backlogs * 37) % Math.ceil(this.sessions.length / 2);
      await this.server.tell(
        `backlog-${this.#backlogs++}`,
        firstMessages(this.sessions.slice(first), BACKLOG_MESSAGES),
      );
      const asked = [];
      while (left.length) {
        const query = left.pop();
        await this.timings.time('context, worker busy', () => this.server.context('busy', query));
        if (await this.server.pending()) asked.push(query);
        else {
          this.timings.discardLast('context, worker busy');
          break;
        }
      }
      this.#weigh();
      await this.server.drained();
      for (const query of asked) {
        await this.timings.time('context, worker idle', () => this.server.context('idle', query));
        await this.server.pending();
      }
    }
  }

  async #throughput(queries) {
    const calls = {
      context: (query) => this.server.context('load', query),
      'embedded context': (query) => this.embedded.context('load', query),
      'mem0 search': (query) => this.#mem0Search(query),
    };
    for (const [name, call] of Object.entries(calls)) {
      const asked = name === 'mem0 search' ? queries.slice(0, MEM0_TOGETHER) : queries;
      const total = (this.together[name] ??= { calls: 0, ms: 0 });
      total.ms += await timeTogether(call, asked, CLIENTS);
      total.calls += asked.length;
    }
  }
}
