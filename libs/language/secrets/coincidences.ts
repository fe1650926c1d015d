// A short PIN or a password that is an everyday word also turns up by chance, and a placeholder there would give it away.
import { tag } from '#libs/language/grammar/index.js';
import { isExplained } from './candidates.js';
import { findCues } from './cues.js';
import { before, type Range, type Span } from './spans.js';

const SHORT_NUMBER = /^\d{4,6}$/;
const PLAIN_WORD = /^[a-z]{4,12}$/i;
const OPENS_LONGER_FIGURE = /(?:\d[.,:/-]|[$¥£€]|\w[/_]|(?:\.\w+|localhost):)$/;
const ENDS_LONGER_FIGURE = /^[.,:/-]\d/;
const POSSESSIVE = /^(?:my|your|his|her|its|our|their)$/;
/** These lead to a value as often as to a noun: "log in with sunshine", "is that sunshine?" */
const MAY_INTRODUCE_A_VALUE = /^(?:with|as|to|like|that|this|just|only)$/;
/** Tagging is slow, so in a long text the later words count as repeats. */
const MOST_TAGGED = 200;

/** Leaves out the matches of a known secret that the words around them show to be something else. */
export function withoutCoincidences(text: string, repeats: Span[]): Span[] {
  let tagged = 0;
  return repeats.filter((span) => {
    const value = text.slice(span.start, span.end);
    if (SHORT_NUMBER.test(value)) return !isOtherNumber(text, span, value);
    return !(PLAIN_WORD.test(value) && tagged++ < MOST_TAGGED && isWordOfSentence(text, span));
  });
}

function isOtherNumber(text: string, { start, end }: Range, typed: string): boolean {
  return (
    OPENS_LONGER_FIGURE.test(before(text, start, 12)) ||
    ENDS_LONGER_FIGURE.test(text.slice(end, end + 2)) ||
    isExplained(text, { start, end, typed, form: 'number' })
  );
}

/** A dictionary word that is part of a longer noun phrase or follows a preposition, with no word for a secret nearby. */
function isWordOfSentence(text: string, { start, end }: Range): boolean {
  const lead = before(text, start).replace(/^[^]*\n/, '');
  const nearby = lead + text.slice(start, end + 40).replace(/\n[^]*/, '');
  const tokens = tag(nearby.toWellFormed());
  const place = tokens.findIndex(({ index }) => index === lead.length);
  const [previous, word, next] = [tokens[place - 1], tokens[place], tokens[place + 1]];
  if (!word || word.unknown || findCues(nearby).length) return false;
  const isLed =
    previous !== undefined &&
    !MAY_INTRODUCE_A_VALUE.test(previous.lemma) &&
    (['DET', 'ADJ', 'ADP'].includes(previous.pos) || POSSESSIVE.test(previous.lemma));
  // The tagger takes the verb of "sunshine works" for a plural.
  return isLed || (next?.pos === 'NOUN' && !next.unknown && !next.text.endsWith('s'));
}
