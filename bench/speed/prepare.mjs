import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { openDatabase } from '#libs/platform/database/index.js';
import { openEmbeddedDatabase } from '#libs/platform/embedded/index.js';
import { packageFile } from '#libs/platform/package.js';
import { addToUser, columnsOf, copyUser, namesOf, OWNED, unchecked } from './copies.mjs';
import { serveVectors } from './model.mjs';
import { startKinmem, startMem0 } from './processes.mjs';
import { Assistant, createTenant } from './tenant.mjs';

/** Copies of one user. Each series has its own, so all can ask the same queries and none is answered from a cache. */
const USERS = ['context', 'search', 'idle', 'busy', 'load', 'writer', 'large'];
const EMBEDDED_USERS = ['context', 'search', 'load'];
export const GROWTH = 10;
const FILLER_TENANTS = 10;
const FILLER_USERS_PER_TENANT = 20;
const LOADERS = 2;
const MIGRATIONS = packageFile('prisma', 'migrations');

/** Loads what is not yet loaded, step by step, and returns what the run needs to know of it. */
export async function prepare(servers, plan) {
  const file = join(servers.folder, 'prepared.json');
  const kept = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const corpus = hashOf(JSON.stringify(plan.sessions));
  const migrations = readdirSync(MIGRATIONS).filter((name) => /^\d/.test(name));
  const schema = hashOf(migrations.map((name) => readFileSync(join(MIGRATIONS, name, 'migration.sql'))).join());
  const state = kept.corpus !== corpus ? {} : kept.schema === schema ? kept : { loadMem0: kept.loadMem0 };
  for (const step of [loadMem0, ingest, loadBase, loadCrowded, loadEmbedded]) {
    if (state[step.name]) continue;
    console.error(`Preparing: ${step.name}`);
    const start = performance.now();
    state[step.name] = (await step(servers, plan, state.ingest)) ?? true;
    console.error(`  took ${Math.round((performance.now() - start) / 1000)} s`);
    writeFileSync(file, JSON.stringify({ ...state, corpus, schema }), { mode: 0o600 });
  }
  return state.ingest;
}

const hashOf = (content) => createHash('sha256').update(content).digest('hex');

/** The measured user, and a smaller one to fill other tenants with, go through the API and the worker. */
async function ingest(servers, { sessions, fillerSessions, vectorsFile }) {
  await servers.create('seed');
  const vectors = await serveVectors(vectorsFile);
  try {
    const settings = { DATABASE_URL: servers.url('seed'), REDIS_URL: servers.redisUrl, ...vectors.settings };
    const kinmem = await startKinmem(servers.folder, 'ingest', 'serve', settings);
    const tenant = await createTenant(kinmem, 'measured');
    const assistant = new Assistant(kinmem, tenant.key);
    await assistant.tell('original', sessions);
    await assistant.tell('filler', fillerSessions);
    await assistant.drained();
    await kinmem.call('/v1/maintenance', {}, tenant.adminKey);
    await assistant.drained();
    await kinmem.stop();
    return tenant;
  } finally {
    await vectors.close();
  }
}

async function loadBase(servers, _plan, { id: tenantId }) {
  await servers.create('base', 'seed');
  await servers.using('base', async (client) => {
    const original = { tenantId, user: 'original' };
    await client.query('ANALYZE');
    await unchecked(client, async () => {
      await copyUser(client, original, tenantId, USERS, { perturbed: false });
      for (let round = 1; round < GROWTH; round++) await addToUser(client, original, 'large', round);
      await fill(servers, 'base', tenantId, 0, FILLER_TENANTS);
    });
    await client.query('VACUUM ANALYZE');
  });
}

async function loadCrowded(servers, _plan, { id: tenantId }) {
  await servers.create('crowded', 'base');
  await servers.using('crowded', async (client) => {
    // The measured rows are vacuumed already, and a vacuum of the rest would run into the timed calls.
    for (const table of OWNED) await client.query(`ALTER TABLE ${table} SET (autovacuum_enabled = off)`);
    await unchecked(client, () => fill(servers, 'crowded', tenantId, FILLER_TENANTS, GROWTH * FILLER_TENANTS));
    await client.query('ANALYZE');
  });
}

async function fill(servers, database, tenantId, from, to) {
  const users = Array.from({ length: FILLER_USERS_PER_TENANT }, (_, index) => `user-${100 + index}`);
  let next = from;
  const load = async (client) => {
    await client.query('SET synchronous_commit = off; SET jit = off; SET enable_seqscan = off');
    while (next < to) {
      const id = `ffffffff-0000-7000-8000-${String(next++).padStart(12, '0')}`;
      await client.query(`INSERT INTO tenants (id, name, created_at) VALUES ($1, 'filler', now())`, [id]);
      await copyUser(client, { tenantId, user: 'filler' }, id, users, { perturbed: true });
    }
  };
  await Promise.all(Array.from({ length: LOADERS }, () => servers.using(database, load)));
}

async function loadEmbedded(servers, _plan, { id: tenantId }) {
  const dataDir = join(servers.folder, 'embedded');
  rmSync(dataDir, { recursive: true, force: true });
  const log = pino({ level: 'warn' });
  const embedded = await openEmbeddedDatabase({ dataDir, log, onFatal: console.error });
  const target = new pg.Pool({ ...embedded.connection, max: 1 });
  try {
    await (await openDatabase(embedded.connection, log)).close();
    await target.query('SET session_replication_role = replica');
    await servers.using('base', async (source) => {
      await source.query(`SET kinmem.tenant = ${pg.escapeLiteral(tenantId)}; SET kinmem.everyone = on`);
      const owned = `tenant_id = '${tenantId}' AND owner_id = ANY ('{${EMBEDDED_USERS.join()}}')`;
      for (const table of ['tenants', 'api_keys']) await transfer(source, target, table, 'true');
      for (const table of OWNED) await transfer(source, target, table, owned);
    });
    await target.query(`SELECT setval('search_items_id_seq', max(id)) FROM search_items`);
    await target.query('RESET session_replication_role');
    await target.query('VACUUM ANALYZE');
  } finally {
    await target.end();
    await embedded.close();
  }
}

async function transfer(source, target, table, condition) {
  const columns = namesOf((await columnsOf(source))[table]);
  const { rows } = await source.query(`SELECT t::text AS line FROM ${table} t WHERE ${condition}`);
  for (let at = 0; at < rows.length; at += 2000) {
    const lines = rows.slice(at, at + 2000).map(({ line }) => line);
    await target.query(`INSERT INTO ${table} (${columns}) SELECT ${columns} FROM unnest($1::text[]::${table}[])`, [
      lines,
    ]);
  }
}

async function loadMem0(servers, { sessions, vectorsFile }) {
  await servers.create('mem0');
  const settings = { DATABASE_URL: servers.url('mem0'), VECTORS_FILE: vectorsFile, OPENINGS: 'on', HNSW: 'on' };
  const mem0 = await startMem0(servers.folder, settings);
  for (const { messages } of sessions) await mem0.call('/add', { user_id: 'search', messages });
  await mem0.stop();
  await servers.using('mem0', (client) => client.query('VACUUM ANALYZE memories'));
}
