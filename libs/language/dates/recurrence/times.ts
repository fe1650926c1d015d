import { DateTime } from 'luxon';
import { findDates } from '../index.js';
import { gap, type Moment, type Stretch } from './words.js';
import type { TimeOfDay } from './rule.js';

export interface SaidTime extends TimeOfDay, Stretch {
  /** Milliseconds, if an end was given too. */
  length: number;
}

/** With the words by which the date grammar knows each, and the hour that is meant if no other is said. */
const PARTS_OF_DAY = [
  { pattern: /\bmornings?\b|早上|早晨|清晨|上午|(?<=[每天])早/, english: 'morning', chinese: '早上', hour: 8 },
  { pattern: /\blunch ?times?\b|中午/, english: 'lunchtime', chinese: '中午', hour: 12 },
  { pattern: /\bafternoons?\b|下午/, english: 'afternoon', chinese: '下午', hour: 15 },
  { pattern: /\bevenings?\b|傍晚/, english: 'evening', chinese: '晚上', hour: 19 },
  {
    pattern: /\b(?:week ?)?night(?:s|ly)?\b|晚上|夜里|(?<=[每天早一二三四五六日])晚/,
    english: 'night',
    chinese: '晚上',
    hour: 20,
  },
];
type PartOfDay = (typeof PARTS_OF_DAY)[number];

const CLOCK_START = new RegExp(
  [
    String.raw`(?<=\b(?:at|around|about|by|from|between) |@ ?)[a-z\d]`,
    String.raw`(?<![\d:.])\b\d\d?(?=(?:[:.]\d\d)?(?: ?[-–] ?\d\d?(?::\d\d)?)? ?[ap]\.?m\b|:\d\d)`,
    String.raw`\b[a-z]+(?=(?: thirty| fifteen| forty[ -]five)? (?:[ap]\.? ?m\b|o'? ?clock))`,
    String.raw`(?:凌晨|早上?|早晨|清晨|[上中下]午|傍晚|(?<!早)晚上?|夜里)?(?:\d\d?|十[一二]?|[一二两三四五六七八九])(?=点|:\d\d)`,
  ].join('|'),
  'g',
);
const LIST_GOES_ON = /^(?:,? ?(?:and|&)(?: again)?(?: at)? |, ?(?:at )?|[、，和跟及]|(?=[\u3400-\u9fff]))/;
const HAN = /[\u3400-\u9fff]/;
const NAMED_PART = /^(?:凌晨|早上?|早晨|清晨|[上中下]午|傍晚|晚上?|夜里)/;
const LONGEST_CLOCK = 40;
const MOST_CLOCKS = 8;

/** The date grammar reads a clock only beside a day, so it is given one. */
export function clockAt(text: string, index: number, moment: Moment, part?: PartOfDay): SaidTime | undefined {
  const words = text.slice(index, index + LONGEST_CLOCK);
  const lead = HAN.test(words.slice(0, 6))
    ? `明天${NAMED_PART.test(words) ? '' : (part?.chinese ?? '')}`
    : `tomorrow ${part ? `${part.english} ` : ''}at `;
  const [found] = findDates(lead + words, { ...moment, prefer: 'future' });
  if (found?.index !== 0 || found.grain !== 'time' || found.text.length <= lead.length) return undefined;
  const { hour, minute } = DateTime.fromJSDate(found.start, { zone: moment.timezone });
  return { hour, minute, length: +found.end - +found.start, index, end: index + found.text.length - lead.length };
}

function clockLists(text: string, moment: Moment, part?: PartOfDay): SaidTime[][] {
  const lists: SaidTime[][] = [];
  for (const { index } of [...text.matchAll(CLOCK_START)].slice(0, MOST_CLOCKS)) {
    if (index < (lists.at(-1)?.at(-1)?.end ?? 0)) continue;
    const list: SaidTime[] = [];
    for (let time = clockAt(text, index, moment, part); time;) {
      list.push(time);
      const joint = LIST_GOES_ON.exec(text.slice(time.end));
      time = joint && list.length < MOST_CLOCKS ? clockAt(text, time.end + joint[0].length, moment, part) : undefined;
    }
    if (list.length) lists.push(list);
  }
  return lists;
}

const NEAR = 24;

/** The times of day that go with the phrase: the clock times nearest to it, or else those of the parts of the day. */
export function timesNear(text: string, phrase: Stretch, moment: Moment): SaidTime[] {
  const around = text.slice(Math.max(0, phrase.index - NEAR), phrase.end + NEAR);
  const inPhrase = text.slice(phrase.index, phrase.end + NEAR);
  const named = (words: string) => PARTS_OF_DAY.filter(({ pattern }) => pattern.test(words));
  const parts = named(inPhrase).length ? named(inPhrase) : named(around.replace(/\b(?:this|last|good) \w+/g, ''));
  const distance = (list: SaidTime[]) => gap({ index: list[0]!.index, end: list.at(-1)!.end }, phrase);
  const nearest = (part?: PartOfDay) =>
    clockLists(text, moment, part).sort((a, b) => distance(a) - distance(b))[0] ?? [];

  const clocks = nearest(parts.length === 1 ? parts[0] : undefined);
  if (!clocks.length) return parts.map(({ hour }) => ({ hour, minute: 0, length: 0, ...phrase }));
  // "Morning and evening at eight" is two times.
  return clocks.length === 1 && parts.length > 1 ? parts.flatMap(nearest) : clocks;
}
