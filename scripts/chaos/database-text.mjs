import pg from 'pg';
import { pino } from 'pino';
import { openEmbeddedDatabase } from '../../dist/libs/platform/embedded/index.js';

/** Every row of every table as text, past row-level security. An embedded Kinmem must have stopped. */
export async function readDatabase(servers, dataDir) {
  const log = pino({ level: 'silent' });
  const embedded = servers ? null : await openEmbeddedDatabase({ dataDir, log, onFatal: console.error });
  const client = new pg.Client(embedded?.connection ?? servers.superuserUrl);
  try {
    await client.connect();
    const { rows: tables } = await client.query(`SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`);
    const texts = {};
    for (const { name } of tables.filter((table) => table.name !== 'vectors')) {
      const { rows } = await client.query(`SELECT t::text AS row FROM ${pg.escapeIdentifier(name)} t`);
      texts[`the table ${name}`] = rows.map(({ row }) => row).join('\n');
    }
    return texts;
  } finally {
    await client.end();
    await embedded?.close();
  }
}
