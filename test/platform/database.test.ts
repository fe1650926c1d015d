import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  type Access,
  type Database,
  DIRECTORY,
  openDatabase,
  Prisma,
  TEAM,
  wholeTenant,
} from '#libs/platform/database/index.js';
import { openEmbeddedDatabase } from '#libs/platform/embedded/index.js';
import { createLogger } from '#libs/platform/log.js';
import { createStorage, ON_SERVERS, type Storage } from '../support/storage.js';

interface Column {
  name: string;
  type: string;
  required: boolean;
}

const log = createLogger('silent');
const [ours, theirs] = [randomUUID(), randomUUID()];
const OWNERS = ['u1', 'u10', TEAM];

let storage: Storage;
let server: { connection: pg.PoolConfig; close(): Promise<void> };
let login: pg.Pool;
let database: Database;
let everyTable: Map<string, Column[]>;
/** Those that hold tenants' rows. */
let tables: Map<string, Column[]>;

const has = (table: string, column: string) => tables.get(table)!.some(({ name }) => name === column);
const rowsOf = (access: Access, table: string) => database.read(access, (query) => query(`SELECT * FROM ${table}`));
const tenantOf = (row: any) => row.tenant_id ?? row.id;

function anyValue({ type }: Column): string {
  if (type.endsWith('[]') || type === 'jsonb') return `'{}'`;
  const byType: Record<string, string> = {
    uuid: 'gen_random_uuid()',
    text: 'md5(random()::text)',
    boolean: 'false',
    halfvec: `'[1]'`,
    bytea: `''`,
  };
  return (
    byType[type] ??
    (/^(timestamp|date)/.test(type) ? 'now()' : type.startsWith('bit') ? `B'1'` : '(random() * 30000)::int')
  );
}

function insertSql(table: string, tenantId: string, ownerId: string): string {
  const fixed: Record<string, string> = {
    [table === 'tenants' ? 'id' : 'tenant_id']: tenantId,
    owner_id: ownerId,
    project: 'shop',
  };
  const columns = tables.get(table)!.filter((column) => column.required || column.name in fixed);
  const values = columns.map((column) =>
    column.name in fixed ? pg.escapeLiteral(fixed[column.name]!) : anyValue(column),
  );
  return `INSERT INTO ${table} (${columns.map(({ name }) => `"${name}"`).join()}) VALUES (${values.join()})`;
}

