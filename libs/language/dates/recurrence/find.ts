import { DateTime } from 'luxon';
import { foldAligned } from '#libs/language/text/aligned.js';
import { type DateMention, findDates } from '../index.js';
import { type Bounds, boundsIn } from './bounds.js';
import type { Cadence } from './cadence.js';
import { chineseCadence } from './chinese.js';
import { englishCadence } from './english.js';
import {
  atTimes,
  faultInRule,
  isWithinDay,
  onMonthDays,
  onWeekdays,
  type Parts,
  ruleOf,
  type TimeOfDay,
  untilValue,
} from './rule.js';
import { occurrenceAfter } from './series.js';
import { type SaidTime, timesNear } from './times.js';
import { gap, type Moment, type Stretch, without } from './words.js';

export interface Recurrence {
  /** RFC 5545. */
  rule: string;
  /** Its first time after the moment of speaking, and when that one ends, if an end was said. */
  start: Date;
  end: Date | null;
  allDay: boolean;
  /** The same words would begin or end it elsewhere on another day, as "for ten days" would. */
  relative: boolean;
  /** What follows the phrase, without the words that were read. */
  rest: string;
  /** What stands before it, likewise. */
  before: string;
}

export interface RecurrenceOptions {
  /** Of several phrases the last counts. */
  isMove?: boolean;
}

type Phrase = Cadence & Stretch;

/** An event is told in a sentence or two. */
const CHARACTERS_READ = 600;
const PHRASE_START = /\b[a-z\d]|[每隔逢天年一周星礼工双]/g;
const SPREAD_OVER_DAY: Record<number, number[]> = { 2: [8, 20], 3: [8, 14, 20], 4: [8, 12, 16, 20] };

function phrasesIn(text: string): Phrase[] {
  const phrases: Phrase[] = [];
  for (const { index, 0: first } of text.matchAll(PHRASE_START)) {
    if (index < (phrases.at(-1)?.end ?? 0)) continue;
    const readings = (first > '~' ? chineseCadence : englishCadence)({ text, memo: new Map() }, index);
    const [longest] = readings.toSorted((a, b) => b.end - a.end || +!!a.value.needsHabit - +!!b.value.needsHabit);
    if (longest) phrases.push({ ...longest.value, index, end: longest.end });
  }
  return phrases;
}

const namesDays = ({ parts }: Cadence) => Boolean(parts.BYDAY ?? parts.BYMONTHDAY);

/** One phrase may say how often and another on which days, as in "on Monday and Thursday at six, every other week". */
function cadenceIn(phrases: Phrase[], { isMove }: RecurrenceOptions): Phrase | undefined {
  const ordered = isMove ? phrases.toReversed() : phrases;
  const sure = ordered.filter(({ needsHabit }) => !needsHabit);
  const main = sure.find(({ needsNoDate }) => !needsNoDate) ?? sure[0];
  if (!main) return undefined;
  const { FREQ, INTERVAL } = main.parts;
  const other = ordered.find((each) => each.parts.FREQ === FREQ && namesDays(each) !== namesDays(main));
  if (other) return { ...main, parts: { ...other.parts, ...main.parts } };
  const days = FREQ === 'DAILY' && !INTERVAL && ordered.find(({ parts }) => parts.FREQ === 'WEEKLY' && parts.BYDAY);
  return days && (!days.needsHabit || days.parts.BYDAY!.includes(',')) ? { ...main, parts: days.parts } : main;
}

/** How often something happens, if an English or Chinese text says so. */
export function findRecurrence(text: string, moment: Moment, options: RecurrenceOptions = {}): Recurrence | undefined {
  const folded = foldAligned(text.slice(0, CHARACTERS_READ)).replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  // In a move, "from Tuesdays to Thursdays" is no run of days.
  const plain = options.isMove ? folded.replace(/\bfrom \w+days(?= to )/g, (old) => ' '.repeat(old.length)) : folded;
  const phrase = cadenceIn(phrasesIn(plain), options);
  if (!phrase) return undefined;

  const bounds = boundsIn(without(plain, [phrase]), moment);
  const unbounded = without(plain, bounds.read);
  const times = timesNear(unbounded, phrase, moment);
  const rest = without(unbounded, [phrase, ...times]);
  const named = findDates(rest, { ...moment, prefer: 'future' }).find(({ grain }) => grain !== 'time');
  if (phrase.needsNoDate && (named || !times.length)) return undefined;
  // In "tomorrow at nine, ask about the class on Tuesdays" the hour is tomorrow's, and the routine only a topic.
  const [clock] = times;
  const dated = named && { index: named.index, end: named.index + named.text.length };
  if (dated && clock && namesDays(phrase) && gap(clock, dated) < gap(clock, phrase)) return undefined;

  if (named && phrase.parts.FREQ === 'YEARLY' && movesEachYear(named, moment)) return undefined;

  const found = firstOf(phrase, times, bounds, named?.grain === 'day' ? named : undefined, moment);
  const relative = Boolean(bounds.lasts ?? (bounds.from?.relative || bounds.until?.relative));
  return found && !faultInRule(found.rule)
    ? { ...found, relative, before: rest.slice(0, phrase.index), rest: rest.slice(phrase.end) }
    : undefined;
}

