import { sentences } from '#libs/language/text/index.js';
import { searchTerms } from '#libs/language/text/terms.js';
import { INDEXED_CHARACTERS } from '#libs/memory/index.js';
import { tokensIn } from './tokens.js';

export const GAP = ' … ';
/** Speech without punctuation is one endless sentence, so it is split by length too. */
const PIECE = /[^]{1,240}(?:\s|$)|[^]{1,80}/gu;
/** The sentence after a match often holds the answer to it. */
const FROM_SENTENCE_BEFORE = 0.5;
const FROM_SENTENCE_AFTER = 0.25;

export type TermWeights = ReadonlyMap<string, { weight: number }>;

/** The text if it fits, otherwise the sentences that best match the query, in their own order. */
export function shorten(text: string, wanted: TermWeights, mostTokens: number): string {
  if (text.length <= mostTokens * 8 && tokensIn(text) <= mostTokens) return text;
  const pieces = sentences(text.slice(0, INDEXED_CHARACTERS))
    .flatMap((sentence) => sentence.match(PIECE) ?? [])
    .filter((piece) => piece.trim());
  const matches = pieces.map((piece) => weightIn(piece, wanted));
  const byRelevance = pieces
    .map((piece, place) => {
      const near = FROM_SENTENCE_BEFORE * (matches[place - 1] ?? 0) + FROM_SENTENCE_AFTER * (matches[place + 1] ?? 0);
      return { piece, place, score: matches[place]! + near };
    })
    .sort((a, b) => b.score - a.score || a.place - b.place);

  const chosen: typeof byRelevance = [];
  let left = mostTokens;
  for (const each of byRelevance) {
    left -= tokensIn(each.piece) + 1;
    if (left < 0) break;
    chosen.push(each);
  }
  if (!chosen.length) return cutToTokens(byRelevance[0]?.piece ?? '', mostTokens - 1) + GAP;

  chosen.sort((a, b) => a.place - b.place);
  const joined = chosen.map(({ piece, place }, index) =>
    place === (chosen[index - 1]?.place ?? -1) + 1 ? piece : GAP + piece,
  );
  return joined.join('') + (chosen.at(-1)!.place < pieces.length - 1 ? GAP : '');
}

function weightIn(piece: string, wanted: TermWeights): number {
  if (!wanted.size) return 0;
  const held = new Set(searchTerms(piece).map(({ term }) => term));
  return [...held].reduce((sum, term) => sum + (wanted.get(term)?.weight ?? 0), 0);
}

function cutToTokens(text: string, mostTokens: number): string {
  let cut = text;
  while (tokensIn(cut) > mostTokens) cut = cut.slice(0, cut.length * 0.9).replace(/\p{Surrogate}$/u, '');
  return cut;
}
