import { DateTime } from 'luxon';
import { type EventTime, readSentence } from '#libs/language/claims/index.js';
import { findDates } from '#libs/language/dates/index.js';
import { fold, languageOf, terms } from '#libs/language/text/index.js';
import { isRule } from '../../reconcile/index.js';
import type { Candidate, Turn } from '../candidate.js';
import { eventTimeOf, labelled, localDate, speakerOf } from '../labels.js';
import type { Evidence } from './evidence.js';
import type { Known } from './known.js';
import type { Proposed } from './request.js';

const LONGEST_CONTENT = 500;
/** Addresses, paths, versions and figures, which a model may not reword. */
const STRUCTURED = /[\w~.:@-]*\/[\w./@?=&%#~-]*[\w/]|\d+(?:[.:-]\d+)*/g;

function keepsValues(content: string, { quote, setting }: Evidence): boolean {
  const valuesIn = (text: string): string[] => fold(text).match(STRUCTURED) ?? [];
  const [written, said] = [valuesIn(content), valuesIn(setting)];
  return written.length ? written.every((value) => said.includes(value)) : !valuesIn(quote).length;
}

/**
 * The model's sentence. The user's own words stand in if it translated them, altered a value or mostly made it up.
 * Null if it is about something else.
 */
export function groundedContent(content: string, evidence: Evidence): string | null {
  const { quote, setting, turn } = evidence;
  if (languageOf(content) === languageOf(setting)) {
    const [written, said] = [terms(content), new Set(terms(setting))];
    const borneOut = written.filter((term) => said.has(term)).length;
    if (!borneOut) return null;
    const faithful = borneOut * 2 >= written.length && keepsValues(content, evidence);
    if (faithful && content.length <= LONGEST_CONTENT) return content;
  }
  // A bare "yes", a lone name or the assistant's question is no sentence to keep.
  const standsAlone = turn.content.includes(quote) && languageOf(quote) === languageOf(setting);
  return standsAlone && terms(quote).length >= 2 ? quote : null;
}

export function candidateOf(proposed: Proposed, content: string, evidence: Evidence, known: Known[]): Candidate {
  const { turn, quote } = evidence;
  const { type, requested, lasting, repeats, replaces } = proposed;
  const speaker = speakerOf(turn);
  const reading = readSentence(content, { at: turn.at, timezone: turn.timezone, speaker });
  const event = type === 'event' ? (spokenTime(content, evidence) ?? modelTime(proposed.date, turn)) : null;
  const unlessNamed = (label: string | null) => (label && !content.includes(label) ? label : null);
  const idOf = (place: number | null) => known[(place ?? 0) - 1]?.id;
  return {
    ...reading,
    content: labelled(content, {
      speaker: unlessNamed(speaker),
      date: unlessNamed(event && localDate(event, turn.timezone)),
    }),
    type,
    event,
    personal: !isRule(proposed) && (reading.personal || proposed.personal),
    profile: !isRule(proposed) && reading.profile,
    turnId: turn.id,
    quote,
    // Only the user's own word, by feedback or a direct write, makes a memory certain.
    confidence: Math.min(Math.max(proposed.confidence, 0), 0.95),
    requested,
    standing: lasting && type !== 'event',
    verdict: { repeats: idOf(repeats) ?? null, replaces: replaces.flatMap((place) => idOf(place) ?? []) },
  };
}

/** The date that the rules read in the user's words. The model's sentence only chooses among several. */
function spokenTime(content: string, { quote, setting, turn }: Evidence): EventTime | null {
  const { at, timezone } = turn;
  const datesIn = (text: string) => findDates(text, { at, timezone, prefer: 'future' });
  const said = datesIn(setting);
  const copied = (text: string) => datesIn(text).find((date) => said.some((each) => +each.start === +date.start));
  const text = [content, quote].find(copied) ?? (said.length === 1 ? setting : undefined);
  if (text === undefined) return null;
  return readSentence(text, { at, timezone }).event ?? eventTimeOf(copied(text)!);
}

function modelTime(date: string | null, { timezone }: Turn): EventTime | null {
  const day = DateTime.fromFormat(date ?? '', 'yyyy-MM-dd', { zone: timezone });
  return day.isValid && day.year >= 1000 ? { start: day.toJSDate().toISOString(), end: null, allDay: true } : null;
}
