import { type Clock, DAY_PARTS, clock, inHalf } from './clock.js';
import { NO_NOUN_AHEAD, THROUGH } from './english-periods.js';
import { cardinal, spelledNumber } from './english-words.js';
import { after, either, lexicon, optional, provided, sequence } from './grammar.js';
import { digitalClock } from './numeric.js';
import { zoned } from './zones.js';

const hour = sequence([cardinal], (number) => (number >= 1 && number <= 12 ? number : undefined));
const lateHour = sequence([spelledNumber], (number) => (number > 12 && number < 24 ? number : undefined));
const minutes = either(
  sequence([optional('-'), spelledNumber], (_, number) => (number >= 10 ? number : undefined)),
  sequence(['oh|o', spelledNumber], (_, number) => (number < 10 ? number : undefined)),
);
const quarter = lexicon({ '(?:a )?quarter': 15 });
const countedMinutes = sequence([cardinal, 'min(?:ute)?s?'], (number) => (number < 60 ? number : undefined));
const minutesPast = either(
  lexicon({ half: 30, 'twenty[ -]five|25': 25, 'twenty|20': 20, 'ten|10': 10, 'five|5': 5 }),
  quarter,
  countedMinutes,
);
/** "5 to 9" and "from five to nine" are spans. */
const minutesTo = either(
  quarter,
  countedMinutes,
  lexicon({ 'twenty[ -]five|25': 25, 'twenty|20': 20 }),
  after(String.raw`\b(?:at|by|for)`, lexicon({ ten: 10, five: 5 })),
);
const figures = (text: string) => clock(Number(text.slice(0, -2)), Number(text.slice(-2)), text.startsWith('0'));

/** Readings of a clock face that could hardly be anything else, once a day or "at" stands beside them. */
export const face = zoned(
  either<Clock>(
    sequence([digitalClock, optional("hours|hrs|o'? ?clock")], (time) => time),
    sequence([/\d\d?h[0-5]\d(?!m)/], (text) => figures(text.replace('h', ''))),
    sequence([hour, "o'? ?clock"], (number) => clock(number)),
    sequence([hour, minutes, optional('minutes')], (number, past) => clock(number, past)),
    sequence([lateHour, minutes], (number, past) => clock(number, past)),
    sequence(
      [
        either(
          lateHour,
          sequence(['oh|zero', hour], (_, number) => number),
        ),
        'hundred(?: hours)?',
      ],
      (number) => clock(number, 0, true),
    ),
    sequence([minutesPast, '-?past|after', hour, optional("o'? ?clock")], (past, _, number) => clock(number, past)),
    sequence(['half', hour], (_, number) => clock(number, 30)),
    sequence([hour, 'and a half', provided(`${NO_NOUN_AHEAD}|(?= ?[ap]\\.?m\\b)`)], (number) => clock(number, 30)),
    sequence([minutesTo, 'to|till?|before', hour, optional("o'? ?clock")], (before, _, number) =>
      clock(number, -before),
    ),
    sequence([/(?:0\d|1\d|2[0-3])[0-5]\d(?= ?(?:hours|hrs))/, 'hours|hrs'], figures),
  ),
);
export const looseFace = zoned(
  either<Clock>(
    face,
    sequence([hour, optional('-?ish')], (number) => clock(number)),
    sequence([/\d\d?[. ][0-5]\d/], (text) => clock(parseInt(text), Number(text.slice(-2)))),
    // Dictation writes 7:30 as 730.
    sequence([`(?:\\d\\d?[0-5]\\d(?= ?[ap]\\.?m)|(?<=at ?)\\d\\d?[0-5][05]${NO_NOUN_AHEAD})`], figures),
  ),
);
const half = lexicon({
  'a\\.m\\.?|a ?m|(?<=\\d)a|in the (?:early )?morning': 'am',
  'p\\.m\\.?|p ?m|(?<=\\d)p|in the (?:late )?(?:afternoon|evening)': 'pm',
} as const);
export const certainTime = zoned(
  either<Clock>(
    sequence([looseFace, half], inHalf),
    sequence([looseFace, '(?:at|in the) night'], (time) => ({ ...time, part: DAY_PARTS.evening })),
    lexicon<Clock>({
      "(?:(?:12(?::00)?|twelve)(?: o'? ?clock)? ?)?(?:noon(?:ish)?|mid[ -]?day)": {
        hour: 12,
        minute: 0,
        settled: true,
      },
      '(?:(?:12(?::00)?|twelve) )?mid-?night': { hour: 23, minute: 59, settled: true },
    }),
  ),
);
export const anyTime = either(certainTime, looseFace);
export const clearTime = either(certainTime, face);

const NOT_A_COUNT = provided(
  String.raw`(?![.:/]\d|%| (?:people|percent|dollars|places|of|different|stores|times|years|months|weeks|days|hours|minutes|[a-z]+ (?:street|st|road|avenue))\b)`,
);
const AT = /,? ?(?:at (?:around|about|like|exactly|approximately)|at|around|about|by|@)/;

/** As it follows its day. */
export const time = either<Clock>(
  sequence([optional(/[,-]|t(?=\d)|'s|from|for|before|after/), clearTime], (_, value) => value),
  sequence([optional(/[,-]/), /(?=\d\d?\.[0-5][05])/, looseFace, provided(NO_NOUN_AHEAD)], (_, __, value) => value),
  sequence([AT, anyTime, NOT_A_COUNT], (_, value) => value),
);
export const times = either<[Clock, Clock]>(
  sequence([optional(/,? ?(?:from|between|at)|,/), anyTime, THROUGH, anyTime, NOT_A_COUNT], (_, from, __, to) => [
    from,
    to,
  ]),
);
