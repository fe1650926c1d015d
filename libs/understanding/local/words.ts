// Groups a passage's tokens into words, which a span or a lead takes whole.
import { jieba } from '#libs/language/text/index.js';
import type { TokenScores } from '#libs/platform/models/index.js';
import { meanRow, scoresAt, softmax, tokensOfPart } from './scores.js';

export interface Word {
  tokens: number[];
  start: number;
  end: number;
  /** The chance of each kind. */
  kinds: number[];
}

const CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\d_]`;
/** Names such as "eu-west-1", "it's" and "18,000" are one word. */
const SPELLED_WORD = new RegExp(String.raw`${CHARACTER}+(?:(?:['’.:/@-]|(?<=\d),(?=\d))${CHARACTER}+)*`, 'gu');
const CHINESE = /\p{Script=Han}+/gu;

/** The offsets that fall inside a word. */
export function insideWords(text: string): Set<number> {
  const inside = new Set<number>();
  const add = (start: number, length: number) => {
    for (let at = start + 1; at < start + length; at++) inside.add(at);
    return start + length;
  };
  for (const { 0: word, index } of text.matchAll(SPELLED_WORD)) add(index, word.length);
  for (const { 0: run, index } of text.matchAll(CHINESE)) {
    jieba()
      .cut(run, false)
      .reduce((start, word) => add(start, word.length), index);
  }
  return inside;
}

export function wordsIn(text: string, read: TokenScores, part: number): Word[] {
  const inside = insideWords(text);
  const words: number[][] = [];
  for (const index of tokensOfPart(read, part)) {
    if (!words.length || !inside.has(read.tokens[index]!.start)) words.push([]);
    words.at(-1)!.push(index);
  }
  return words.map((tokens) => ({
    tokens,
    start: read.tokens[tokens[0]!]!.start,
    end: read.tokens[tokens.at(-1)!]!.end,
    kinds: meanRow(tokens.map((at) => softmax(scoresAt(read, at, 'kind')))),
  }));
}
