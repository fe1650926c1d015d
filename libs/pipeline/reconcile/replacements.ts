import { announcesChange, mayReplace, type Reading } from '#libs/language/claims/index.js';
import { foldForModel } from '#libs/language/text/index.js';
import { type Embedded, findRelated, readingOf } from '#libs/memory/index.js';
import { type Database, type OwnerKey, TEAM } from '#libs/platform/database/index.js';
import type { Tagger } from '#libs/platform/models/index.js';
import { isReplaceable } from './match.js';

/** By a later sentence and then an earlier one: the tagger's log odds that the first replaces the second. */
export type Weighed = Map<string, Map<string, number>>;

export interface Nearby {
  reading: Reading;
  similarity: number | null;
}

/** Each costs a pass of the model. */
const MOST_WEIGHED = 5;
const LONGEST_SENTENCE = 240;

export const pairText = (earlier: string, later: string) =>
  `${earlier.slice(0, LONGEST_SENTENCE)} | ${later.slice(0, LONGEST_SENTENCE)}`;

/** Weighs a sentence against the nearest of the memories that it may replace, and rules out the rest. */
export async function weigh(later: Reading, nearby: Nearby[], tagger: Tagger): Promise<Map<string, number>> {
  const nearest = nearby
    .filter(({ reading }) => mayReplace(later, reading))
    .sort((a, b) => (b.similarity ?? 0) - (a.similarity ?? 0));
  const earlier = [...new Set(nearest.map(({ reading }) => reading.content))];
  const tagged = await tagger(
    'replacements',
    earlier.slice(0, MOST_WEIGHED).map((content) => foldForModel(pairText(content, later.content))),
  );
  const logOdds = tagged.map(
    (tokens) => tokens.reduce((sum, { chances }) => sum + Math.log(chances[1]! / chances[0]!), 0) / tokens.length,
  );
  return new Map(earlier.map((content, index) => [content, logOdds[index] ?? -Infinity]));
}

export interface Weighing {
  database: Database;
  key: OwnerKey;
  embedded: Embedded | null;
  tagger: Tagger | undefined;
}

/**
 * No model runs under an owner's lock, so this is done ahead of it: each sentence that announces a change is weighed
 * against the memories of its project, the team's rules, and the sentences before it.
 */
export async function weighReplacements(
  said: { reading: Reading; project: string | null; forTeam: boolean }[],
  { database, key, embedded, tagger }: Weighing,
): Promise<Weighed> {
  const weighed: Weighed = new Map();
  if (!tagger || !embedded) return weighed;
  for (const [place, { reading, project, forTeam }] of said.entries()) {
    if (!announcesChange(reading)) continue;
    const nearby: Nearby[] = said
      .slice(0, place)
      .map((before) => ({ reading: before.reading, similarity: similarityOf(before.reading, reading, embedded) }));
    for (const ownerId of new Set([key.ownerId, ...(forTeam ? [TEAM] : [])])) {
      const owner = { tenantId: key.tenantId, ownerId };
      const related = await database.transaction(owner, (tx) =>
        findRelated({ tx, key: owner }, reading, project, embedded),
      );
      const standing = related.filter(isReplaceable);
      nearby.push(...standing.map(({ memory, similarity }) => ({ reading: readingOf(memory), similarity })));
    }
    weighed.set(reading.content, await weigh(reading, nearby, tagger));
  }
  return weighed;
}

function similarityOf(a: Reading, b: Reading, { vectors }: Embedded): number {
  const other = vectors.get(b.content)!;
  return vectors.get(a.content)!.reduce((sum, value, at) => sum + value * other[at]!, 0);
}
