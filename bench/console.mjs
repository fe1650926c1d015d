// Times the console's lists in Chromium for a user with 50,000 memories, against one with 500 in another tenant.
// usage: scripts/services.sh run node bench/console.mjs
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { launchChromium } from '../scripts/chromium.mjs';
import { unchecked } from './speed/copies.mjs';
import { startKinmem, stopAll } from './speed/processes.mjs';
import { createTenant } from './speed/tenant.mjs';
import { percentile } from './speed/timing.mjs';

const SIZES = [500, 50_000];
const ROUNDS = 5;
const MEMORIES_A_SESSION = 10;

const typing = (text) => (page) => page.getByRole('searchbox').fill(text);
const opening = (name) => (page) => page.locator(`nav [href="#/${name}"]`).dispatchEvent('click');

/** Each step is an act, the request that it causes, and what is on screen when it is done. */
const STEPS = {
  'Open memories': [opening('memories'), '/v1/memories', '.row-link'],
  'Next page': [(page) => page.getByRole('button', { name: 'Next' }).click(), 'cursor=', '.row-link'],
  'Search for the oldest': [typing('oboe'), 'text=oboe', '.row-link'],
  'Search with no match': [typing('nothing'), 'text=nothing', '.mantine-EmptyState-root'],
  'Open sessions': [opening('sessions'), '/v1/sessions', '.row-link'],
  'Open the overview': [opening('overview'), '/v1/overview', '.recharts-bar'],
};

/** One memory is written through the API, and copied in SQL. Lists do not read the search index, so it is left out. */
async function fill(api, database, size) {
  const { id, key, adminKey } = await createTenant(api, `${size}`);
  await api.call('/v1/memories', { user_id: 'ada', content: 'I play the oboe' }, key);
  const copy = (table, changes) =>
    database.query(
      `INSERT INTO ${table} SELECT copy.* FROM ${table} original, generate_series(1, ${size - 1}) n,
        concat('ffffffff-0000-7000-8000-', lpad(to_hex(n), 12, '0')) copy_id,
        jsonb_populate_record(original, jsonb_build_object('id', copy_id, ${changes})) copy
      WHERE original.tenant_id = $1`,
      [id],
    );
  await unchecked(database, async () => {
    await copy(
      'memories',
      `'content', 'Parcel ' || n || ' goes by rail', 'first_seen_at', now() - n % 60 * interval '1 day'`,
    );
    await copy('statements', `'memory_id', copy_id`);
    await database.query(
      `INSERT INTO sessions (tenant_id, owner_id, id, created_at, updated_at)
      SELECT $1, 'ada', n, now() - n * interval '1 minute', now() FROM generate_series(1, ${size / MEMORIES_A_SESSION}) n`,
      [id],
    );
  });
  return adminKey;
}

async function time(page, [act, request, shown]) {
  const start = performance.now();
  await Promise.all([page.waitForResponse((response) => response.url().includes(request)), act(page)]);
  await page.locator(`main:not(:has([aria-busy=true])) ${shown}`).first().waitFor({ state: 'attached' });
  return performance.now() - start;
}

async function measure(api, database, browser) {
  const pages = [];
  for (const size of SIZES) {
    const page = await browser.newPage({ locale: 'en', reducedMotion: 'reduce' });
    await page.goto(`${api.url}/#/keys`);
    await page.locator('[type=password]').fill(await fill(api, database, size));
    await page.keyboard.press('Enter');
    await page.getByRole('table').waitFor();
    pages.push(page);
  }
  await database.query('VACUUM ANALYZE');

  const times = Object.fromEntries(Object.keys(STEPS).map((name) => [name, SIZES.map(() => [])]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [size, page] of pages.entries()) {
      for (const [name, step] of Object.entries(STEPS)) times[name][size].push(await time(page, step));
    }
  }
  console.table(
    Object.entries(times).map(([step, series]) => {
      const [small, large] = series.map((each) => Math.round(percentile(each, 0.5)));
      return {
        step,
        [`${SIZES[0]} (ms)`]: small,
        [`${SIZES[1]} (ms)`]: large,
        ratio: Number((large / small).toFixed(1)),
      };
    }),
  );
}

const name = `console_${randomBytes(6).toString('hex')}`;
const DATABASE_URL = new URL(name, process.env.KINMEM_TEST_DATABASE_URL).href;
const [server, database] = [new pg.Client(process.env.KINMEM_TEST_DATABASE_URL), new pg.Client(DATABASE_URL)];
const folder = await mkdtemp(join(tmpdir(), 'kinmem-bench-'));
const browser = await launchChromium();
await server.connect();
await server.query(`CREATE DATABASE ${name}`);
try {
  await database.connect();
  await measure(
    await startKinmem(folder, 'api', 'api', { DATABASE_URL, KINMEM_EMBEDDING_MODEL: 'off' }),
    database,
    browser,
  );
} finally {
  await Promise.all([browser.close(), stopAll(), database.end(), rm(folder, { recursive: true })]);
  await server.query(`DROP DATABASE ${name}`).finally(() => server.end());
}
