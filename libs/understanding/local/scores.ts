import type { TokenScores } from '#libs/platform/models/index.js';
import { HEAD_WIDTHS, type Head } from './heads.js';

const OFFSETS = {} as Record<Head, number>;
let rowWidth = 0;
for (const [head, width] of Object.entries(HEAD_WIDTHS)) {
  OFFSETS[head as Head] = rowWidth;
  rowWidth += width;
}

export function scoresAt({ scores }: TokenScores, token: number, head: Head): number[] {
  const start = token * rowWidth + OFFSETS[head];
  return Array.from(scores.subarray(start, start + HEAD_WIDTHS[head]));
}

/** The chance that a head with one score gives to "yes". */
export const flagAt = (read: TokenScores, token: number, head: Head) =>
  1 / (1 + Math.exp(-scoresAt(read, token, head)[0]!));

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = sum(odds);
  return odds.map((each) => each / total);
}

export const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const meanRow = (rows: number[][]) => rows[0]!.map((_, column) => mean(rows.map((row) => row[column]!)));
export const indexOfHighest = (values: number[]) => values.indexOf(Math.max(...values));

export function named<Name extends string>(names: readonly Name[], values: number[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, index) => [name, values[index]])) as Record<Name, number>;
}

/** The places of the tokens that cover some of a part's text. */
export function tokensOfPart({ tokens }: TokenScores, part: number): number[] {
  return tokens.flatMap((token, index) => (token.part === part && token.start < token.end ? index : []));
}
