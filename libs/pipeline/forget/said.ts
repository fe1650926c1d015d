// What a user's own words amount to, when they are to be forgotten and no memory says it for them.
import { factOf, readSentence, sentencesIn, type Wording } from '../correct/index.js';

const asWording = (content: string): Wording => ({ content, type: 'fact', profile: false });

/** A wording for each clause with a verb, which keeps the verbless clauses that follow it. */
export function wordingsIn(text: string): Wording[] {
  return sentencesIn(text).flatMap((stretch) => {
    const { clauses, tokens, people } = readSentence(text, stretch);
    const hasVerb = ({ from, to }: (typeof clauses)[number]) =>
      tokens.slice(from, to).some(({ pos }) => pos === 'VERB' || pos === 'AUX');
    const openers = clauses.filter((clause, index) => index === 0 || hasVerb(clause));
    return openers.map((opener, index) => {
      const next = openers[index + 1];
      const last = next ? clauses[clauses.indexOf(next) - 1]! : clauses.at(-1)!;
      const wording = asWording(text.slice(opener.start, last.end));
      const own = people.filter(({ at }) => at >= opener.from && at < last.to);
      const hasNoun = tokens
        .slice(opener.from, last.to)
        .some(({ pos }) => ['NOUN', 'PROPN', 'ADJ', 'NUM'].includes(pos));
      const isOfSomeone = own.length > 0 && own.every(({ kind }) => kind !== 'second') && hasNoun;
      const isTelling = factOf(wording).words.some(({ part, telling }) => part === 'value' && telling);
      return isOfSomeone || (isTelling && hasNoun) ? wording : { ...wording, aside: true };
    });
  });
}

export const asAside = (wording: Wording): Wording => ({ ...wording, aside: true });

export const saysSomething = (text: string) => wordingsIn(text).some(({ aside }) => !aside);

/** The text with a line break in place of each of these. */
export const without = (text: string, quotes: string[]) =>
  quotes.reduce((left, quote) => (quote ? left.replaceAll(quote, '\n') : left), text);
