import { randomBytes } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

const { KINMEM_TEST_DATABASE_URL: serverUrl, KINMEM_TEST_REDIS_URL: redisUrl } = process.env;

/** Whether this run is on real Postgres and Redis, as `scripts/services.sh run npm test` arranges. */
export const ON_SERVERS = Boolean(serverUrl);

export interface Storage {
  /** The settings that point Kinmem at it. */
  env: Record<string, string | undefined>;
  remove: () => Promise<void>;
}

/** An empty database of the kind that this run uses. */
export async function createStorage(): Promise<Storage> {
  const folder = await mkdtemp(join(tmpdir(), 'kinmem-test-'));
  const removeFolder = () => rm(folder, { recursive: true, force: true });
  if (!serverUrl) {
    await cp(inject('migratedFolder'), folder, { recursive: true });
    return { env: { KINMEM_DATA_DIR: folder }, remove: removeFolder };
  }
  const name = `test_${randomBytes(8).toString('hex')}`;
  await onServer(`CREATE DATABASE ${name}`);
  const env = { DATABASE_URL: new URL(`/${name}`, serverUrl).href, REDIS_URL: redisUrl, KINMEM_DATA_DIR: folder };
  return { env, remove: () => onServer(`DROP DATABASE ${name}`).then(removeFolder) };
}

async function onServer(sql: string): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}
