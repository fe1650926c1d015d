import { Prisma, type Query } from '#libs/platform/database/index.js';
import { type ItemFilter, ownedBy, run } from './filter.js';
import type { ItemSource } from './items.js';

const { sql } = Prisma;

/** As the migration's triggers pack them. */
const POSTING_BYTES = 12;
const POSTINGS_PER_BLOCK = 64;

export interface TermCount {
  ownerId: string;
  source: ItemSource;
  term: string;
  holders: number;
  /** Its latest postings, packed. For a rare term they are all that it has. */
  newest: Buffer;
}

/** A term's newest `take` postings. One with no weight stands for a day that the query names. */
export type PostingsRead = TermCount & { weight: number; take: number };

export function loadTermCounts(query: Query, filter: ItemFilter, terms: string[]): Promise<TermCount[]> {
  return run(
    query,
    sql`SELECT owner_id AS "ownerId", source, term, holders, newest FROM term_counts c
      WHERE ${ownedBy('c', filter)} AND term = ANY (${terms}::text[])`,
  );
}

/** For each read, its packed postings, oldest first. */
export async function loadPostings(query: Query, tenantId: string, reads: PostingsRead[]): Promise<Buffer[]> {
  const older = reads.filter((read) => read.take * POSTING_BYTES > read.newest.length);
  const column = (field: 'ownerId' | 'term' | 'source') => older.map((read) => read[field]);
  // Deletes leave blocks part full, so a term that is read whole sets no limit on them.
  const blocks = older.map(({ take, holders }) => (take < holders ? Math.ceil(take / POSTINGS_PER_BLOCK) : null));
  const rows = older.length
    ? await run<{ place: number; packed: Buffer }>(
        query,
        sql`SELECT t.place::int, (
            SELECT coalesce(string_agg(block, '' ORDER BY last_id), '') FROM (
              SELECT block, last_id FROM postings
              WHERE tenant_id = ${tenantId}::uuid AND owner_id = t.owner_id AND term = t.term AND source = t.source
              ORDER BY last_id DESC LIMIT t.blocks
            ) latest) AS packed
          FROM unnest(${column('ownerId')}::text[], ${column('term')}::text[], ${column('source')}::text[], ${blocks}::int[])
            WITH ORDINALITY t (owner_id, term, source, blocks, place)`,
      )
    : [];
  const loaded = new Map(rows.map(({ place, packed }) => [older[place - 1], packed]));
  return reads.map((read) => {
    const packed = loaded.get(read);
    return (packed ? Buffer.concat([packed, read.newest]) : read.newest).subarray(-read.take * POSTING_BYTES);
  });
}

export function forEachPosting(
  packed: Buffer,
  visit: (itemId: number, frequency: number, length: number) => void,
): void {
  for (let at = 0; at < packed.length; at += POSTING_BYTES) {
    const itemId = packed.readUInt32BE(at) * 2 ** 32 + packed.readUInt32BE(at + 4);
    visit(itemId, packed.readUInt16BE(at + 8), packed.readUInt16BE(at + 10));
  }
}
