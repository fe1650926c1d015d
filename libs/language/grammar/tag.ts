import { tagChinese } from './chinese.js';
import { tagEnglish } from './english.js';
import type { Span, Token } from './token.js';

const LETTER = String.raw`[[\p{L}\p{N}\p{M}_]--\p{Script=Han}]`;
/** Paths, URLs, versions, clock times and names such as C++ or gen-report stay whole. */
const WORD = String.raw`(?:(?<!${LETTER})[~.\/@#]{1,3})?${LETTER}+(?:(?:[\-.\/@'’&=]|:\/\/|:(?=\d)|(?<=\d)[,：](?=\d\d))${LETTER}+)*(?:\+\+|#)?`;
const PIECE = new RegExp(String.raw`(\p{Script=Han}+)|${WORD}|\S`, 'gv');

/** Splits English, Chinese or mixed text into words and punctuation, each with its part of speech. */
export function tag(text: string): Token[] {
  const runs: Token[][] = [];
  let english: Span[] = [];
  const endEnglish = () => {
    if (english.length > 0) runs.push(tagEnglish(english));
    english = [];
  };
  for (const { 0: piece, 1: han, index } of text.matchAll(PIECE)) {
    if (han) {
      endEnglish();
      runs.push(tagChinese({ text: piece, index }));
    } else english.push({ text: piece, index });
  }
  endEnglish();
  return runs.flat();
}
