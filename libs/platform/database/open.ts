import { type ClientBase, DatabaseError, Pool, type PoolConfig } from 'pg';
import { SECOND } from '../clock.js';
import { StartError } from '../config.js';
import { type Log, withoutText } from '../log.js';
import { Database } from './database.js';
import { migrate } from './migrate.js';

const RUNTIME_ROLE = 'kinmem_runtime';
const INSUFFICIENT_PRIVILEGE = '42501';

/** Connects and migrates. Several processes may do so at once. */
export async function openDatabase(connection: PoolConfig, log: Log): Promise<Database> {
  // Two connections stay open, or a turn that follows a pause would wait for a new one.
  const pool = new Pool({ min: 2, max: 10, connectionTimeoutMillis: 30 * SECOND, ...connection });
  pool.on('error', (error) => log.warn({ error: withoutText(error) }, 'an idle database connection was lost'));
  try {
    return new Database(pool, await prepare(pool));
  } catch (error) {
    await pool.end();
    throw explained(error);
  }
}

async function prepare(pool: Pool): Promise<string | null> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('kinmem migrations'))`);
    await migrate(client);
    const role = await roleBoundByPolicies(client);
    await client.query('COMMIT');
    return role;
  } finally {
    client.release();
  }
}

/** Forced policies bind an ordinary login, even the tables' owner. A login that bypasses them must step down. */
async function roleBoundByPolicies(client: ClientBase): Promise<string | null> {
  const bypasses = await client.query(
    'SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolbypassrls)',
  );
  if (!bypasses.rowCount) return null;
  await client.query(`
    DO $$ BEGIN
      IF to_regrole('${RUNTIME_ROLE}') IS NULL THEN CREATE ROLE ${RUNTIME_ROLE} NOLOGIN; END IF;
      IF NOT pg_has_role('${RUNTIME_ROLE}', 'SET') THEN GRANT ${RUNTIME_ROLE} TO current_user; END IF;
    END $$;
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO ${RUNTIME_ROLE};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO ${RUNTIME_ROLE}`);
  return RUNTIME_ROLE;
}

function explained(error: unknown): StartError {
  if (error instanceof StartError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const advice =
    error instanceof DatabaseError && code === INSUFFICIENT_PRIVILEGE
      ? '. The login must own the database, and a superuser must have run CREATE EXTENSION vector in it.'
      : '';
  return new StartError(`DATABASE_URL: ${message || code}${advice}`, { cause: error });
}
