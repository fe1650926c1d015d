import { fold, mentionPattern } from '#libs/language/text/index.js';
import type { Fact } from './fact.js';
import { type Background, judge, type Setting } from './judge.js';
import { type Clause, isListener, readSentence, type Sentence, sentencesIn, type Stretch } from './sentence.js';

/** How near a clause is to a fact in meaning, from 0 for unrelated to 1. Undefined if no model can say. */
export type Similarity = (clause: string, fact: Fact) => number | undefined;

/** Leaves every doubtful clause. */
export const BY_WORDS_ALONE: Similarity = () => 0;
export const NO_MODEL: Similarity = () => undefined;

export interface Passage extends Setting {
  text: string;
  /** Read even the sentences that share no word with a fact. */
  closely?: boolean;
}

/** A longer sentence is several run together. */
const LONGEST_SENTENCE = 240;
/** Bounds the work on a pasted document. */
const READ_CLOSELY = 4000;

/** Every spelling of a value, of a subject's name or of a passage holds one of these in lower case. */
export function needlesFor(facts: Fact[], passages: string[]): string[] {
  const words = facts.flatMap((fact) => fact.words).filter(({ part, name }) => part === 'value' || name);
  const openings = passages.map((passage) => passage.slice(0, 40).toWellFormed().split('\n')[0]!.toLowerCase());
  return [...new Set([...words.flatMap(({ needles }) => needles), ...openings])];
}

/** Finds the stretches of a text that state or echo some facts. */
export class TraceFinder {
  readonly needles: string[];
  private readonly verbatim: RegExp;

  /** `passages` are long texts, which go wherever they are repeated word for word. */
  constructor(
    readonly facts: Fact[],
    passages: string[],
    private readonly background: Background,
  ) {
    this.needles = needlesFor(facts, passages);
    this.verbatim = mentionPattern(passages);
  }

  /** Whether a memory's sentence, or a user's, says one of the facts beyond doubt. */
  isStatedIn(text: string): boolean {
    return this.find({ text, role: 'user', nearness: 'far', isMemory: true }, BY_WORDS_ALONE).length > 0;
  }

  find(passage: Passage, similarity: Similarity): Stretch[] {
    const { text, closely } = passage;
    const repeats = [...text.matchAll(this.verbatim)].map(({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
    }));
    const echoes = sentencesIn(text).flatMap((stretch) => {
      if (repeats.some(({ start, end }) => start <= stretch.start && end >= stretch.end)) return [];
      const folded = fold(text.slice(stretch.start, stretch.end));
      const isRead = (closely && stretch.start < READ_CLOSELY) || this.needles.some((each) => folded.includes(each));
      if (!isRead) return [];
      const sentence = readSentence(text, stretch);
      const going = sentence.clauses.filter((clause) => this.isEcho(sentence, clause, passage, similarity));
      return going.length ? extentOf(sentence, going, passage) : [];
    });
    return joined(text, [...repeats, ...echoes]);
  }

  private isEcho(sentence: Sentence, clause: Clause, setting: Setting, similarity: Similarity): boolean {
    const verdicts = this.facts.map((fact) => judge(fact, sentence, clause, setting, this.background));
    if (verdicts.includes(true)) return true;
    return verdicts.some((verdict, index) => {
      if (typeof verdict === 'boolean') return false;
      const found = similarity(clause.text, this.facts[index]!);
      return found === undefined ? verdict.otherwise : found >= verdict.similarity;
    });
  }
}

/**
 * What an assistant builds on a fact gives it away too, so its whole sentence goes. A user's other clauses stay, and so
 * do those of a sentence that runs on or tells something else about a person.
 */
function extentOf(sentence: Sentence, going: Clause[], setting: Setting): Stretch[] {
  const others = sentence.clauses.filter((clause) => !going.includes(clause));
  const tellsMore = ({ from, to }: Clause) =>
    [from, going[0]!.from].some((at) => at > 0 && sentence.tokens[at]!.pos === 'CCONJ') &&
    sentence.people.some((person) => person.at >= from && person.at < to && !isListener(person, setting));
  const staysInPart = setting.role !== 'assistant' || sentence.text.length > LONGEST_SENTENCE || others.some(tellsMore);
  return others.length && staysInPart ? going : [sentence];
}

/** In order, and made one wherever only spaces and punctuation part them. */
export function joined(text: string, stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && !/[\p{L}\p{N}]/u.test(text.slice(last.end, start))) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
