import { DateTime } from 'luxon';
import { foldAligned } from '#libs/language/text/aligned.js';
import type { Grain, Period, Viewpoint, When } from './calendar.js';
import { chinese } from './chinese.js';
import { MONTHS } from './english-words.js';
import { english } from './english.js';
import { type Occurrence, meansSomethingElse, recurs } from './exclusions.js';
import { HOLIDAY_NAMES } from './holidays.js';
import { readTogether } from './sentence.js';

export interface DateMention {
  text: string;
  index: number;
  /** Local midnight for a day or anything coarser. */
  start: Date;
  /** Exclusive; equals `start` for a point in time. */
  end: Date;
  grain: Grain;
  /** The text gave both ends, or a duration. */
  range: boolean;
  /** The same words would mean something else on another day. */
  relative: boolean;
}

export interface DateReference {
  at: Date;
  timezone: string;
  /** Settles forms that could lie on either side of `at`, such as a bare weekday. */
  prefer: 'future' | 'past';
  /** Any time on the day that a time of day belongs to if the text gives it none. By default that is the nearest day. */
  day?: Date;
}

const ANY_MONTH = MONTHS.replace(/\s+/g, '|');

/** Every date holds one of these near its start, so the grammar is tried nowhere else. */
const ANCHOR = new RegExp(
  [
    String.raw`\b(?:${ANY_MONTH}|(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?)\b`,
    String.raw`\b(?:today|tomm?orr?ow|tmrw?|yesterday|toni(?:ght|te)|now|noon(?:ish)?|mid[ -]?(?:day|night)|morning|afternoon|evening|nights?|eo[dwmy]|[ap]\.?m|o'? ?clock|past|half|hundred|thirty|fifteen)\b`,
    String.raw`\b(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|wk|yr|week(?:end)?|fortnight|month|quarter|year|decade)s?\b`,
    String.raw`\b(?:spring|summer|autumn|fall|winter|twenty|thousand|nineteen|q[1-4]|h[12])\b`,
    String.raw`\bthe (?:[a-z]{3,9}th|first|second|third)\b|\d(?:st|nd|rd|th|[ap]m?|[hm]|mins?|hrs?)\b|\d[/:h]\d|(?:19|20)\d\d|\d[a-z]{3}\d\d\b|\b\d\d?(?:${ANY_MONTH})(?![\w-])|\b(?:${ANY_MONTH})\d\d?\b`,
    String.raw`\b(?<=\b(?:at|on|on the|for the|due) )\d|\b(?<=\b(?:at|by|around|about|like|for|to|it) )(?:1[0-2]|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b`,
    HOLIDAY_NAMES,
    '[今明昨前后][天日晚早夜晨儿]|[年月周]|星期|礼拜|季度|小时|钟|秒|工作日|[\\d一二两三四五六七八九十百] ?[号日天点时]',
  ].join('|'),
  'g',
);
const LONGEST_LEAD = { latin: 28, han: 8 };

/** Where an expression may begin: not within a word, a number, a path or an address. */
const START =
  /(?<![a-z\d_$#@]|[a-z\d][./_]|\d[:,]|[a-z]-(?=\d))[a-z\d]|(?<![\d零一二两三四五六七八九十百千第])[\u3400-\u9fff]|(?<=[\d一二三四五六七八九十])(?![零一二两三四五六七八九十])[\u3400-\u9fff]/y;
const HAN = /[\u3400-\u9fff]/;

function longestAt(text: string, index: number, resolve: (when: When) => Period | undefined): Occurrence | undefined {
  START.lastIndex = index;
  if (!START.test(text)) return undefined;
  const input = { text, memo: new Map() };
  const first = text[index]!;
  const readings = [
    ...(first > '~' ? [] : english(input, index)),
    ...(!/[a-z]/.test(first) && HAN.test(text.slice(index, index + 14)) ? chinese(input, index) : []),
  ];
  for (const { value, end } of readings.sort((a, b) => b.end - a.end)) {
    const period = resolve(value);
    if (period) return { text, index, end: index + text.slice(index, end).trimEnd().length, when: value, period };
  }
  return undefined;
}

/** A text with more date expressions than this is a log or a table. Each costs about 0.3 ms to resolve. */
const MOST_EXPRESSIONS = 500;

function* occurrences(text: string, viewpoint: () => Viewpoint): Generator<Occurrence> {
  let resolved = 0;
  const resolve = (when: When) => {
    resolved++;
    return when(viewpoint());
  };
  let position = 0;
  for (const anchor of text.matchAll(ANCHOR)) {
    if (resolved >= MOST_EXPRESSIONS) return;
    position = Math.max(position, anchor.index - LONGEST_LEAD[HAN.test(anchor[0]) ? 'han' : 'latin']);
    while (position <= anchor.index) {
      const found = longestAt(text, position, resolve);
      if (found) yield found;
      position = found?.end ?? position + 1;
    }
  }
}

function viewpointOf({ at, timezone, prefer, day }: DateReference): Viewpoint {
  const instant = DateTime.fromJSDate(at, { zone: timezone });
  if (!instant.isValid) throw new RangeError(`Cannot resolve dates: ${instant.invalidExplanation ?? 'invalid time'}`);
  const wallClock = (moment: DateTime) => moment.setZone('utc', { keepLocalTime: true });
  const start = day && wallClock(DateTime.fromJSDate(day, { zone: timezone }));
  return { instant, prefer, now: wallClock(instant), day: start && { start, basis: 'counted' } };
}

const plainly = (text: string) =>
  foldAligned(text)
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    .replaceAll('’', "'");

/**
 * The dates, times and periods that an English or Chinese text names, in order. A time and its day with other words
 * between them are two mentions of the same moment, so that no mention's text holds those words.
 */
export function findDates(text: string, reference: DateReference): DateMention[] {
  let known: Viewpoint | undefined;
  const viewpoint = () => (known ??= viewpointOf(reference));
  const dates: Occurrence[] = [];
  let recurredUntil = -Infinity;
  for (const found of occurrences(plainly(text), () => ({ ...viewpoint(), day: undefined }))) {
    if (recurs(found, recurredUntil)) recurredUntil = found.end;
    else if (!meansSomethingElse(found)) dates.push(found);
  }
  if (!dates.length) return [];
  const local = (moment: DateTime) => moment.setZone(reference.timezone, { keepLocalTime: true }).toJSDate();
  return readTogether(dates, viewpoint()).map(({ index, end, period }) => ({
    text: text.slice(index, end),
    index,
    start: local(period.start),
    end: local(period.end),
    grain: period.grain,
    range: period.range ?? false,
    relative: period.basis !== 'fixed',
  }));
}

const HOLIDAY = new RegExp(HOLIDAY_NAMES);

export const holidayIn = (text: string): string | undefined => HOLIDAY.exec(plainly(text))?.[0];
