import { join, slice } from '#libs/language/clauses/index.js';
import { foldForModel } from '#libs/language/text/index.js';
import type { Tagger } from '#libs/platform/models/index.js';
import type { Clause } from './clauses.js';
import type { Marks } from './marks.js';

/** In the order of the tagger's outputs. */
export const TAGS = ['neither', 'lasting', 'event'] as const;

/** Sentences are read together up to about the length of the turns that it was trained on. */
const TOGETHER = 280;
const LONGEST = 500;

/** Marks the stretches of a turn that hold a `wanted` clause. The tagger reads them as repaired, without fillers. */
export async function markClauses(
  clauses: Clause[],
  wanted: (clause: Clause) => boolean,
  tagger: Tagger,
): Promise<Marks> {
  const stretches = stretchesOf(clauses)
    .filter((stretch) => stretch.some(wanted))
    .map((stretch) => slice(join(stretch.map(({ said }) => said)), 0, LONGEST));
  const marks: Marks = [];
  if (stretches.length === 0) return marks;
  const tagged = await tagger(
    'statements',
    stretches.map(({ text }) => foldForModel(text)),
  );
  for (const [index, { offsets }] of stretches.entries()) {
    let place = 0;
    for (const { end, chances } of tagged[index]!) {
      const [, lasting = 0, event = 0] = chances;
      while (place < end) marks[offsets[place++]!] = { lasting, event };
    }
  }
  return marks;
}

/** Runs of sentences, which end at a line's end or at pasted text. */
function stretchesOf(clauses: Clause[]): Clause[][] {
  const stretches: Clause[][] = [];
  for (const sentence of new Set(clauses.map((clause) => clause.sentence))) {
    const last = stretches.at(-1);
    const before = last?.at(-1)!.said;
    const adjoins =
      before && !before.text.includes('\n') && before.offsets.at(-1)! + 1 === sentence[0]!.said.offsets[0];
    if (adjoins && lengthOf([...last!, ...sentence]) <= TOGETHER) last!.push(...sentence);
    else stretches.push([...sentence]);
  }
  return stretches;
}

const lengthOf = (clauses: Clause[]) => clauses.reduce((sum, { said }) => sum + said.text.length, 0);
