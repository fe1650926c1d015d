// Turns the scores of a window's tokens into marked spans of its last passage.
import type { TokenScores } from '#libs/platform/models/index.js';
import { type Kind, KINDS, LASTING_KINDS, OWNERS } from './heads.js';
import { flagAt, indexOfHighest, mean, meanRow, named, scoresAt, softmax, sum, tokensOfPart } from './scores.js';
import type { Window } from './window.js';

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
  /** Words from earlier in the window that say who or what it is about. A note's lead is its name. */
  lead: string | null;
}

/** The model may be unsure whether a statement is a fact or a taste, and still sure that it is to be kept. */
const STATEMENT_KINDS: readonly Kind[] = [...LASTING_KINDS, 'event'];
export const isStatement = ({ kind }: Pick<Span, 'kind'>) => STATEMENT_KINDS.includes(kind);

/** A span reaches as far as its words keep this share of its surest word's chance, and at least the floor. */
const EDGE = { share: 0.45, floor: 0.15 };
/** Leaving out a word that mattered can turn a sentence round. */
const SURE_TO_OMIT = 0.8;
const LONGEST_LEAD_TOKENS = 16;
const EDGE_MARKS = /^[\s,，、;；:：.。!！?？—–…•*-]+(?![\w-])|^[\s,，、;；:：。•]+|[\s,，、;；:：.。!！?？—–-]+$/gu;

/** The tokens of one word, which a span takes whole. In Chinese each token is a word. */
interface Word {
  tokens: number[];
  start: number;
  end: number;
  kinds: number[];
}

export function decode(window: Window, read: TokenScores): Span[] {
  const text = window.passages.at(-1)!.text;
  const words = wordsOf(text, read, window.passages.length - 1).filter(({ start }) => start >= window.from);
  const families = [
    STATEMENT_KINDS,
    ...KINDS.filter((kind) => kind !== 'none' && !isStatement({ kind })).map((kind) => [kind]),
  ];
  return families
    .flatMap((family) => {
      const chanceOf = ({ kinds }: Word) => sum(family.map((kind) => kinds[KINDS.indexOf(kind)]!));
      const runs = runsOf(words, chanceOf, text).flatMap((run) => partedAtBeginnings(run, read));
      return runs.map((run) => ({ run, family, chance: mean(run.map(chanceOf)) }));
    })
    .sort((a, b) => a.run[0]!.start - b.run[0]!.start)
    .map(({ run, family, chance }) => ({ ...spanOf(run, family, window, read), chance }))
    .filter(({ words: kept }) => /[\p{L}\p{N}]/u.test(kept));
}

/** All of a sentence as one statement, for one that was written to be kept. */
export function decodeWhole(window: Window, read: TokenScores): Omit<Span, 'chance'> | undefined {
  const words = wordsOf(window.passages.at(-1)!.text, read, window.passages.length - 1);
  return words.length ? spanOf(words, STATEMENT_KINDS, window, read) : undefined;
}

function wordsOf(text: string, read: TokenScores, part: number): Word[] {
  const words: Omit<Word, 'kinds'>[] = [];
  for (const index of tokensOfPart(read, part)) {
    const { start, end } = read.tokens[index]!;
    const last = words.at(-1);
    if (last && last.end === start && isInsideWord(text, start))
      Object.assign(last, { tokens: [...last.tokens, index], end });
    else words.push({ tokens: [index], start, end });
  }
  return words.map((word) => ({
    ...word,
    kinds: meanRow(word.tokens.map((at) => softmax(scoresAt(read, at, 'kind')))),
  }));
}

const WORD_CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\d_]`;
const JOINER = `['’.,:/@-]`;
/** Names such as "eu-west-1", "it's" and "18,000" are one word. */
const INSIDE_WORD = new RegExp(
  `(?<=${WORD_CHARACTER})(?=${JOINER}?${WORD_CHARACTER})|(?<=${WORD_CHARACTER}${JOINER})(?=${WORD_CHARACTER})`,
  'uy',
);

function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  const isPause = /\D,|,\D/.test(text.slice(Math.max(0, at - 1), at + 1));
  return INSIDE_WORD.test(text) && !isPause;
}

