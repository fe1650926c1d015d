import { byId, Prisma, type Query } from '#libs/platform/database/index.js';
import { eligibleItem, type ItemFilter, ownedBy, run } from './filter.js';
import { type ItemSource, SPEAKER_MARK } from './items.js';
import { forEachPosting, loadPostings, type PostingsRead, type TermCount } from './postings.js';

const { sql } = Prisma;

/** BM25's constants. Turns are short, so a repeated word says little more than one mention. */
const K1 = 0.7;
const B = 0.6;
/** Bounds a search, whatever the owner has. Commoner terms still count for the items that rarer ones find. */
const POSTINGS_READ = 5000;
const MOST_SPEAKERS = 200;
/** Times the hits wanted. Only a narrow filter rules out so many that the rest must be sent too. */
const FIRST_TRIED = 4;

export interface Collection {
  items: number;
  averageLength: number;
}

/** What reading a query needs to know of its user. */
export interface Background extends Collection {
  timezone: string | null;
  /** The speakers' terms. */
  speakers: string[];
}

export function rarity(holders: number, { items }: Collection): number {
  return Math.log(1 + Math.max(0.5, items - holders + 0.5) / (holders + 0.5));
}

/** 1 for a single mention in a text of average length. */
export function strength(frequency: number, length: number, { averageLength }: Collection): number {
  return (frequency * (K1 + 1)) / (frequency + K1 * (1 - B + (B * length) / averageLength));
}

export async function loadBackground(
  query: Query,
  owner: Pick<ItemFilter, 'tenantId' | 'ownerId' | 'team'>,
): Promise<Background> {
  const afterSpeakers = String.fromCharCode(SPEAKER_MARK.charCodeAt(0) + 1);
  const [row] = await run<Background>(
    query,
    sql`SELECT coalesce(sum(item_count), 0)::int AS items, max(timezone) FILTER (WHERE owner_id = ${owner.ownerId}) AS timezone,
        greatest(sum(term_count) / greatest(sum(item_count), 1), 1)::float8 AS "averageLength",
        ARRAY(SELECT term FROM term_counts c WHERE ${ownedBy('c', { ...owner, team: false })}
          AND term > ${SPEAKER_MARK} AND term < ${afterSpeakers} ORDER BY holders DESC LIMIT ${MOST_SPEAKERS}) AS speakers
      FROM owners o WHERE ${ownedBy('o', owner)}`,
  );
  return row!;
}

/** The rarest terms first, until the postings to read are enough. */
export function planReads(counts: (TermCount & { weight: number })[]): PostingsRead[] {
  let left = POSTINGS_READ;
  return counts
    .toSorted((a, b) => a.holders - b.holders)
    .flatMap((count) => {
      const take = Math.min(count.holders, left);
      left -= take;
      return take ? [{ ...count, take }] : [];
    });
}

/** The best `limit` items of one source by BM25. Those of a named day get a head start, since ranking favours them. */
export async function keywordHits(
  query: Query,
  filter: ItemFilter,
  source: ItemSource,
  reads: PostingsRead[],
  collection: Collection,
  limit: number,
): Promise<string[]> {
  const ranked = byScore(reads, await loadPostings(query, filter.tenantId, reads), collection);
  const hits = await firstEligible(query, filter, source, ranked.slice(0, FIRST_TRIED * limit), limit);
  return hits.length < limit && ranked.length > FIRST_TRIED * limit
    ? firstEligible(query, filter, source, ranked, limit)
    : hits;
}

function byScore(reads: PostingsRead[], postings: Buffer[], collection: Collection): number[] {
  const items = new Map<number, { id: number; score: number; dated: boolean }>();
  reads.forEach(({ weight }, index) =>
    forEachPosting(postings[index]!, (id, frequency, length) => {
      let item = items.get(id);
      if (!item) items.set(id, (item = { id, score: 0, dated: false }));
      item.score += weight * strength(frequency, length, collection);
      item.dated ||= weight === 0;
    }),
  );
  const scored = [...items.values()];
  for (const item of scored) if (item.dated) item.score = 2 * item.score + 1;
  return scored.sort((a, b) => b.score - a.score || b.id - a.id).map(({ id }) => id);
}

async function firstEligible(
  query: Query,
  filter: ItemFilter,
  source: ItemSource,
  itemIds: number[],
  limit: number,
): Promise<string[]> {
  if (!itemIds.length) return [];
  const hits = await run<{ id: string }>(
    query,
    sql`SELECT best.id FROM unnest(${`{${itemIds.join()}}`}::bigint[]) WITH ORDINALITY best (id, place)
      WHERE EXISTS ${eligibleItem(filter, source, sql`best.id`)} ORDER BY place LIMIT ${limit}`,
  );
  return hits.map(byId);
}
