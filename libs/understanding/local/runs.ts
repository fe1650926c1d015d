// Finds the likeliest runs of words, as a whole, so that one word's doubt does not cut a clause to pieces.
import { mean, sum } from './scores.js';

export interface Step {
  /** That the word is in a run. */
  chance: number;
  /** That it is the first of its run, if it is in one. */
  begins: number;
  /** Punctuation or a pause stands before it, so a run may start or end there for nothing. */
  afterPause: boolean;
  letters: number;
}

/** In log odds: what it costs to start or end a run in the middle of a clause. */
const CUT_COST = 2;
const SUREST = 0.99;

export type Run = [first: number, last: number];
/** A path's runs are a chain, the last first, so that a step shares them and copies nothing. */
type Chain = { run: Run; before: Chain } | null;
type Path = { score: number; runs: Chain };

const logOdds = (chance: number) => {
  const bounded = Math.min(Math.max(chance, 1 - SUREST), SUREST);
  return Math.log(bounded / (1 - bounded));
};
const better = (a: Path, b: Path) => (a.score >= b.score ? a : b);

/** The Viterbi path through the two states, in a run and out of one. */
function likeliestRuns(steps: Step[], leastChance: number): Run[] {
  let outside: Path = { score: 0, runs: null };
  let inside: Path = { score: -Infinity, runs: null };
  for (const [at, { chance, begins, afterPause }] of steps.entries()) {
    const cut = afterPause || at === 0 ? 0 : CUT_COST;
    const gain = chance > 0 ? logOdds(chance) - logOdds(leastChance) : -Infinity;
    const ended = better(outside, { ...inside, score: inside.score - cut });
    const started: Path = {
      score: ended.score - cut + Math.min(0, logOdds(begins)) / 2,
      runs: { run: [at, at], before: ended.runs },
    };
    const continued: Path = {
      score: inside.score - Math.max(0, logOdds(begins)),
      runs: inside.runs && { run: [inside.runs.run[0], at], before: inside.runs.before },
    };
    inside = better(continued, started);
    inside = { ...inside, score: inside.score + gain };
    outside = ended;
  }
  const runs: Run[] = [];
  for (let link = better(outside, inside).runs; link; link = link.before) runs.unshift(link.run);
  return runs;
}

/** The runs at each chance in turn, except those that share a word with one found before. In order. */
export function runsAt(steps: Step[], leastChances: number[]): Run[] {
  const runs: Run[] = [];
  for (const leastChance of leastChances) {
    const isNew = ([first, last]: Run) => runs.every((other) => last < other[0] || first > other[1]);
    runs.push(...likeliestRuns(steps, leastChance).filter(isNew));
  }
  return runs.sort((a, b) => a[0] - b[0]);
}

/** Words that are left out of a clause must be surely no part of the run, and more than a few letters. A Chinese character counts as three. */
const LEFT_OUT = { mostChance: 0.1, leastLetters: 16 };

/** Lengthens each run to the edges of its clauses, unless another run is in the way. */
export function toClauseEdges(runs: Run[], steps: Step[]): Run[] {
  const mayBelong = (rest: Step[]) => mean(rest.map(({ chance }) => chance)) > LEFT_OUT.mostChance;
  return runs.map(([first, last], index) => {
    const opening = steps.findLastIndex(({ afterPause }, at) => at <= first && afterPause);
    const pause = steps.findIndex(({ afterPause }, at) => at > last && afterPause);
    const edge = (pause < 0 ? steps.length : pause) - 1;
    const rest = steps.slice(last + 1, edge + 1);
    const opens = opening > (runs[index - 1]?.[1] ?? -1) && mayBelong(steps.slice(opening, first));
    const closes =
      edge < (runs[index + 1]?.[0] ?? Infinity) &&
      (sum(rest.map(({ letters }) => letters)) < LEFT_OUT.leastLetters || mayBelong(rest));
    // Where nothing marks the end, as in dictation, a word too many does less harm than a value cut short.
    const reach = Math.min(edge, (runs[index + 1]?.[0] ?? Infinity) - 1);
    let end = last;
    while (end < reach && mayBelong([steps[end + 1]!])) end++;
    return [opens ? opening : first, closes ? edge : end];
  });
}
