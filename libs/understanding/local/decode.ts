// Turns the scores of a window's tokens into marked spans of its last passage.
import type { TokenScores } from '#libs/platform/models/index.js';
import { type Kind, KINDS, LASTING_KINDS, OWNERS } from './heads.js';
import { likeliestRuns } from './runs.js';
import { flagAt, indexOfHighest, mean, meanRow, named, scoresAt, softmax, sum } from './scores.js';
import type { Window } from './window.js';
import { insideWords, type Word, wordsIn } from './words.js';

export interface Span {
  kind: Kind;
  /** That it is of this kind or, for a statement, of any kind that is kept. */
  chance: number;
  owner: (typeof OWNERS)[number];
  asked: boolean;
  /** It is in a language that the model was not trained for. */
  foreign: boolean;
  /** Word for word from the turn. */
  quote: string;
  /** The quote without slips, fillers and values that no longer hold. */
  words: string;
  /** The clause before the quote, which may announce a change that the quote only completes. */
  preface: string;
  /** Words from earlier in the window that say who or what it is about. A note's lead is its name. */
  lead: string | null;
}

/** The model may be unsure whether a statement is a fact or a taste, and still sure that it is to be kept. */
const STATEMENT_KINDS: readonly Kind[] = [...LASTING_KINDS, 'event'];
export const isStatement = ({ kind }: Pick<Span, 'kind'>) => STATEMENT_KINDS.includes(kind);

