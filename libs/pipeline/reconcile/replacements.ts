import { announcesChange, mayReplace, type Reading } from '#libs/language/claims/index.js';
import { foldForModel } from '#libs/language/text/index.js';
import { type Embedded, findRelated, readingOf } from '#libs/memory/index.js';
import { type Database, type OwnerKey, ownerKey, TEAM, type Transaction } from '#libs/platform/database/index.js';
import { dot, type Tagger } from '#libs/platform/models/index.js';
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
  if (!earlier.length) return new Map();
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

interface Said {
  reading: Reading;
  project: string | null;
  proposed: boolean;
}

/**
 * No model runs under an owner's lock, so this is done ahead of it: each sentence that announces a change is weighed
 * against the sentences before it, the memories of its project and, if it will be proposed, the team's rules.
 */
export async function weighReplacements(said: Said[], { database, key, embedded, tagger }: Weighing): Promise<Weighed> {
  const weighed: Weighed = new Map();
  // An event replaces nothing by inference.
  const changes = said.filter(({ reading }) => !reading.event && announcesChange(reading));
  if (!tagger || !embedded || !changes.length) return weighed;

  const vectorOf = ({ content }: Reading) => embedded.vectors.get(content)!;
  const nearby = new Map<Said, Nearby[]>();
  for (const change of changes) {
    const before = said.slice(0, said.indexOf(change));
    const vector = vectorOf(change.reading);
    nearby.set(
      change,
      before.map(({ reading }) => ({ reading, similarity: dot(vectorOf(reading), vector) })),
    );
  }
  const addStored = async (tx: Transaction, owner: OwnerKey, sentences: Said[]) => {
    for (const change of sentences) {
      const related = await findRelated({ tx, key: owner }, change.reading, change.project, embedded);
      const standing = related.filter(isReplaceable);
      nearby
        .get(change)!
        .push(...standing.map(({ memory, similarity }) => ({ reading: readingOf(memory), similarity })));
    }
  };
  const [user, team] = [ownerKey(key), { tenantId: key.tenantId, ownerId: TEAM }];
  const proposals = changes.filter(({ proposed }) => proposed);
  await database.transaction(user, async (tx) => {
    await addStored(tx, user, changes);
    if (proposals.length) await database.within(tx, team, () => addStored(tx, team, proposals));
  });

  for (const [{ reading }, memories] of nearby) weighed.set(reading.content, await weigh(reading, memories, tagger));
  return weighed;
}
