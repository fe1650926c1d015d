import { type Reading, wordsOf } from '#libs/understanding/index.js';
import { findDates } from '#libs/language/dates/index.js';
import { tag, valuesIn } from '#libs/language/grammar/index.js';
import {
  DELETED_MARK,
  inPieces,
  isDistinctive,
  mentionPattern,
  mentions,
  sentences,
  terms,
} from '#libs/language/text/index.js';
import type { Statement } from '#libs/platform/database/index.js';

export type Evidence = Pick<Statement, 'quote' | 'sessionId'>;

/** The words that give a memory away. A long value comes in pieces, so that a text with only its tail is found too. */
export function valuesOf(reading: Reading): string[] {
  return valuesIn(wordsOf(reading)).phrases.flatMap(inPieces);
}

/** The things and people that a memory names. An echo repeats these, and seldom the whole value. */
export function namesOf({ content }: Reading): string[] {
  return tag(content.slice(0, 400))
    .filter(({ pos, unknown }) => unknown || pos === 'NOUN' || pos === 'PROPN')
    .map(({ text }) => text)
    .filter(isDistinctive);
}

/** A street is as telling without its house number. */
function withUnnumbered(value: string): string[] {
  const pieces = value.split(/\d+\p{Script=Latin}*,?/u).map((piece) => piece.trim());
  return [value, ...pieces.filter((piece) => /^\p{Lu}\p{Ll}|\p{Script=Han}{3}/u.test(piece))];
}

/** A small amount with its unit, or the name of a day or a month, comes up in talk about anything. */
function isEveryday(value: string): boolean {
  if (/^\d{1,3} ?\p{Ll}+$/u.test(value)) return true;
  return (
    !/\d/.test(value) &&
    findDates(value, { at: new Date(0), timezone: 'UTC', prefer: 'future' }).some(({ text }) => text === value)
  );
}

/** A name or a figure is telling. So are a word for the user's health, and what a fact with no name ends in, such as "prison". */
function tellingIn(reading: Reading): string[] {
  const { phrases, specific, nouns } = valuesIn(wordsOf(reading));
  if (!phrases.length) return inPieces(reading.content);
  const ofFact = reading.profile ? nouns : specific ? [] : nouns.slice(-1);
  const telling = [...(specific ? phrases : []), ...(reading.type === 'fact' ? ofFact : [])];
  return telling
    .filter((value) => !isEveryday(value))
    .flatMap(inPieces)
    .flatMap(withUnnumbered);
}

/**
 * What deleted memories leave in their owner's other text. A telling value goes wherever it stands. One that is small,
 * everyday, or also part of a memory that stays goes only where the talk is about what was deleted.
 */
export class Traces {
  readonly sourceSessions: string[];
  /** A text outside the source sessions needs blanking only if it holds one of these. */
  readonly needles: string[];
  private readonly telling: RegExp;
  private readonly ambiguous: RegExp;
  private readonly named: RegExp;
  private readonly quoted: RegExp;
  private readonly ownWords: Set<string>;
  private readonly keptWords: Set<string>;

  /** `kept` are the remaining memories that hold one of the values, and `names` are those that none of them has. */
  constructor(deleted: Reading[], evidence: Evidence[], kept: string[], names: string[]) {
    const values = [...new Set(deleted.flatMap(valuesOf))];
    const quotes = [...new Set(evidence.flatMap(({ quote }) => quote ?? []))];
    const isTelling = (text: string) => isDistinctive(text) && !kept.some((each) => mentions(each, [text]));
    const telling = [
      ...deleted.flatMap(tellingIn),
      // A quote in which no value can be found goes whole, or the memory could still be read from it.
      ...quotes.filter((quote) => !mentions(quote, values)).flatMap(inPieces),
    ];
    const ambiguous = [...new Set([...values, ...telling])].filter((each) => each.trim());

    this.sourceSessions = [...new Set(evidence.flatMap((each) => each.sessionId ?? []))];
    // The longest word of each, since its spacing may differ where it is repeated.
    this.needles = ambiguous.map((each) => each.split(/\s+/).reduce((a, b) => (b.length > a.length ? b : a)));
    this.telling = mentionPattern(telling.filter(isTelling));
    this.ambiguous = mentionPattern(ambiguous);
    this.named = mentionPattern(names);
    this.quoted = mentionPattern(
      [...quotes, ...deleted.map((each) => each.content)].flatMap(inPieces).map(withoutFullStop),
    );
    const said = terms(deleted.map((each) => each.content).join('\n'));
    const ofValues = new Set(terms(values.join('\n')));
    this.ownWords = new Set(said.filter((word) => !ofValues.has(word)));
    this.keptWords = new Set(terms(kept.join('\n')).filter((word) => !said.includes(word)));
  }

  blank(text: string, sessionId: string | null): string {
    const atSource = this.sourceSessions.includes(sessionId ?? '');
    // Where the whole sentence is repeated, its value is not all that gives it away.
    const withoutRepeats = text.replace(this.quoted, (repeat) =>
      blankOut(blankOut(repeat.replace(this.telling, DELETED_MARK), this.ambiguous), this.named),
    );
    const withoutValues = sentences(withoutRepeats.replace(this.telling, DELETED_MARK))
      .map((sentence) => {
        const blanked = blankOut(sentence, this.ambiguous);
        return blanked !== sentence && this.isAboutIt(sentence, atSource) ? blanked : sentence;
      })
      .join('');
    return atSource ? blankOut(withoutValues, this.named) : withoutValues;
  }

  private isAboutIt(sentence: string, atSource: boolean): boolean {
    const words = terms(sentence);
    if (words.some((word) => this.keptWords.has(word))) return false;
    return atSource || words.some((word) => this.ownWords.has(word));
  }
}

function blankOut(text: string, pattern: RegExp): string {
  return text
    .split(DELETED_MARK)
    .map((piece) => piece.replace(pattern, DELETED_MARK))
    .join(DELETED_MARK);
}

const withoutFullStop = (text: string) => text.trim().replace(/[.!。！]+$/, '');
