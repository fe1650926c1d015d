import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Held } from '#libs/memory/owners.js';
import type { ItemFilter } from '#libs/memory/search/filter.js';
import { addItems, removeItems } from '#libs/memory/search/items.js';
import { keywordHits } from '#libs/memory/search/keywords.js';
import { EXACT_UP_TO, vectorHits } from '#libs/memory/search/nearest.js';
import { forEachPosting, loadPostings, loadTermCounts } from '#libs/memory/search/postings.js';
import { frequencyReader, termLines } from '#libs/memory/search/term-lines.js';
import { type Database, openDatabase, type Query, wholeTenant } from '#libs/platform/database/index.js';
import { openEmbeddedDatabase } from '#libs/platform/embedded/index.js';
import { createLogger } from '#libs/platform/log.js';
import { unitVector } from '#libs/platform/models/unit-vector.js';
import { createStorage, ON_SERVERS, type Storage } from '../support/storage.js';

const log = createLogger('silent');
const tenantId = randomUUID();
const now = new Date();
const range = (length: number) => Array.from({ length }, (_, index) => index);

let storage: Storage;
let embedded: Awaited<ReturnType<typeof openEmbeddedDatabase>> | undefined;
let database: Database;

beforeAll(async () => {
  storage = await createStorage();
  const { KINMEM_DATA_DIR: dataDir, DATABASE_URL: connectionString } = storage.env;
  if (!ON_SERVERS) embedded = await openEmbeddedDatabase({ dataDir: dataDir!, log, onFatal: console.error });
  database = await openDatabase(embedded?.connection ?? { connectionString }, log);
  await database.transaction(wholeTenant({ tenantId }), (tx) =>
    tx.tenant.create({ data: { id: tenantId, name: 'potters', createdAt: now } }),
  );
});

afterAll(async () => {
  await database.close();
  await embedded?.close();
  await storage.remove();
});

/** An owner whose items are summaries, the records that need the least beside them. */
class Shelf {
  readonly key = { tenantId, ownerId: randomUUID() };
  readonly filter: ItemFilter = { ...this.key, team: false, sources: ['summary'], statuses: [], unexpiredAt: now };

  write<T>(work: (held: Held) => Promise<T>): Promise<T> {
    const held = { key: this.key, now, schedule: async () => {} };
    return database.transaction(this.key, (tx) => work({ ...held, tx } as unknown as Held));
  }

  read<T>(work: (query: Query) => Promise<T>): Promise<T> {
    return database.lookUp(this.key, work);
  }

  /** Returns the items in the order given. */
  add(entries: { text: string; project?: string }[], vectors = new Map<string, Float32Array>()) {
    const { key } = this;
    const items = entries.map(({ text, project = null }) => ({ id: randomUUID(), text, project }));
    const blank = { goal: '', progress: '', conclusion: '', followUp: [], taskStatus: 'done', writtenBy: 'rules' };
    return this.write(async (held) => {
      const { tx } = held;
      await tx.owner.createMany({ data: key, skipDuplicates: true });
      await tx.session.createMany({ data: items.map(({ id }) => ({ ...key, id, createdAt: now, updatedAt: now })) });
      await tx.summary.createMany({
        data: items.map(({ id }) => ({ ...key, ...blank, id, sessionId: id, throughPosition: 0, saidAt: now })),
      });
      await addItems(held, 'summary', items, { space: 'test', vectors });
      const rows = await tx.searchItem.findMany({ select: { id: true, summaryId: true } });
      return items.map((item) => ({ ...item, itemId: String(rows.find((row) => row.summaryId === item.id)!.id) }));
    });
  }

  remove(items: { id: string }[]): Promise<void> {
    const ids = items.map(({ id }) => id);
    return this.write((held) => removeItems(held, 'summary', ids));
  }

  terms(): Promise<unknown[]> {
    return this.read((query) => query('SELECT term FROM postings UNION SELECT term FROM term_counts'));
  }

  postings(term: string, most = Infinity): Promise<[string, number, number][]> {
    return this.read(async (query) => {
      const counts = await loadTermCounts(query, this.filter, [term]);
      const reads = counts.map((count) => ({ ...count, weight: 1, take: Math.min(most, count.holders) }));
      const found: [string, number, number][] = [];
      for (const packed of await loadPostings(query, tenantId, reads))
        forEachPosting(packed, (id, frequency, length) => found.push([String(id), frequency, length]));
      return found;
    });
  }
}

