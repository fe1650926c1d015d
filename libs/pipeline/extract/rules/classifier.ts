import type { Clause } from './clauses.js';
import { featuresOf, type Moment } from './features.js';
import { fromScores, type Odds } from './odds.js';
import packed from './weights.json' with { type: 'json' };

/** A pair for each feature: "lasting", then "event". */
const WEIGHTS = packed.weights.split(' ').map(Number);
const SLOTS = new Map(packed.features.split('\n').map((feature, slot) => [feature, slot]));

/** Logistic regression on a clause's words and grammar. It needs no model. */
export function oddsByWords(clause: Clause, moment: Moment): Odds {
  const slots = featuresOf(clause, moment).flatMap((feature) => SLOTS.get(feature) ?? []);
  const score = (side: number) => slots.reduce((sum, slot) => sum + WEIGHTS[2 * slot + side]!, 0);
  return fromScores(score(0), score(1));
}
