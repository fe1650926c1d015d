import { readSentence, type EventTime, type Reading } from '#libs/language/claims/index.js';
import { CUES, withoutOldValue } from '#libs/language/clauses/index.js';
import { findDates } from '#libs/language/dates/index.js';
import { DAY } from '#libs/platform/clock.js';
import type { Candidate, Turn } from '../candidate.js';
import { eventTimeOf, labelled, localDate, speakerOf } from '../labels.js';
import type { Statement } from './statements.js';

/** A lasting statement less sure than this waits in short-term memory until it is heard again. */
const STANDING = 0.62;
/** A date that says since when a fact holds. */
const STARTING_POINT = /\b(?:as of|since|effective)\b|自从|[从自].{2,8}(?:起|开始)/;

/** One candidate, or none for an event that is already over. */
export function candidatesFrom(statement: Statement, turn: Turn, quote: string): Candidate[] {
  const { words, chance, requested } = statement;
  const { at, timezone } = turn;
  const speaker = speakerOf(turn);
  // The old value helps to find what is replaced, so the whole wording is read, though less is stored.
  const reading = settleTime(readSentence(words.text, { at, timezone, speaker }), statement, turn);
  if (!reading) return [];

  const said = withoutOldValue(words);
  const isRelative = () => findDates(said, { at, timezone, prefer: 'future' }).some(({ relative }) => relative);
  const content = labelled(said, {
    speaker: speaker && !said.startsWith(speaker) ? speaker : null,
    date: reading.event && isRelative() ? localDate(reading.event, timezone) : null,
  });
  const confidence = requested ? 0.95 : Math.round(60 + 30 * chance) / 100;
  const standing = reading.type !== 'event' && chance >= STANDING;
  return [{ ...reading, content, turnId: turn.id, quote, confidence, requested, standing }];
}

/** The classifier says whether a statement lasts, and the sentence's date says when. This reconciles the two. */
function settleTime(reading: Reading, { words, kind, requested }: Statement, { at, timezone }: Turn): Reading | null {
  const recurs = CUES.habit.test(words.folded) || CUES.henceforth.test(words.folded);
  if (kind === 'lasting' && STARTING_POINT.test(words.folded)) {
    return { ...reading, type: reading.type === 'event' ? 'fact' : reading.type, event: null };
  }
  if (reading.event) {
    const over = isOver(reading.event, at.getTime());
    if (kind === 'event') return over && !requested ? null : reading;
    // "I joined Northquill last week" outlives its date.
    const begun = Date.parse(reading.event.start) <= at.getTime();
    return recurs || (begun && !requested) ? { ...reading, type: 'fact', event: null } : reading;
  }
  if (kind === 'lasting' || recurs || reading.type === 'event') return reading;
  const date = findDates(words.text, { at, timezone, prefer: 'future' }).find(({ end }) => end >= at);
  return { ...reading, type: 'event', event: date ? eventTimeOf(date) : null };
}

/** A span that runs from the past up to today, as "the last three months" does, is over too. */
function isOver({ start, end, allDay }: EventTime, now: number): boolean {
  const began = Date.parse(start);
  if (!end) return began + (allDay ? DAY : 0) < now;
  return Date.parse(end) < now + (began < now - 2 * DAY ? DAY : 0);
}
