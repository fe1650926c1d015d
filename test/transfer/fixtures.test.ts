import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { STATUSES } from '#libs/memory/index.js';
import { packageFile } from '#libs/platform/package.js';
import { Keys, operatorOf } from '#libs/tenancy/index.js';
import { openDatabase } from '../platform/embedded/scratch-database.js';
import { type Client, contents, EVERYTHING } from '../support/client.js';
import { KEYWORDS_ONLY, TestKinmem } from '../support/kinmem.js';
import { createStorage } from '../support/storage.js';
import { importInto, only, parse, records } from './lines.js';

const fixture = (name: string) => readFileSync(packageFile('test/fixtures', name), 'utf8');
const [header, ...lines] = parse(fixture('export.jsonl'));
const kinmem = new TestKinmem();

async function load(sql: string, { DATABASE_URL, KINMEM_DATA_DIR }: Record<string, string | undefined>) {
  if (DATABASE_URL) {
    const pool = new pg.Pool({ connectionString: DATABASE_URL });
    return pool.query(sql).finally(() => pool.end());
  }
  rmSync(join(KINMEM_DATA_DIR!, 'postgres'), { recursive: true });
  const database = await openDatabase(KINMEM_DATA_DIR!);
  return database.pool.query(sql).finally(() => database.close());
}

beforeAll(async () => {
  kinmem.storage = await createStorage();
  await load(fixture('database.sql'), kinmem.storage.env);
  kinmem.clock.set(header.exported_at);
  await kinmem.start(KEYWORDS_ONLY, ['serve']);
});
afterAll(() => kinmem.stop().then(() => kinmem.storage.remove()));

/** Version 1 also held a grammatical analysis of each sentence, which was derived from it and is no longer made. */
const withoutAnalysis = (line: any) =>
  line.reading ? { ...line, reading: { ...line.reading, claim: undefined } } : line;

async function expectWhole(admin: Client) {
  expect(await records(admin)).toMatchObject(JSON.parse(JSON.stringify(lines.map(withoutAnalysis))));
  const found = await admin.search('李雷', '花生', EVERYTHING);
  expect(found.map((each) => each.source)).toEqual(expect.arrayContaining(['memory', 'message']));
  expect(await admin.search('ana', 'billing', { sources: ['summary'] })).toHaveLength(1);
  await admin.write('ana', 'The export timeout is 90 seconds.');
  expect(contents(await admin.search('ana', 'export timeout'))).toEqual(['The export timeout is 90 seconds.']);
}

it('has every kind of record, every status and a merge', () => {
  const kinds = ['user', 'session', 'message', 'summary', 'memory', 'statement', 'review', 'reminder', 'end'];
  expect(new Set(lines.map((line) => line.record))).toEqual(new Set(kinds));
  expect(new Set(only(lines, 'memory').map((line) => line.status))).toEqual(new Set(STATUSES));
  expect(lines.filter((line) => line.merged_into)).toHaveLength(2);
});

it('opens the stored database whole, after every later migration', async () => {
  const { id } = (await kinmem.operator.all('/v1/admin/tenants')).find((each) => each.name === 'fixture');
  const { secret } = await kinmem.api.app.get(Keys).create(operatorOf(id), { name: 'test', role: 'admin' });
  const admin = kinmem.operator.withKey(secret);
  expect(await admin.get('/v1/settings')).toMatchObject({ confidential_terms: ['Bluebird'] });
  expect(await admin.all('/v1/sessions/code/working', { user_id: 'ana' })).toContainEqual(
    expect.objectContaining({ value: 'billing-v2' }),
  );
  await expectWhole(admin);
});

it('imports the stored export whole', async () => {
  const { admin } = await kinmem.tenant();
  await importInto(admin, fixture('export.jsonl'));
  await expectWhole(admin);
});
