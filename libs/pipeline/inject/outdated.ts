// What an assistant said of the person is no evidence about them. Once a memory has been corrected, such talk from before
// the correction would bring the old value back in other words.
import { claimIn, clauses, isOfListener } from '#libs/language/grammar/index.js';
import { fold, isDistinctive, isNegated, sentences } from '#libs/language/text/index.js';
import { searchTerms } from '#libs/language/text/terms.js';
import { GAP } from './shorten.js';
import type { Talk, Withdrawn } from './withdrawn.js';

/** A shorter stem opens too many other words. */
const LONG_STEM = 5;
const LONGEST_ENDING = 4;

export interface Correction extends Withdrawn {
  /** For each value, its words that the successor lacks, in any form: "finance" also as "financial". */
  forms: RegExp[][];
}

/** Leaves out a version that an edit replaced with the same words. */
export function correctionsIn(withdrawn: Withdrawn[]): Correction[] {
  return withdrawn
    .filter(({ content, successor }) => content !== successor)
    .map((each) => {
      const { content, successor, values } = each;
      const holding = successor !== null && isNegated(successor) === isNegated(content) ? wordsOf(successor) : [];
      // A figure has one form, and its unit alone says nothing.
      const forms = values
        .filter((value) => !/\d/.test(value))
        .map((value) =>
          wordsOf(value)
            .filter((word) => isDistinctive(word) && !holding.includes(word))
            .map(inAnyForm),
        );
      return { ...each, forms: forms.filter((words) => words.length) };
    });
}

const wordsOf = (text: string) => searchTerms(text).flatMap(({ term, kind }) => (kind === 'word' ? term : []));

function inAnyForm(stem: string): RegExp {
  if (/\p{Script=Han}/u.test(stem)) return new RegExp(stem);
  const ending = stem.length < LONG_STEM ? '(?:e?s)?' : `[a-z]{0,${LONGEST_ENDING}}`;
  // The last vowel changes with the ending: "Canada" and "Canadian", "Italy" and "Italian".
  const root = stem.length < LONG_STEM ? stem : stem.replace(/[aeiou]$/, '[aeiouy]');
  return new RegExp(`(?<![a-z\\d])${root}${ending}(?![a-z\\d])`);
}

export interface Asking {
  /** The ids of the memories that match the query, and of those among them that match it better than this talk does. */
  matched: ReadonlySet<string>;
  ahead: ReadonlySet<string>;
  aboutAssistant: boolean;
}

/** The talk without what rests on a value that was corrected after it. Empty if it is withheld whole. */
export function withoutOutdated(talk: Talk, corrections: Correction[], asking: Asking): string {
  const later = corrections.filter(({ endedAt }) => endedAt >= talk.saidAt);
  if (!later.length) return talk.content;
  const ofPerson = later.filter((each) => each.ofPerson);
  const replacedBy = (ids: ReadonlySet<string>) => ofPerson.filter(({ rivals }) => rivals.some((id) => ids.has(id)));
  const leansTo = ({ nearer }: Correction) => nearer.includes(talk.itemId);
  // The query is about the corrected matter itself, and not about what the assistant once said.
  const atIssue = asking.aboutAssistant ? [] : replacedBy(asking.ahead);

  if (talk.role === undefined) return namesValue(talk.content, later) ? '' : talk.content;
  if (talk.role === 'user') return cut(sentences(talk.content), (sentence) => namesValue(sentence, atIssue));
  if (atIssue.some(leansTo)) return '';

  const beside = replacedBy(asking.matched);
  const isOnMatter = beside.length > 0 || ofPerson.some(leansTo);
  // In a project's session, "since you" is mostly about the work. So is "your build" or "you call it twice" anywhere.
  const doubted = { premise: isOnMatter || (ofPerson.length > 0 && talk.project === null), statement: isOnMatter };
  const isOutdated = (clause: string) => {
    const claim = claimIn(clause);
    if (!claim && !isOfListener(clause)) return !asking.aboutAssistant && namesValue(clause, beside);
    return (claim !== null && doubted[claim]) || namesValue(clause, ofPerson, 'some') || namesValue(clause, later);
  };
  // Advice that rests on the old value would pass for advice on the new, so there the whole sentence goes.
  return atIssue.length
    ? cut(sentences(talk.content), (sentence) => clauses(sentence).some(isOutdated))
    : cut(sentences(talk.content).flatMap(clauses), isOutdated);
}

function namesValue(text: string, corrections: Correction[], ofItsWords: 'some' | 'every' = 'every'): boolean {
  const values = corrections.flatMap(({ forms }) => forms);
  const folded = values.length ? fold(text) : '';
  return values.some((words) => words[ofItsWords]((word) => word.test(folded)));
}

/** Joins the pieces again, with a mark where some were left out. Empty if no words remain. */
export function cut(pieces: string[], goes: (piece: string) => boolean): string {
  const kept = pieces.map((piece) => (goes(piece) ? null : piece));
  if (!kept.includes(null)) return pieces.join('');
  const text = kept.map((piece, place) => piece ?? (kept[place - 1] === null ? '' : GAP)).join('');
  return /[\p{L}\p{N}]/u.test(text) ? text : '';
}
