// Bulk loading: a user whom the product itself has ingested is copied in SQL, with every index row.
import pg from 'pg';

const WIDTH = 384;
/** A copy's vector keeps a cosine of about 0.96 with its original. */
const NOISE = 0.05;

/** In the order of their references. */
export const OWNED = [
  'owners',
  'sessions',
  'messages',
  'summaries',
  'memories',
  'statements',
  'rivalries',
  'search_items',
  'vectors',
  'postings',
  'term_counts',
];
const KEPT_BY_TRIGGERS = ['owners', 'postings', 'term_counts'];

/** Runs `work` without policies or reference checks, which would take most of the time, and then restores them all. */
export async function unchecked(client, work) {
  const tables = ['tenants', 'api_keys', ...OWNED];
  const { rows: keys } = await client.query(
    `SELECT conrelid::regclass AS owner, conname, replace(pg_get_constraintdef(oid), ' NOT VALID', '') AS definition
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::regclass[])`,
    [tables],
  );
  const run = (statements) => client.query(statements.join(';'));
  await run([
    ...tables.map((table) => `ALTER TABLE ${table} NO FORCE ROW LEVEL SECURITY`),
    ...keys.map(({ owner, conname }) => `ALTER TABLE ${owner} DROP CONSTRAINT ${conname}`),
    'ALTER TABLE search_items DISABLE TRIGGER USER',
  ]);
  await work();
  await run([
    'ALTER TABLE search_items ENABLE TRIGGER USER',
    ...keys.map((key) => `ALTER TABLE ${key.owner} ADD CONSTRAINT ${key.conname} ${key.definition} NOT VALID`),
    ...tables.map((table) => `ALTER TABLE ${table} FORCE ROW LEVEL SECURITY`),
  ]);
}

/** Makes each of `users` in `tenantId` a copy of `original`, with the same vectors unless `perturbed`. */
export async function copyUser(client, original, tenantId, users, { perturbed }) {
  const columns = await columnsOf(client);
  const targets = users.map((user) => ({ tenantId, user, salt: `${tenantId}${user}`, perturbed, round: 0 }));
  const copies = targets.flatMap((target) => OWNED.map((table) => copySql(table, columns[table], original, target)));
  await client.query(copies.join(';'));
}

/** Adds a perturbed copy of `original`'s records to those of `user`. Each `round` has ids of its own. */
export async function addToUser(client, original, user, round) {
  const columns = await columnsOf(client);
  const target = { tenantId: original.tenantId, user, salt: `${user}${round}`, perturbed: true, round };
  const tables = OWNED.filter((table) => !KEPT_BY_TRIGGERS.includes(table));
  await client.query(
    [
      'ALTER TABLE search_items ENABLE TRIGGER USER',
      ...tables.map((table) => copySql(table, columns[table], original, target)),
      'ALTER TABLE search_items DISABLE TRIGGER USER',
    ].join(';'),
  );
}

/** The columns that can be written, by table. */
export async function columnsOf(client) {
  const { rows } = await client.query(
    `SELECT table_name, json_agg(json_build_object('name', column_name, 'type', udt_name) ORDER BY ordinal_position) AS list
    FROM information_schema.columns WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY 1`,
  );
  return Object.fromEntries(rows.map((row) => [row.table_name, row.list]));
}

export const namesOf = (columns) => columns.map(({ name }) => pg.escapeIdentifier(name)).join();

function copySql(table, columns, original, target) {
  return `INSERT INTO ${table} (${namesOf(columns)}) SELECT ${columns.map((column) => copied(table, column, target)).join()}
    FROM ${table} WHERE tenant_id = ${pg.escapeLiteral(original.tenantId)} AND owner_id = ${pg.escapeLiteral(original.user)}`;
}

function copied(table, { name, type }, { tenantId, user, salt, perturbed, round }) {
  const column = pg.escapeIdentifier(name);
  const is = (reference, home) => name === reference || (table === home && name === 'id');
  if (name === 'tenant_id') return `${pg.escapeLiteral(tenantId)}::uuid`;
  if (name === 'owner_id') return pg.escapeLiteral(user);
  if (type === 'uuid') return `md5(${column} || ${pg.escapeLiteral(salt)})::uuid`;
  if (type === 'halfvec' && perturbed) return `l2_normalize(${column} + '${noise()}'::halfvec)`;
  if (round && is('session_id', 'sessions')) return `${column} || '/${round}'`;
  if (round && is('item_id', 'search_items')) return `${column} + ${round * 1e9}`;
  return column;
}

function noise() {
  return `[${Array.from({ length: WIDTH }, () => ((Math.random() - 0.5) * NOISE).toFixed(4)).join()}]`;
}
