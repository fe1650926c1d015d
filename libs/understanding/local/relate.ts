// Judges how a statement bears on each known memory near it: it repeats it, changes it, may change it, or leaves it true.
import { mentions, terms } from '#libs/language/text/index.js';
import type { Passage, Reader, TokenScores } from '#libs/platform/models/index.js';
import type { Bearing, Change, Known } from '../operations.js';
import { areTwoSpeakers, haveOneSubject, isRule, type Reading } from '../reading.js';
import { addsLittle, mayRepeat } from '../repeats.js';
import { withCarriedOver, withSpeakerNamed, wordsOf } from '../wording.js';
import { describe } from './describe.js';
import { deniesAnother, losesFigure, tellsOfPast } from './doubts.js';
import { pairOf, RELATIONS } from './heads.js';
import { whatTermsOf } from './schedule.js';
import { flagAt, indexOfHighest, mean, meanRow, named, scoresAt, softmax } from './scores.js';
import { type Word, wordsIn } from './words.js';

const CHANCES = {
  /** From here the two are linked, which costs a context a few tokens. */
  mayChange: 0.3,
  /** From here the old one is superseded, which hides it. */
  changes: 0.75,
  /** The same for a doubtful statement, or one that seems to be about another subject. */
  changesDespiteDoubt: 0.97,
  /** For the words of the replaced value. A gap in the wrong place would keep the old value and lose a detail. */
  outdated: 0.3,
  repeats: 0.6,
  /** For the likeliest of the events and tasks that a statement names. To keep one wrongly is to remind of what is off. */
  closes: 0.35,
  moves: 0.55,
  /** For a move that names nothing, as "make it four" does. */
  movesUnnamed: 0.9,
};
/** The rest of the old sentence is carried over if, by the chance that only a detail changed, this many words would be lost. */
const WORDS_WORTH_CARRYING = 0.4;
/** The cosine under which two sentences are seldom on one matter: if they share no word, or if the earlier tells of the past. */
const NEAR = { other: 0.12, past: 0.35 };
/** What a speaker's name before both sentences adds to their cosine. */
const SAME_SPEAKER = 0.45;
/** A longer text is a note of several claims. It neither replaces nor is replaced. */
const LONGEST_CLAIM = 400;

export interface Compared {
  reading: Reading;
  /** What the model reads, if that is more than is stored: a former value helps to find what is replaced. */
  heard?: string;
  saidAt: Date;
  foreign: boolean;
  /** The model is not confident that it lasts. */
  doubtful?: boolean;
  /** Its subject is another person, so it never ends the user's own. */
  ofSomeoneElse?: boolean;
  /** It says that an event is off, or that a task is done. */
  closing?: boolean;
  /** Its wording may gain what still holds of a memory that it changes in part. Otherwise the two are linked. */
  mayCarryOver: boolean;
}

export interface Related extends Bearing {
  /** The sentence, with whatever it carries over. */
  content: string;
}

export interface PairScores {
  known: Known;
  chances: Record<(typeof RELATIONS)[number], number>;
  /** Where the replaced value stands in the known memory's words, if that is the earlier of the two. */
  outdated: { start: number; end: number } | null;
}

export async function relate(
  reader: Reader,
  said: Compared,
  nearby: Known[],
  duplicateAbove: number,
): Promise<Related> {
  const own = said.heard ?? wordsOf(said.reading);
  const comparable = nearby
    .map((known) => ({ ...known, reading: withSpeakerNamed(known.reading, said.reading.speaker) }))
    .filter(({ reading }) => !areTwoSpeakers(reading, said.reading))
    .filter(({ reading }) => Math.max(own.length, reading.content.length) <= LONGEST_CLAIM);
  const isEarlier = (known: Known) => known.saidAt <= said.saidAt;
  const pairs = comparable.map((known) =>
    isEarlier(known) ? pairOf(wordsOf(known.reading), own) : pairOf(own, wordsOf(known.reading)),
  );
  const scored = (await reader.read(pairs, said.mayCarryOver ? 'document' : 'query')).map((read, index) => ({
    known: comparable[index]!,
    chances: relationsIn(read),
    outdated: isEarlier(comparable[index]!) ? outdatedIn(read, pairs[index]!) : null,
  }));
  for (const pair of scored)
    if (pair.chances.both < CHANCES.mayChange) pair.known = await withSubject(reader, pair.known);
  return decide(said, scored, duplicateAbove);
}

export const relationsIn = (read: TokenScores) =>
  named(RELATIONS, softmax(meanRow(read.tokens.map((_, at) => scoresAt(read, at, 'relation')))));

async function withSubject(reader: Reader, known: Known): Promise<Known> {
  if (known.reading.subject) return known;
  const { reading } = await describe(reader, wordsOf(known.reading), { at: known.saidAt, timezone: known.timezone });
  return { ...known, reading: { ...known.reading, subject: reading.subject } };
}

/** The run of words round the likeliest one. One that the later statement repeats is more often the matter than the old value. */
function outdatedIn(read: TokenScores, [earlier, later]: Passage[]): PairScores['outdated'] {
  const words = wordsIn(earlier!.text, read, 0);
  const chances = words.map(({ tokens }) => mean(tokens.map((at) => flagAt(read, at, 'outdated'))));
  const isRepeated = ({ start, end }: Word) => mentions(later!.text, [earlier!.text.slice(start, end)]);
  const peak = indexOfHighest(chances.map((chance, at) => (isRepeated(words[at]!) ? chance / 2 : chance)));
  if (peak < 0 || chances[peak]! < CHANCES.outdated) return null;
  let [first, last] = [peak, peak];
  while ((chances[first - 1] ?? 0) > chances[peak]! / 2) first--;
  while ((chances[last + 1] ?? 0) > chances[peak]! / 2) last++;
  return { start: words[first]!.start, end: words[last]!.end };
}

