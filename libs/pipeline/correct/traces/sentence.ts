import { clausesOf, peopleIn, type PersonMention, tag, type Token } from '#libs/language/grammar/index.js';
import { DELETED_MARK, inPieces, isNegated, sentences } from '#libs/language/text/index.js';
import type { Fact } from './fact.js';
import { wordFinder } from './words.js';

export interface Stretch {
  start: number;
  end: number;
}

/** Whose words a text is, which decides who "I" and "you" are. A `record` is a summary, a note or a program's output. */
export interface Voice {
  role: 'user' | 'assistant' | 'record';
  speaker?: string | null;
}

/** `from` and `to` are places among the sentence's tokens. */
export interface Clause extends Stretch {
  from: number;
  to: number;
  text: string;
}

export interface Sentence extends Stretch {
  text: string;
  tokens: Token[];
  clauses: Clause[];
  people: PersonMention[];
  placesOf: (key: string) => number[];
}

/** Where a text's sentences are. None spans a mark, so that what an earlier removal left stays where it is. */
export function sentencesIn(text: string): Stretch[] {
  let offset = 0;
  return text.split(DELETED_MARK).flatMap((part, index) => {
    if (index) offset += DELETED_MARK.length;
    const partStart = offset;
    offset += part.length;
    let from = 0;
    return sentences(part)
      .flatMap(inPieces)
      .filter(Boolean)
      .map((piece) => {
        const start = part.indexOf(piece, from);
        from = start + piece.length;
        return { start: partStart + start, end: partStart + from };
      });
  });
}

export function readSentence(whole: string, { start, end }: Stretch): Sentence {
  const text = whole.slice(start, end);
  const tokens = tag(text);
  const clauses = clausesOf(tokens).map((words) => {
    const [first, last] = [words[0]!, words.findLast((word) => !/^[.。!！?？]$/.test(word.text))!];
    const own = { start: start + first.index, end: start + last.index + last.text.length };
    const from = tokens.indexOf(first);
    return { ...own, from, to: from + words.length, text: whole.slice(own.start, own.end) };
  });
  return { start, end, text, tokens, clauses, people: peopleIn(tokens), placesOf: wordFinder(tokens) };
}

/**
 * How a sentence ties a word to a fact's subject: as theirs ("your diabetes"), by saying something of them ("you have
 * diabetes"), loosely, as advice or a question does ("you could try Postgres"), not at all, or to somebody else.
 */
export type Tie = 'owned' | 'stated' | 'loose' | 'none' | 'other';

const ADVISING = /^(?:can|could|should|would|will|may|might|must|if|need|want|可以|可|应该|要|需要|能|想|如果|建议)$/;

export function tieOf(sentence: Sentence, at: number, fact: Fact, voice: Voice): Tie {
  const { tokens, text } = sentence;
  const isValue = ({ at: place }: PersonMention) =>
    fact.words.some(({ key, part }) => part !== 'subject' && sentence.placesOf(key).includes(place));
  const people = sentence.people.filter((each) => !isListener(each, voice) && !isValue(each));
  const person = people.findLast((each) => each.at <= at) ?? people[0];
  if (Array.isArray(fact.about) && namesSubject(sentence, fact) && person?.kind !== 'relation') return 'stated';
  if (!person) return voice.role === 'record' || (voice.role === 'assistant' && /[?？]$/.test(text)) ? 'loose' : 'none';
  if (!isSubject(person, fact, voice)) {
    // Whoever visits a brother in prison is spoken of in the same breath as he is.
    return Array.isArray(fact.about) && isUser(person) && !person.possessive ? 'none' : fact.about ? 'other' : 'none';
  }
  const between = tokens.slice(person.at + 1, at);
  const isPhrase = between.every(({ pos }) => !['VERB', 'AUX', 'ADP', 'PUNCT', 'CCONJ'].includes(pos));
  if (person.possessive && person.at < at && isPhrase) return 'owned';
  const around = tokens.slice(Math.max(0, person.at - 1), person.at + 3).map(({ lemma }) => lemma);
  // "You can't eat peanuts" is no advice.
  const isAdvice = around.some((word) => ADVISING.test(word)) && !isNegated(around.join(' '));
  const isAsked = tokens[person.at - 1]?.lemma === 'do';
  return (isAdvice || isAsked) && !person.possessive ? 'loose' : 'stated';
}

const namesSubject = ({ placesOf }: Sentence, { words }: Fact) =>
  words.some(({ key, part, name }) => part === 'subject' && name && placesOf(key).length);

/** The assistant, who is "you" to the user and "I" to itself. */
export function isListener({ kind }: PersonMention, { role }: Voice): boolean {
  return (role === 'user' && kind === 'second') || (role === 'assistant' && kind === 'first');
}

const isUser = ({ kind }: PersonMention) => kind !== 'third' && kind !== 'relation' && kind !== 'name';

function isSubject(person: PersonMention, { about, speaker }: Fact, voice: Voice): boolean {
  if (Array.isArray(about)) return person.kind === 'third' || person.kind === 'plural' || about.includes(person.word);
  if (person.kind === 'name') return person.word === speaker?.toLowerCase();
  const isAnotherSpeaker = about && voice.role === 'user' && speaker && voice.speaker && speaker !== voice.speaker;
  return isUser(person) && !isAnotherSpeaker;
}
