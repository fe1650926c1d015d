import { tag } from './tag.js';
import type { Token } from './token.js';

/** A longer text is a note, and only its opening is read. */
const LONGEST_READ = 400;
/** A date that was added in brackets is no part of what was said. */
const ADDED_DATE = /\s?[(（]\d{4}-\d\d-\d\d[^()（）]*[)）]/g;

const isNominal = ({ pos, unknown }: Token) =>
  ['NOUN', 'PROPN', 'ADJ', 'NUM', 'X'].includes(pos) || (unknown && pos !== 'PUNCT');

/** A name, a figure or a word that no dictionary has. A capital that only opens the sentence makes no name. */
function isSpecific({ text, pos, unknown, index }: Token): boolean {
  if (/\p{Script=Han}/u.test(text)) return pos === 'PROPN' || unknown;
  return unknown || /\d/.test(text) || (index > 0 && /^\p{Lu}./u.test(text));
}

/** The runs of nouns with their adjectives and numbers. */
function nounPhrases(text: string): Token[][] {
  const phrases: Token[][] = [[]];
  for (const token of tag(text)) {
    if (isNominal(token) && /[\p{L}\p{N}]/u.test(token.text)) phrases.at(-1)!.push(token);
    else phrases.push([]);
  }
  return phrases.filter((phrase) => phrase.length);
}

/** The part of a phrase from its first specific word to its last. A figure keeps the word after it, which is its unit. */
function specificPart(phrase: Token[]): Token[] {
  const [first, last] = [phrase.findIndex(isSpecific), phrase.findLastIndex(isSpecific)];
  if (first < 0) return [];
  return phrase.slice(first, last + (/^[\d.,]+$/.test(phrase[last]!.text) ? 2 : 1));
}

/** What describes a noun tells more than the noun: "short" in "short answers". */
function describingPart(phrase: Token[]): Token[] {
  const noun = phrase.findIndex(({ pos }) => pos !== 'ADJ');
  return noun > 0 ? phrase.slice(0, noun) : phrase;
}

export interface Values {
  /** As they are spelled in the sentence. */
  phrases: string[];
  /** They are names or figures, and not everyday words. */
  specific: boolean;
  /** All of its noun phrases. */
  nouns: string[];
}

/** The words that give a sentence away: its names and figures or, if it has none, its noun phrases. */
export function valuesIn(sentence: string): Values {
  const text = sentence.slice(0, LONGEST_READ).toWellFormed().replace(ADDED_DATE, '');
  const phrases = nounPhrases(text);
  const parts = phrases.map(specificPart).filter((part) => part.length);
  // Beside a name or a figure, a word that is only missing from the dictionary, such as "timeout", is the topic.
  const named = parts.filter((part) => part.some(({ text: word }) => /[\d\p{Lu}\p{Script=Han}]/u.test(word)));
  const specific = named.length ? named : parts;
  const spelled = (words: Token[]) => text.slice(words[0]!.index, words.at(-1)!.index + words.at(-1)!.text.length);
  return {
    phrases: [...new Set((specific.length ? specific : phrases.map(describingPart)).map(spelled))],
    specific: specific.length > 0,
    nouns: phrases.map(spelled),
  };
}
