import type { Clause } from './clauses.js';
import { featuresOf, type Moment } from './features.js';
import { fromScores, type Odds } from './odds.js';
import packed from './weights.json' with { type: 'json' };

/** A pair for each feature: "lasting", then "event". */
const WEIGHTS = packed.weights.split(' ').map(Number);
const SLOTS = new Map(packed.features.split('\n').map((feature, slot) => [feature, slot]));

/** Logistic regression on a clause's words and grammar. It needs no model. */
function oddsByWords(clause: Clause, moment: Moment): Odds {
  const slots = featuresOf(clause, moment).flatMap((feature) => SLOTS.get(feature) ?? []);
  const score = (side: number) => slots.reduce((sum, slot) => sum + WEIGHTS[2 * slot + side]!, 0);
  return fromScores(score(0), score(1));
}

/** The odds of each of a turn's clauses that is not ruled out. */
export type WordScorer = (clauses: Clause[], moment: Moment) => Map<Clause, Odds>;

/** A second reading that parts a turn and rules on it as the first did has the same odds, so it is not scored again. */
export function wordScorer(): WordScorer {
  const scored = new Map<string, Odds[]>();
  return (clauses, moment) => {
    const open = clauses.filter(({ ruledOut }) => !ruledOut);
    const parts = clauses.map(({ said, ruledOut }) => [said.offsets[0], said.text, ruledOut]);
    const reading = JSON.stringify([moment.at, moment.timezone, parts]);
    const odds = scored.get(reading) ?? open.map((clause) => oddsByWords(clause, moment));
    scored.set(reading, odds);
    return new Map(open.map((clause, index) => [clause, odds[index]!]));
  };
}
