// Finds the likeliest runs of words, as a whole, so that one word's doubt does not cut a clause to pieces.

export interface Step {
  /** That the word is in a run. */
  chance: number;
  /** That it is the first of its run, if it is in one. */
  begins: number;
  /** Punctuation or a pause stands before it, so a run may start or end there for nothing. */
  afterPause: boolean;
}

/** A clause is taken from this chance up. The gate then decides what becomes of it. */
const LEAST_CHANCE = 0.27;
/** In log odds: what it costs to start or end a run in the middle of a clause. */
const CUT_COST = 2;
const SUREST = 0.99;

type Path = { score: number; runs: [first: number, last: number][] };

const logOdds = (chance: number) => {
  const bounded = Math.min(Math.max(chance, 1 - SUREST), SUREST);
  return Math.log(bounded / (1 - bounded));
};
const better = (a: Path, b: Path) => (a.score >= b.score ? a : b);

/** The Viterbi path through the two states, in a run and out of one. */
export function likeliestRuns(steps: Step[]): Path['runs'] {
  let outside: Path = { score: 0, runs: [] };
  let inside: Path = { score: -Infinity, runs: [] };
  for (const [at, { chance, begins, afterPause }] of steps.entries()) {
    const cut = afterPause || at === 0 ? 0 : CUT_COST;
    const gain = chance > 0 ? logOdds(chance) - logOdds(LEAST_CHANCE) : -Infinity;
    const ended = better(outside, { ...inside, score: inside.score - cut });
    const started: Path = {
      score: ended.score - cut + Math.min(0, logOdds(begins)) / 2,
      runs: [...ended.runs, [at, at]],
    };
    const continued: Path = {
      score: inside.score - Math.max(0, logOdds(begins)),
      runs: [...inside.runs.slice(0, -1), [inside.runs.at(-1)?.[0] ?? at, at]],
    };
    inside = better(continued, started);
    inside = { ...inside, score: inside.score + gain };
    outside = ended;
  }
  return better(outside, inside).runs;
}