describe('the keyword index', () => {
  it('holds each item once, as blocks fill, thin out and empty', async () => {
    const shelf = new Shelf();
    let items: Awaited<ReturnType<Shelf['add']>> = [];
    const add = async (count: number) =>
      items.push(...(await shelf.add(range(count).map((n) => ({ text: `glaze${' kiln'.repeat(1 + (n % 3))}` })))));
    const remove = async (which: (place: number) => boolean) => {
      await shelf.remove(items.filter((_, place) => which(place)));
      items = items.filter((_, place) => !which(place));
    };
    const expected = () =>
      items.map(({ itemId, text }) => [itemId, text.split(' ').length - 1, text.split(' ').length]);

    for (const count of [63, 1, 1, 200]) {
      await add(count);
      expect(await shelf.postings('kiln')).toEqual(expected());
    }
    expect(await shelf.postings('kiln', 100)).toEqual(expected().slice(-100));

    await remove((place) => place % 2 === 0 || (place >= 64 && place < 128));
    expect(await shelf.postings('kiln')).toEqual(expected());
    await add(70);
    await remove((place) => place === items.length - 1);
    expect(await shelf.postings('kiln')).toEqual(expected());

    await remove(() => true);
    expect(await shelf.terms()).toEqual([]);
  });

  it("loses all of an erased owner's terms, and none of another's", async () => {
    const [erased, kept] = [new Shelf(), new Shelf()];
    for (const shelf of [erased, kept]) await shelf.add(range(70).map(() => ({ text: 'kiln' })));
    await database.transaction(wholeTenant({ tenantId }), (tx) => tx.owner.deleteMany({ where: erased.key }));
    expect(await erased.terms()).toEqual([]);
    expect(await kept.postings('kiln')).toHaveLength(70);
  });

  it('indexes a text that repeats a word more often than a posting can count', async () => {
    const shelf = new Shelf();
    const [item] = await shelf.add([{ text: '7 '.repeat(40_000) }]);
    expect(await shelf.postings('7')).toEqual([[item!.itemId, 32_767, 32_767]]);
  });

  it('looks past any number of better matches that the filter rules out', async () => {
    const shelf = new Shelf();
    const others = range(50).map(() => ({ text: 'kiln kiln', project: 'shop' }));
    const [wanted] = await shelf.add([{ text: 'kiln shelf repair', project: 'studio' }, ...others]);
    const hits = await shelf.read(async (query) => {
      const [count] = await loadTermCounts(query, shelf.filter, ['kiln']);
      const reads = [{ ...count!, weight: 1, take: count!.holders }];
      const filter = { ...shelf.filter, project: 'studio' };
      return keywordHits(query, filter, 'summary', reads, { items: 51, averageLength: 2 }, 2);
    });
    expect(hits).toEqual([wanted!.itemId]);
  });

  it("reads an item's own terms, and no part of one", () => {
    const stored = termLines({ terms: ['12', 'kilns', '窑'], frequencies: [3, 12, 1] });
    const read = frequencyReader(['窑', '12', '3', '2', 'kiln', 'kilns'])(stored);
    expect(Object.fromEntries(read)).toEqual({ '12': 3, kilns: 12, 窑: 1 });
  });
});

describe("a large owner's vectors", () => {
  const noise = (seed: number) => Float32Array.from(range(64), (at) => Math.sin((seed * 64 + at) ** 2));
  const vector = unitVector(noise(0));
  const shelf = new Shelf();
  let itemIds: string[];

  beforeAll(async () => {
    // The first five lie ever farther from the query, and the rest anywhere. The last two are of another project.
    const near = (n: number) => noise(n + 1).map((value, at) => (n < 5 ? vector[at]! + 0.03 * n * value : value));
    const entries = range(300).map((n) => ({ text: `pot ${n}`, project: n < 298 ? 'shop' : 'studio' }));
    const vectors = new Map(entries.map(({ text }, n) => [text, unitVector(near(n))]));
    itemIds = (await shelf.add(entries, vectors)).map(({ itemId }) => itemId);
  });

  const nearest = (limit: number, project?: string) =>
    shelf.read(async (query) => {
      let statements = 0;
      const counted: Query = (text, values) => (statements++, query(text, values));
      const request = { space: 'test', vector, limit, among: EXACT_UP_TO + 1 };
      return { hits: await vectorHits(counted, { ...shelf.filter, project }, 'summary', request), statements };
    });

  it('are shortlisted by their signs, and then put in their exact order', async () => {
    expect(await nearest(5)).toEqual({ hits: itemIds.slice(0, 5), statements: 1 });
  });

  it('are all compared when the filter rules out the shortlist', async () => {
    expect((await nearest(2, 'studio')).hits.toSorted()).toEqual(itemIds.slice(-2).toSorted());
  });
});
