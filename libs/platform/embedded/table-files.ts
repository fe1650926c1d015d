import { readFile } from 'node:fs/promises';
import pg from 'pg';
import { z } from 'zod';
import { LEDGER, migrationFile } from '../database/migrate.js';
import { QuietClient } from '../database/quiet-client.js';

/** The engine can reach only its own folder, so the tables' files pass through this one inside it. */
export const STAGING = 'kinmem_tables';

const name = z.string().regex(/^\w+$/);

export const manifestSchema = z.object({
  migrations: z.array(z.object({ name, checksum: z.string() })),
  tables: z.array(name),
  sequences: z.array(z.object({ name, value: z.string() })),
});
export type Manifest = z.infer<typeof manifestSchema>;

const MANIFEST = `
  SELECT (SELECT json_agg(json_build_object('name', migration_name, 'checksum', checksum) ORDER BY migration_name)
          FROM _prisma_migrations) AS migrations,
         (SELECT json_agg(tablename) FROM pg_tables WHERE schemaname = 'public') AS tables,
         (SELECT coalesce(json_agg(json_build_object('name', sequencename, 'value', last_value::text)), '[]')
          FROM pg_sequences WHERE schemaname = 'public' AND last_value IS NOT NULL) AS sequences`;

/**
 * Has the engine write each table's live rows to a file, as of one moment. A copy of the database's own files would
 * also hold deleted rows, and would open only under the same version of Postgres.
 */
export function writeTables(connection: pg.ClientConfig, subfolder: string): Promise<Manifest> {
  return inTransaction(connection, async (client) => {
    const manifest = (await client.query<Manifest>(MANIFEST)).rows[0]!;
    await copy(client, manifest.tables, 'TO', `${STAGING}/${subfolder}`);
    return manifest;
  });
}

/** Rebuilds an empty database as it was. The next start applies any later migrations. */
export function loadTables(connection: pg.ClientConfig, { migrations, tables, sequences }: Manifest): Promise<void> {
  return inTransaction(connection, async (client) => {
    await client.query(LEDGER);
    for (const migration of migrations) await client.query(await readFile(migrationFile(migration.name), 'utf8'));
    // Turns off triggers, whose work is in the files already, and foreign keys, so that any order of tables will do.
    await client.query('SET LOCAL session_replication_role = replica');
    await copy(client, tables, 'FROM', STAGING);
    for (const sequence of sequences) await client.query('SELECT setval($1, $2)', [sequence.name, sequence.value]);
    await client.query('ANALYZE');
  });
}

async function copy(client: pg.Client, tables: string[], direction: 'TO' | 'FROM', place: string): Promise<void> {
  const { rows } = await client.query<{ folder: string }>(`SELECT current_setting('data_directory') AS folder`);
  const file = (table: string) => pg.escapeLiteral(`${rows[0]!.folder}/${place}/${table}`);
  await client.query(
    tables.map((table) => `COPY ${pg.escapeIdentifier(table)} ${direction} ${file(table)} (FORMAT binary);`).join(''),
  );
}

async function inTransaction<T>(connection: pg.ClientConfig, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new QuietClient(connection);
  await client.connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } finally {
    await client.end();
  }
}
