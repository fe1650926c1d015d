// Finds the earlier words that say who or what a span is about.
import type { Passage, TokenScores } from '#libs/platform/models/index.js';
import { clauseAround, tidied } from './clauses.js';
import { mean, meanRow, scoresAt, softmax, sum } from './scores.js';
import { insideWords } from './words.js';

const LONGEST_LEAD_TOKENS = 20;
/** Under this share of the chance that there is a lead, the model is guessing between names, and their whole clause is taken. */
const SURE_OF_LEAD = 0.3;
const LONGEST_CLAUSE = 48;

/** The stretch of one passage, ending before the token `before`, that the span points at. */
export function leadOf(
  span: number[],
  before: number,
  noLead: number,
  passages: Passage[],
  read: TokenScores,
): string | null {
  const pointedAt = (end: 'Start' | 'End') => {
    const query = meanRow(span.map((at) => scoresAt(read, at, `lead${end}Query`)));
    const scoreOf = (at: number) =>
      sum(scoresAt(read, at, `lead${end}Key`).map((value, index) => value * query[index]!));
    return softmax(Array.from({ length: before }, (_, at) => scoreOf(at)));
  };
  const [starts, ends] = [pointedAt('Start'), pointedAt('End')];
  if (mean([starts[0]!, ends[0]!]) >= noLead || before < 2) return null;

  let best = { chance: 0, first: 0, last: 0 };
  for (let first = 1; first < before; first++) {
    const reach = Math.min(before, first + LONGEST_LEAD_TOKENS);
    for (let last = first; last < reach && read.tokens[last]!.part === read.tokens[first]!.part; last++) {
      if (starts[first]! * ends[last]! > best.chance) best = { chance: starts[first]! * ends[last]!, first, last };
    }
  }
  const { text } = passages[read.tokens[best.first]!.part]!;
  let [start, end] = [read.tokens[best.first]!.start, read.tokens[best.last]!.end];
  const inside = insideWords(text);
  while (inside.has(start)) start--;
  while (inside.has(end)) end++;
  const clause = clauseAround(text, start, end);
  const isGuess = best.chance < SURE_OF_LEAD * (1 - starts[0]!) * (1 - ends[0]!);
  const holdsSpan = read.tokens[best.first]!.part === passages.length - 1 && clause.end > read.tokens[span[0]!]!.start;
  if (isGuess && !holdsSpan && clause.end - clause.start <= LONGEST_CLAUSE) ({ start, end } = clause);
  return tidied(text.slice(start, end).split('\n')[0]!) || null;
}