/** As Easter and lunar dates do. A yearly rule would be wrong from its second year. */
function movesEachYear({ text, start, end }: DateMention, { timezone }: Moment): boolean {
  const [next] = findDates(text, { at: new Date(+end + 1000), timezone, prefer: 'future' });
  const dayOfYear = (time: Date) => DateTime.fromJSDate(time, { zone: timezone }).toFormat('MM-dd');
  return next !== undefined && dayOfYear(next.start) !== dayOfYear(start);
}

function firstOf(cadence: Cadence, said: SaidTime[], bounds: Bounds, named: DateMention | undefined, moment: Moment) {
  const { timezone } = moment;
  const local = (time: Date) => DateTime.fromJSDate(time, { zone: timezone });
  const spread = SPREAD_OVER_DAY[cadence.timesADay ?? 1]?.map((hour) => ({ hour, minute: 0 }));
  const times: TimeOfDay[] = said.length ? said.map(({ hour, minute }) => ({ hour, minute })) : (spread ?? []);
  const firstDay = bounds.from ?? (namesDays(cadence) ? undefined : named);
  if (cadence.parts.FREQ === 'YEARLY' && !firstDay) return undefined;
  const day = local(firstDay?.start ?? moment.at).startOf('day');
  const parts = atTimes(
    { ...(namesDays(cadence) ? {} : daysLike(cadence.parts, local(named?.start ?? day.toJSDate()))), ...cadence.parts },
    times,
  );

  const after = new Date(Math.max(+moment.at, +day - 1));
  const start = isWithinDay(parts)
    ? firstWithinDay(parts, day, times[0], moment)
    : firstOnCalendar(parts, day, times[0] ?? { hour: 0, minute: 0 }, after, timezone);
  if (!start) return undefined;
  const until = bounds.until ? local(bounds.until.end) : bounds.lasts && local(start).plus(bounds.lasts);
  const UNTIL = until && +until > +start ? untilValue(until.minus({ seconds: 1 })) : undefined;
  // If the clocks skip its first time, the start alone would put every later one an hour late.
  const isShifted = times.length === 1 && !isWithinDay(parts) && local(start).hour !== times[0]!.hour;
  const length = isWithinDay(parts) ? 0 : said[0]?.length;
  return {
    rule: ruleOf({ ...parts, UNTIL, ...(isShifted && { BYHOUR: String(times[0]!.hour) }) }),
    start,
    end: length ? new Date(+start + length) : null,
    allDay: !times.length && !isWithinDay(parts),
  };
}

/** The days of a rule that names none: those like the given one. */
export function daysLike({ FREQ }: Parts, day: DateTime): Parts {
  if (FREQ === 'WEEKLY') return onWeekdays([day.weekday]);
  if (FREQ === 'MONTHLY') return onMonthDays([day.day]);
  return FREQ === 'YEARLY' ? { BYMONTH: String(day.month), BYMONTHDAY: String(day.day) } : {};
}

/** "Every other Tuesday" begins on the coming Tuesday, so the interval counts only from the first time. */
function firstOnCalendar(parts: Parts, day: DateTime, time: TimeOfDay, after: Date, timezone: string) {
  const clock = { BYHOUR: parts.BYHOUR ?? String(time.hour), BYMINUTE: parts.BYMINUTE ?? String(time.minute) };
  const rule = ruleOf({ ...parts, ...clock, INTERVAL: undefined });
  return occurrenceAfter({ rule, start: day.minus({ days: 1 }).toJSDate(), timezone }, after);
}

function firstWithinDay(parts: Parts, day: DateTime, time: TimeOfDay | undefined, { at, timezone }: Moment) {
  const from = time ? day.set(time) : DateTime.max(day, DateTime.fromJSDate(at).startOf('minute'));
  return occurrenceAfter({ rule: ruleOf(parts), start: from.toJSDate(), timezone }, at);
}
