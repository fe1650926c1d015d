import { mentionPattern } from '#libs/language/text/index.js';
import { type Fact, keysIn } from './fact.js';
import { joined } from './finder.js';
import { readSentence, sentencesIn, type Stretch } from './sentence.js';
import { isSameWord } from './words.js';

export const overlap = (a: Stretch, b: Stretch) => a.start < b.end && b.start < a.end;

export function placesOf(text: string, quotes: string[]): Stretch[] {
  return quotes.flatMap((quote) =>
    [...text.matchAll(mentionPattern([quote]))].map(({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
    })),
  );
}

/** A memory that stays, with the words of this turn that it came from. */
export interface Neighbour {
  content: string;
  quote: string;
}

/** The clauses of a turn that hold the quotes, less the words that its other memories came from. */
export function sourceWords(text: string, quotes: string[], neighbours: Neighbour[], facts: Fact[]): Stretch[] {
  const quoted = placesOf(text, quotes);
  const values = facts.flatMap(({ words }) => words.flatMap(({ key, part }) => (part === 'value' ? key : [])));
  const holdsValue = (keys: string[], except: string[]) =>
    keys.some((key) => values.some((value) => isSameWord(value, key)) && !except.includes(key));
  const kept = neighbours.map(({ content, quote }) => ({ keys: keysIn(content), quote }));
  // A quote may be wider than its memory, and then only the clauses that the memory has words of are its own.
  const narrow = kept.filter(({ keys, quote }) => !holdsValue(keysIn(quote), keys) && !quotes.includes(quote));
  const wide = kept.filter((each) => !narrow.includes(each));
  const spared = placesOf(
    text,
    narrow.map(({ quote }) => quote),
  ).filter((place) => !quoted.some(({ start, end }) => place.start <= start && place.end >= end));
  const isNeighbours = (clause: string) => {
    const keys = keysIn(clause);
    const isOwn = (key: string) => !facts.some(({ words }) => words.some((word) => word.key === key));
    return wide.some((each) => keys.some((key) => each.keys.includes(key) && isOwn(key)) && !holdsValue(keys, []));
  };

  const going = sentencesIn(text)
    .filter((stretch) => quoted.some((place) => overlap(place, stretch)))
    .flatMap((stretch) => {
      const { clauses } = readSentence(text, stretch);
      const own = clauses.filter((each) => quoted.some((place) => overlap(place, each)) && !isNeighbours(each.text));
      return own.length === clauses.length ? [stretch] : own;
    });
  const left = spared.reduce((stretches, place) => stretches.flatMap((each) => without(each, place)), going);
  return joined(
    text,
    left.flatMap((stretch) => trimmed(text, stretch)),
  );
}

function without(stretch: Stretch, gap: Stretch): Stretch[] {
  if (!overlap(stretch, gap)) return [stretch];
  return [
    { start: stretch.start, end: gap.start },
    { start: gap.end, end: stretch.end },
  ].filter(({ start, end }) => start < end);
}

function trimmed(text: string, { start, end }: Stretch): Stretch[] {
  const words = text.slice(start, end);
  if (!/[\p{L}\p{N}]/u.test(words)) return [];
  return [{ start: start + /^[\s,，.。]*/.exec(words)![0].length, end: start + words.trimEnd().length }];
}
