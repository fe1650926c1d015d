import { slice, type Wording } from '#libs/language/clauses/index.js';
import { tag } from '#libs/language/grammar/index.js';
import { chanceOf, type Odds } from './odds.js';

/** The tagger's odds at each place in a text, where it has read that place. */
export type Marks = (Odds | undefined)[];

/** In log odds: what the words must gain for an edge to be drawn between them. One word seldom gains this much. */
const EDGE_COST = 4;

/** The mean over the letters of some words, or nothing if the tagger has not read them. */
export function oddsOver({ folded, offsets }: Wording, marks: Marks): Odds | undefined {
  const found = offsets.flatMap((place, index) => (/[\p{L}\p{N}]/u.test(folded[index]!) ? (marks[place] ?? []) : []));
  const mean = (kind: keyof Odds) => found.reduce((sum, odds) => sum + odds[kind], 0) / found.length;
  return found.length > 0 ? { lasting: mean('lasting'), event: mean('event') } : undefined;
}

/** Parts a clause where the tagger sees something worth keeping start or end. */
export function partAtEdges(clause: Wording, marks: Marks): Wording[] {
  if (!oddsOver(clause, marks)) return [clause];
  const words = tag(clause.folded).filter(({ text }) => /^(?!n't)[\p{L}\p{N}]/u.test(text));
  const chances = words.map(({ index, text }) => {
    const odds = oddsOver(slice(clause, index, index + text.length), marks);
    return odds ? chanceOf(odds) : 0.5;
  });
  const starts = [0, ...edgesIn(chances).map((word) => words[word]!.index)];
  return starts.map((start, index) => slice(clause, start, starts[index + 1]));
}

interface Path {
  score: number;
  edges: number[];
}

/** The places in a row of chances where a kept run starts or ends, for the runs that fit the row best. */
export function edgesIn(chances: number[]): number[] {
  let out: Path = { score: 0, edges: [] };
  let kept = out;
  for (const [place, chance] of chances.entries()) {
    const extend = (same: Path, other: Path, fit: number): Path =>
      other.score - EDGE_COST > same.score
        ? { score: other.score - EDGE_COST + fit, edges: [...other.edges, place] }
        : { score: same.score + fit, edges: same.edges };
    [out, kept] = [extend(out, kept, Math.log(1 - chance)), extend(kept, out, Math.log(chance))];
  }
  return (kept.score > out.score ? kept : out).edges;
}