/** Leaving out a word that mattered can turn a sentence round. */
const SURE_TO_OMIT = 0.6;
const LONGEST_LEAD_TOKENS = 20;
const EDGE_MARKS = /^(?:[\s,，、;；:：。!！?？—–…•)）]|[.*-]+(?![\w-]))+|[\s,，、;；:：.。!！?？—–(（-]+$/gu;

const PREFACE = /(?<=^|[,，;；.。!！?？\n]\s*)[^\s,，;；.。!！?？][^,，;；.。!！?？\n]{0,40}[,，] ?$/;
const PUNCTUATION = /[,，;；:：.。!！?？\n—–…()（）]/;
/** Chinese has no spaces of its own, so one there is a pause. */
const CHINESE_PAUSE = /\p{Script=Han} +\p{Script=Han}/u;
/** A kind that no word has this chance of is not searched for. */
const LEAST_PEAK = 0.3;
/** How sure the model must be that a span names its own subject. A needless lead does less harm than a missing one. */
const NO_LEAD = { me: 0.5, other: 0.7, work: 0.55 };

export function decode(window: Window, read: TokenScores): Span[] {
  const text = window.passages.at(-1)!.text;
  const words = wordsIn(text, read, window.passages.length - 1).filter(({ start }) => start >= window.from);
  const families = [
    STATEMENT_KINDS,
    ...KINDS.filter((kind) => kind !== 'none' && !isStatement({ kind })).map((kind) => [kind]),
  ];
  return families
    .flatMap((family) => {
      const chanceOf = ({ kinds }: Word) => sum(family.map((kind) => kinds[KINDS.indexOf(kind)]!));
      if (!words.some((word) => chanceOf(word) >= LEAST_PEAK)) return [];
      const steps = words.map((word, at) => ({
        // No run crosses a line break.
        chance: text[word.start] === '\n' ? 0 : chanceOf(word),
        begins: flagAt(read, word.tokens[0]!, 'begins'),
        afterPause: isPause(text.slice((words[at - 1]?.end ?? 1) - 1, word.start + 1)),
      }));
      return likeliestRuns(steps).map(([first, last]) => {
        const run = words.slice(first, last + 1);
        // Each word counts by its own chance, so that the doubtful ones at the edges do not pull the whole down.
        return { run, family, chance: sum(run.map((word) => chanceOf(word) ** 2)) / sum(run.map(chanceOf)) };
      });
    })
    .sort((a, b) => a.run[0]!.start - b.run[0]!.start)
    .map(({ run, family, chance }) => ({ ...spanOf(run, family, window, read), chance }))
    .filter(({ words: kept }) => /[\p{L}\p{N}]/u.test(kept));
}

/** All of a sentence as one statement, for one that was written to be kept. */
export function decodeWhole(window: Window, read: TokenScores): Omit<Span, 'chance'> | undefined {
  const words = wordsIn(window.passages.at(-1)!.text, read, window.passages.length - 1);
  return words.length ? spanOf(words, STATEMENT_KINDS, window, read) : undefined;
}

const isPause = (around: string) => PUNCTUATION.test(around) || CHINESE_PAUSE.test(around);

function spanOf(run: Word[], family: readonly Kind[], window: Window, read: TokenScores): Omit<Span, 'chance'> {
  const text = window.passages.at(-1)!.text;
  const tokens = run.flatMap((word) => word.tokens);
  const kinds = named(KINDS, meanRow(run.map((word) => word.kinds)));
  const kind = family[indexOfHighest(family.map((each) => kinds[each]))]!;
  const isFlagged = (head: 'asked' | 'foreign') => mean(tokens.map((at) => flagAt(read, at, head))) > 0.5;
  const isOmitted = (word: Word) => mean(word.tokens.map((at) => flagAt(read, at, 'omitted'))) > SURE_TO_OMIT;
  // Each word takes the space before it along.
  const kept = run.map((word, index) =>
    isOmitted(word) ? '' : text.slice(run[index - 1]?.end ?? word.start, word.end),
  );
  const quote = tidied(text.slice(run[0]!.start, run.at(-1)!.end));
  const owner = OWNERS[indexOfHighest(meanRow(tokens.map((at) => softmax(scoresAt(read, at, 'owner')))))]!;
  return {
    kind,
    owner,
    asked: isFlagged('asked'),
    foreign: isFlagged('foreign'),
    quote,
    preface: PREFACE.exec(text.slice(0, run[0]!.start))?.[0] ?? '',
    words: isStatement({ kind }) ? tidied(kept.join('')) : quote,
    lead: leadOf(tokens, kind === 'note' ? tokens.at(-1)! + 1 : tokens[0]!, NO_LEAD[owner], window, read),
  };
}

const tidied = (words: string) => words.replace(EDGE_MARKS, '');

/** The stretch of one passage, ending before the token `before`, that the span points at. */
function leadOf(
  span: number[],
  before: number,
  noLead: number,
  { passages }: Window,
  read: TokenScores,
): string | null {
  const pointedAt = (end: 'Start' | 'End') => {
    const query = meanRow(span.map((at) => scoresAt(read, at, `lead${end}Query`)));
    const scoreOf = (at: number) =>
      sum(scoresAt(read, at, `lead${end}Key`).map((value, index) => value * query[index]!));
    return softmax(Array.from({ length: before }, (_, at) => scoreOf(at)));
  };
  const [starts, ends] = [pointedAt('Start'), pointedAt('End')];
  if (mean([starts[0]!, ends[0]!]) >= noLead || before < 2) return null;

  let best = { chance: 0, first: 0, last: 0 };
  for (let first = 1; first < before; first++) {
    const reach = Math.min(before, first + LONGEST_LEAD_TOKENS);
    for (let last = first; last < reach && read.tokens[last]!.part === read.tokens[first]!.part; last++) {
      if (starts[first]! * ends[last]! > best.chance) best = { chance: starts[first]! * ends[last]!, first, last };
    }
  }
  const { text } = passages[read.tokens[best.first]!.part]!;
  let [start, end] = [read.tokens[best.first]!.start, read.tokens[best.last]!.end];
  const inside = insideWords(text);
  while (inside.has(start)) start--;
  while (inside.has(end)) end++;
  return tidied(text.slice(start, end).split('\n')[0]!) || null;
}
