import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ClientBase } from 'pg';
import { StartError } from '../config.js';
import { packageFile } from '../package.js';

const FOLDER = packageFile('prisma', 'migrations');

export const migrationFile = (name: string) => join(FOLDER, name, 'migration.sql');

// Prisma's own ledger. Its CLI is not used, because that downloads an engine from outside npm.
export const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

/** A checkout's line endings make no difference. */
export const checksumOf = (sql: string) => createHash('sha256').update(sql.replaceAll('\r\n', '\n')).digest('hex');

/** Applies the migrations that the database lacks, inside the caller's transaction. */
export async function migrate(client: ClientBase): Promise<void> {
  await client.query(LEDGER);
  const { rows } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations',
  );
  const applied = new Map(rows.map(({ name, checksum }) => [name, checksum]));
  const known = (await readdir(FOLDER)).filter((name) => /^\d/.test(name)).sort();

  const unknown = [...applied.keys()].find((name) => !known.includes(name));
  if (unknown) throw new StartError(`The database has migration ${unknown}, from a newer Kinmem. Run that version.`);

  for (const name of known) {
    const sql = await readFile(migrationFile(name), 'utf8');
    const checksum = checksumOf(sql);
    if (applied.get(name) === checksum) continue;
    if (applied.has(name))
      throw new StartError(`The database has another version of migration ${name}. Run the Kinmem that made it.`);
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}
