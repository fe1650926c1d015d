// Fits the weights that judge by words whether a remark replaces a memory. Build first.
import { writeFileSync } from 'node:fs';
import { mayReplace, relate } from '#libs/language/claims/index.js';
import { featuresOf } from '#libs/language/claims/succession/features.js';
import { labelledPairs, readingOfText } from './labelled.mjs';

const STEPS = 1500;
const RATE = 1;
const DECAY = 0.001;
/** Remarks on another matter are few here, and common in life. */
const IMPORTANCE = { update: 1, 'near miss': 1, unrelated: 3 };

// Only the pairs that grammar leaves open ever reach these weights.
const examples = labelledPairs()
  .filter(({ heldOut }) => !heldOut)
  .map((pair) => ({ ...pair, earlier: readingOfText(pair.earlier), later: readingOfText(pair.later) }))
  .filter(
    ({ earlier, later }) =>
      relate(later, earlier, { duplicateAbove: 1, similarity: null }) === 'unrelated' && mayReplace(later, earlier),
  )
  .map(({ kind, replaces, earlier, later }) => ({ kind, replaces, features: featuresOf(later, earlier) }));

const names = Object.keys(examples[0].features);
const rows = examples.map(({ features }) => Object.values(features));
const weights = names.map(() => 0);
for (let step = 0; step < STEPS; step++) {
  const slope = weights.map((weight) => DECAY * weight);
  for (const [index, { kind, replaces }] of examples.entries()) {
    const score = rows[index].reduce((sum, value, at) => sum + value * weights[at], 0);
    const error = (IMPORTANCE[kind] * (1 / (1 + Math.exp(-score)) - Number(replaces))) / examples.length;
    rows[index].forEach((value, at) => (slope[at] += error * value));
  }
  slope.forEach((value, at) => (weights[at] -= RATE * value));
}

const named = Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(2))]));
const target = new URL('../../libs/language/claims/succession/weights.json', import.meta.url);
writeFileSync(target, `${JSON.stringify(named, null, 2)}\n`);
console.log(`Trained on ${examples.length} pairs.`);
