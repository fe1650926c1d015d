// Fits the classifier that judges a clause by its words to training/turns, and writes its weights. Build first.
import { writeFileSync } from 'node:fs';
import { readClauses } from '#libs/pipeline/extract/rules/clauses.js';
import { featuresOf } from '#libs/pipeline/extract/rules/features.js';
import { fromScores } from '#libs/pipeline/extract/rules/odds.js';
import { lehmer, shuffled } from './random.mjs';
import { MOMENT, overlap, trainingTurns } from './turns.mjs';

const EPOCHS = 24;
const RATE = 0.02;
/** The share of features hidden at each step, so that no single word carries a decision. */
const DROPOUT = 0.4;
const FEWEST_USES = 2;
const SMALLEST_WEIGHT = 0.02;
const KINDS = ['lasting', 'event'];

/** A cue stands for many words, so it learns faster than any one of them. */
const paceOf = (feature) => (/^(?:cue|language):/.test(feature) ? 2 : /^(?:word|link):/.test(feature) ? 0.8 : 0.3);

/** The clauses that the rules leave open, each labelled by the mark that covers most of it. */
function clausesOf({ text, marks }) {
  return readClauses(text)
    .clauses.filter(({ ruledOut }) => !ruledOut)
    .map((clause) => {
      const span = { start: clause.bare.offsets[0], end: clause.bare.offsets.at(-1) + 1 };
      const mark = marks.find((marked) => 2 * overlap(marked, span) >= span.end - span.start);
      return { features: featuresOf(clause, MOMENT), kind: mark?.kind };
    });
}

const clauses = trainingTurns().flatMap(clausesOf);
const uses = new Map();
for (const name of clauses.flatMap(({ features }) => features)) uses.set(name, (uses.get(name) ?? 0) + 1);
const cells = new Map(
  [...uses].filter(([, count]) => count >= FEWEST_USES).map(([name]) => [name, { pace: paceOf(name), pair: [0, 0] }]),
);
const examples = clauses.map(({ features, kind }) => ({
  kind,
  own: features.flatMap((name) => cells.get(name) ?? []),
}));

const random = lehmer(1);
let left = EPOCHS * examples.length;
for (let epoch = 0; epoch < EPOCHS; epoch++) {
  for (const { kind, own } of shuffled(examples, random)) {
    const rate = (RATE * left--) / (EPOCHS * examples.length) / (1 - DROPOUT);
    const seen = own.filter(() => random() >= DROPOUT);
    const score = (side) => seen.reduce((sum, { pair }) => sum + pair[side], 0) / (1 - DROPOUT);
    const odds = fromScores(score(0), score(1));
    for (const [side, name] of KINDS.entries()) {
      for (const { pair, pace } of seen) pair[side] -= rate * pace * (odds[name] - Number(kind === name));
    }
  }
}

const kept = [...cells].filter(([, { pair }]) => pair.some((weight) => Math.abs(weight) >= SMALLEST_WEIGHT));
const packed = {
  features: kept.map(([name]) => name).join('\n'),
  weights: kept.flatMap(([, { pair }]) => pair.map((weight) => Number(weight.toFixed(2)))).join(' '),
};
writeFileSync('libs/pipeline/extract/rules/weights.json', `${JSON.stringify(packed, null, 2)}\n`);
console.log(`Trained on ${examples.length} clauses, and kept ${kept.length} features.`);