/** Grows a run round each peak of chance, the highest first. No run crosses a line break. */
function runsOf(words: Word[], chanceOf: (word: Word) => number, text: string): Word[][] {
  const chances = words.map((word) => (text[word.start] === '\n' ? 0 : chanceOf(word)));
  const runs: Word[][] = [];
  for (let peak = indexOfHighest(chances); chances[peak]! >= 2 * EDGE.floor; peak = indexOfHighest(chances)) {
    const bar = Math.max(EDGE.floor, chances[peak]! * EDGE.share);
    let [first, last] = [peak, peak];
    while ((chances[first - 1] ?? 0) >= bar) first--;
    while ((chances[last + 1] ?? 0) >= bar) last++;
    runs.push(words.slice(first, last + 1));
    // The slopes on either side belong to this peak, and would otherwise become fragments.
    while ((chances[first - 1] ?? 0) >= EDGE.floor && chances[first - 1]! < bar) first--;
    while ((chances[last + 1] ?? 0) >= EDGE.floor && chances[last + 1]! < bar) last++;
    chances.fill(0, first, last + 1);
  }
  return runs;
}

/** A part of a word or two would be a fragment. */
const SHORTEST_PART = 3;

function partedAtBeginnings(run: Word[], read: TokenScores): Word[][] {
  const parts: Word[][] = [[]];
  for (const [index, word] of run.entries()) {
    const hasRoom = parts.at(-1)!.length >= SHORTEST_PART && run.length - index >= SHORTEST_PART;
    if (hasRoom && flagAt(read, word.tokens[0]!, 'begins') > 0.5) parts.push([]);
    parts.at(-1)!.push(word);
  }
  return parts;
}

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
  return {
    kind,
    owner: OWNERS[indexOfHighest(meanRow(tokens.map((at) => softmax(scoresAt(read, at, 'owner')))))]!,
    asked: isFlagged('asked'),
    foreign: isFlagged('foreign'),
    quote,
    words: isStatement({ kind }) ? tidied(kept.join('')) : quote,
    lead: leadOf(tokens, kind === 'note' ? tokens.at(-1)! + 1 : tokens[0]!, window, read),
  };
}

const tidied = (words: string) => words.replace(EDGE_MARKS, '');

/** The stretch of one passage, ending before the token `before`, that the span points at. */
function leadOf(span: number[], before: number, { passages }: Window, read: TokenScores): string | null {
  const pointedAt = (end: 'Start' | 'End') => {
    const query = meanRow(span.map((at) => scoresAt(read, at, `lead${end}Query`)));
    const scoreOf = (at: number) =>
      sum(scoresAt(read, at, `lead${end}Key`).map((value, index) => value * query[index]!));
    return softmax(Array.from({ length: before }, (_, at) => scoreOf(at)));
  };
  const [starts, ends] = [pointedAt('Start'), pointedAt('End')];
  if (starts[0]! + ends[0]! >= 1) return null;

  let best = { chance: 0, first: 0, last: 0 };
  for (let first = 1; first < before; first++) {
    const reach = Math.min(before, first + LONGEST_LEAD_TOKENS);
    for (let last = first; last < reach && read.tokens[last]!.part === read.tokens[first]!.part; last++) {
      if (starts[first]! * ends[last]! > best.chance) best = { chance: starts[first]! * ends[last]!, first, last };
    }
  }
  const { text } = passages[read.tokens[best.first]!.part]!;
  let [start, end] = [read.tokens[best.first]!.start, read.tokens[best.last]!.end];
  while (isInsideWord(text, start)) start--;
  while (isInsideWord(text, end)) end++;
  return tidied(text.slice(start, end).split('\n')[0]!) || null;
}