export function decide(said: Compared, pairs: PairScores[], duplicateAbove: number): Related {
  const { reading } = said;
  const repeated = pairs.find(
    ({ known, chances }) =>
      chances.same >= CHANCES.repeats &&
      // The model says whether the later adds anything, which leaves open whether the earlier does.
      addsLittle(reading, known, duplicateAbove, known.saidAt > said.saidAt ? 1 : undefined) &&
      mayRepeat(reading, known) &&
      haveOneSubject(reading, known.reading),
  );
  let { content } = reading;
  const changes: Change[] = [];
  for (const { known, chances, outdated } of pairs) {
    const chance = chances.replaces + chances.amends;
    if (chance < CHANCES.mayChange || known === repeated?.known) continue;
    // To the model, "buy eggs" reads as a new value for "buy milk". Only an event, which may say that it is done, ends a task.
    if (reading.type === 'task' || (known.reading.type === 'task' && reading.type !== 'event')) continue;
    if (reading.type === 'event' && isPassing(known)) {
      changes.push({ id: known.id, sure: endsPassing(said, known, pairs), outdated: null });
      continue;
    }
    const old = wordsOf(known.reading);
    const sharesWord = shareTerm(old, said.heard ?? content);
    const similarity = (known.similarity ?? 1) - (reading.speaker ? SAME_SPEAKER : 0);
    // With no vectors, nothing but a shared word vouches for one matter.
    const isFar = !sharesWord && (known.similarity === null || similarity < NEAR.other);
    if (isFar && known.similarity !== null && chance < CHANCES.changes) continue;
    const isHistory = !isPassing(known) && similarity < NEAR.past && tellsOfPast(old);
    // A coming event, such as a trip or a planned move, ends nothing that holds today.
    const isOnlyPlanned = !said.closing && (reading.type === 'event' || reading.event !== null) && !isPassing(known);
    const bar =
      said.doubtful || isFar || !haveOneSubject(reading, known.reading) ? CHANCES.changesDespiteDoubt : CHANCES.changes;
    const mayEnd =
      !said.foreign &&
      !isHistory &&
      !(isFar && reading.speaker) &&
      !isOnlyPlanned &&
      !deniesAnother(wordsOf(reading), old) &&
      !losesFigure(wordsOf(reading), old, outdated);
    let sure = chance >= bar && mayEnd && !(said.ofSomeoneElse && known.reading.subject === 'user');
    // A new rule that has no word of the old one does not say what it is a rule for, so it needs the old one's scope.
    const needsScope = isRule(known.reading) && outdated !== null && !shareTerm(besideValue(old, outdated), content);
    const atStake = (needsScope ? 1 : chances.amends / chance) * wordsLeft(old, outdated, content);
    if (sure && atStake >= WORDS_WORTH_CARRYING && !isPassing(known)) {
      if (outdated && said.mayCarryOver && !repeated) content = withCarriedOver(content, old, outdated);
      else sure = chances.replaces > chances.amends;
    }
    changes.push({ id: known.id, sure, outdated: outdated && old.slice(outdated.start, outdated.end) });
  }
  return { content, repeats: repeated?.known.id ?? null, changes };
}

export const isPassing = ({ reading: { type } }: Known) => type === 'event' || type === 'task';

/** Whether a move or a cancellation ends a known event or task. It ends only that person's, and seldom more than one. */
function endsPassing(said: Compared, known: Known, pairs: PairScores[]): boolean {
  const isOwn = said.reading.subject === 'user' && /^(?:my|mine)\b|^我的/i.test(wordsOf(said.reading));
  if (
    said.foreign ||
    (known.reading.subject === 'user' ? said.ofSomeoneElse : known.reading.subject === 'other' && isOwn)
  )
    return false;
  const whatOf = (words: string, at: Date) => whatTermsOf(words, { at, timezone: known.timezone });
  const what = whatOf(said.heard ?? wordsOf(said.reading), said.saidAt);
  const weighed = pairs
    .filter((pair) => isPassing(pair.known) && (pair.known.current || pair.known === known))
    .map(({ known: each, chances }) => ({
      each,
      chance: chances.replaces + chances.amends,
      isNamed: whatOf(wordsOf(each.reading), each.saidAt).some((term) => what.includes(term)),
    }));
  const { chance, isNamed } = weighed.find(({ each }) => each === known)!;
  const isLikeliest = weighed.every((other) =>
    other.isNamed === isNamed ? other.chance <= chance : isNamed || other.chance < CHANCES.closes,
  );
  if (!isLikeliest) return isNamed && chance >= CHANCES.changesDespiteDoubt;
  if (!isNamed) return chance >= (said.closing ? CHANCES.changes : CHANCES.movesUnnamed);
  return chance >= (said.closing ? CHANCES.closes : CHANCES.moves);
}

function shareTerm(one: string, other: string): boolean {
  const held = new Set(terms(other));
  return terms(one).some((term) => held.has(term));
}

const besideValue = (old: string, outdated: PairScores['outdated']) =>
  outdated ? `${old.slice(0, outdated.start)} ${old.slice(outdated.end)}` : old;

/** How many words the old sentence has, besides its outdated value, that the new one lacks. */
function wordsLeft(old: string, outdated: PairScores['outdated'], said: string): number {
  const repeated = new Set(terms(said));
  return new Set(terms(besideValue(old, outdated)).filter((term) => !repeated.has(term))).size;
}