beforeAll(async () => {
  storage = await createStorage();
  server = ON_SERVERS
    ? { connection: { connectionString: storage.env.DATABASE_URL }, close: async () => {} }
    : await openEmbeddedDatabase({ dataDir: storage.env.KINMEM_DATA_DIR!, log, onFatal: console.error });
  const opened = await Promise.all([1, 2, 3].map(() => openDatabase(server.connection, log)));
  database = opened.pop()!;
  await Promise.all(opened.map((each) => each.close()));
  login = new pg.Pool(server.connection);

  const { rows } = await login.query(`
    SELECT c.relname AS table, json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod), 'required', attnotnull)) AS columns
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind IN ('r', 'p') AND c.relname <> '_prisma_migrations' GROUP BY 1`);
  everyTable = new Map(rows.map((row) => [row.table, row.columns]));
  tables = new Map([...everyTable].filter(([name]) => name !== 'workers'));

  // With only the policies left in place, a row can be made up for any table, present or future.
  const loosening = await login.query(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS sql FROM pg_constraint
    WHERE connamespace = 'public'::regnamespace AND contype IN ('c', 'f')`);
  for (const { sql } of loosening.rows) await login.query(sql);
  for (const table of tables.keys()) {
    await login.query(`ALTER TABLE ${table} DISABLE TRIGGER USER`);
    for (const tenantId of [ours, theirs]) {
      for (const ownerId of has(table, 'owner_id') ? OWNERS : ['']) {
        await database.transaction(wholeTenant({ tenantId }), (tx) =>
          tx.$executeRawUnsafe(insertSql(table, tenantId, ownerId)),
        );
      }
    }
  }
});

afterAll(async () => {
  await Promise.all([login.end(), database.close()]);
  await server.close();
  await storage.remove();
});

describe('row-level security, on every table, with no filter in the query', () => {
  it('is forced, and the runtime role cannot bypass it', async () => {
    const unforced = await login.query(
      `SELECT relname FROM pg_class WHERE relname = ANY ($1) AND NOT (relrowsecurity AND relforcerowsecurity)`,
      [[...everyTable.keys()]],
    );
    const role = await database.read(DIRECTORY, (query) =>
      query('SELECT rolsuper, rolbypassrls FROM pg_roles WHERE rolname = current_user'),
    );
    expect(unforced.rows).toEqual([]);
    expect(role).toEqual([{ rolsuper: false, rolbypassrls: false }]);
  });

  it("keeps the workers' heartbeats, which are no tenant's, to the directory", async () => {
    const beat = (access: Access) =>
      database.transaction(access, (tx) => tx.worker.createMany({ data: { id: randomUUID(), seenAt: new Date() } }));
    await beat(DIRECTORY);
    expect(await rowsOf(DIRECTORY, 'workers')).toHaveLength(1);
    expect(await rowsOf(wholeTenant({ tenantId: ours }), 'workers')).toEqual([]);
    await expect(beat(wholeTenant({ tenantId: ours }))).rejects.toThrow(/row-level security/);
  });

  it("shows an admin all of the tenant's rows and none of another's", async () => {
    for (const table of tables.keys()) {
      const rows = await rowsOf(wholeTenant({ tenantId: ours }), table);
      const own = has(table, 'owner_id')
        ? [ours, ours, ours]
        : ['operator_acts', 'erasures'].includes(table)
          ? []
          : [ours];
      expect(rows.map(tenantOf), table).toEqual(own);
    }
  });

  it('shows a user only their own rows', async () => {
    for (const table of tables.keys()) {
      const rows = await rowsOf({ tenantId: ours, ownerId: 'u1' }, table);
      const own = has(table, 'owner_id') ? [[ours, 'u1']] : table === 'tenants' ? [[ours, undefined]] : [];
      expect(
        rows.map((row) => [tenantOf(row), row.owner_id]),
        table,
      ).toEqual(own);
    }
  });

  it("lets a member read the team's memories, but not who said them, and change none", async () => {
    const member = { tenantId: ours, ownerId: 'u1', team: true };
    const shared = [];
    for (const table of [...tables.keys()].filter((each) => has(each, 'owner_id'))) {
      const rows = await rowsOf(member, table);
      expect(
        rows.filter((row) => row.tenant_id !== ours || row.owner_id === 'u10'),
        table,
      ).toEqual([]);
      if (rows.some((row) => row.owner_id === TEAM)) shared.push(table);
      expect(
        await database.transaction(member, (tx) => tx.$executeRawUnsafe(`UPDATE ${table} SET owner_id = owner_id`)),
        table,
      ).toBe(1);
    }
    expect(shared).toContain('memories');
    expect(shared).not.toContain('statements');
  });

  it("hides other projects' rows from a key that is limited to some", async () => {
    for (const table of [...tables.keys()].filter((each) => has(each, 'project'))) {
      expect(await rowsOf({ tenantId: ours, ownerId: 'u1', projects: ['blog'] }, table), table).toEqual([]);
      expect(await rowsOf({ tenantId: ours, ownerId: 'u1', projects: ['blog', 'shop'] }, table), table).toHaveLength(1);
    }
  });

  it('refuses to write a row for, or move one to, another tenant or user', async () => {
    for (const table of [...tables.keys()].filter((each) => has(each, 'owner_id'))) {
      for (const sql of [
        insertSql(table, theirs, 'u1'),
        insertSql(table, ours, 'u2'),
        `UPDATE ${table} SET owner_id = 'u2'`,
      ]) {
        const attempt = database.transaction({ tenantId: ours, ownerId: 'u1' }, (tx) => tx.$executeRawUnsafe(sql));
        await expect(attempt, sql).rejects.toThrow(/row-level security/);
      }
    }
  });

  it('opens only the directory tables across tenants', async () => {
    const open = [];
    for (const table of tables.keys()) if ((await rowsOf(DIRECTORY, table)).length) open.push(table);
    expect(open.sort()).toEqual(['api_keys', 'erasures', 'operator_acts', 'tasks', 'tenants']);
  });

  it('takes a user id as text, whatever it holds', async () => {
    const ownerId = `u1', true), set_config('kinmem.everyone', 'on', true); --\\`;
    expect(await rowsOf({ tenantId: ours, ownerId }, 'memories')).toEqual([]);
    expect(await database.transaction({ tenantId: ours, ownerId }, (tx) => tx.memory.count())).toBe(0);
  });
});

describe('the schema', () => {
  it('starts the key of every table with the tenant', async () => {
    const { rows } = await login.query(`
      SELECT conrelid::regclass::text AS table FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
      WHERE connamespace = 'public'::regnamespace AND contype = 'p' AND attname = 'tenant_id'`);
    expect(new Set([...rows.map((row) => row.table), 'tenants'])).toEqual(new Set(tables.keys()));
  });

  it('has the columns that Prisma expects, and no others', () => {
    const snake = (name: string) => name.replace(/(?<!^)[A-Z]/g, '_$&').toLowerCase();
    const modelled = Object.keys(Prisma.ModelName).map((model) =>
      Object.keys((Prisma as any)[`${model}ScalarFieldEnum`]).map(snake),
    );
    const migrated = [...everyTable.values()].map((columns) =>
      columns.filter(({ type }) => !/^(halfvec|bit)/.test(type)).map(({ name }) => name),
    );
    const comparable = (all: string[][]) => all.map((names) => names.sort().join()).sort();
    expect(comparable(modelled)).toEqual(comparable(migrated));
  });

  it('refuses a database made by another version of a migration', async () => {
    const flip = () => login.query(`UPDATE _prisma_migrations SET checksum = reverse(checksum)`);
    await flip();
    await expect(openDatabase(server.connection, log)).rejects.toThrow(/another version of migration 0001_initial/);
    await flip();
  });

  it('refuses a database that a newer version has migrated', async () => {
    await login.query(`INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', '', '9999_later')`);
    await expect(openDatabase(server.connection, log)).rejects.toThrow(/9999_later, from a newer Kinmem/);
  });
});
