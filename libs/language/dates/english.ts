import { type When, between, current, fromNow, lasting } from './calendar.js';
import { type Clock, type DayPart, DAY_PARTS, clock, endOfDay, inHalf, timeOn, timesOn } from './clock.js';
import { day, period } from './english-dates.js';
import { THROUGH } from './english-periods.js';
import { amount, cardinal, dayPart, spelledNumber } from './english-words.js';
import { after, either, lexicon, optional, provided, sequence } from './grammar.js';
import { digitalClock } from './numeric.js';
import { zone, zoned } from './zones.js';

const hour = sequence([cardinal], (number) => (number >= 1 && number <= 12 ? number : undefined));
const minutes = either(
  sequence([spelledNumber], (number) => (number >= 10 ? number : undefined)),
  sequence(['oh|o', spelledNumber], (_, number) => (number < 10 ? number : undefined)),
);
const minutesOff = either(
  lexicon({ half: 30, '(?:a )?quarter': 15 }),
  sequence([cardinal, 'minutes?'], (number) => number),
  lexicon({ 'twenty[ -]five': 25, twenty: 20, ten: 10, five: 5 }),
);

/** Readings of a clock face that could hardly be anything else, once a day or "at" stands beside them. */
const face = zoned(
  either<Clock>(
    digitalClock,
    sequence([hour, "o'? ?clock"], (number) => clock(number)),
    sequence([hour, minutes, optional('minutes')], (number, past) => clock(number, past)),
    sequence([minutesOff, 'past|after', hour], (past, _, number) => clock(number, past)),
    sequence([/(?:a )?quarter to|(?<=at )(?:ten|twenty) to/, hour], (text, number) =>
      clock(number - 1 || 12, text.startsWith('ten') ? 50 : text.startsWith('twenty') ? 40 : 45),
    ),
  ),
);
const looseFace = zoned(
  either<Clock>(
    face,
    sequence([hour], (number) => clock(number)),
    sequence([/\d\d?\.[0-5]\d/], (text) => clock(parseInt(text), Number(text.slice(-2)))),
  ),
);
const half = lexicon({
  'a\\.m\\.?|a ?m|(?<=\\d)a|in the morning': 'am',
  'p\\.m\\.?|p ?m|(?<=\\d)p|in the (?:afternoon|evening)': 'pm',
} as const);
const certainTime = zoned(
  either<Clock>(
    sequence([looseFace, half], inHalf),
    lexicon<Clock>({
      '(?:12 )?(?:noon|midday)': { hour: 12, minute: 0, settled: true },
      midnight: { hour: 23, minute: 59, settled: true },
    }),
  ),
);
const NOT_A_COUNT = provided(
  String.raw`(?![.:/]\d|%| (?:people|percent|dollars|places|of|different|stores|times|years|months|weeks|days|hours|minutes|[a-z]+ (?:street|st|road|avenue))\b)`,
);
const AT = /,? ?(?:at around|at about|at|around|by|@)/;

const time = either<Clock>(
  sequence([optional(/[,-]|t(?=\d)|from|for/), either(certainTime, face)], (_, value) => value),
  sequence([AT, either(certainTime, looseFace), NOT_A_COUNT], (_, value) => value),
);
const anyTime = either(certainTime, looseFace);
const times = either<[Clock, Clock]>(
  sequence([optional(/,? ?(?:from|between|at)|,/), anyTime, THROUGH, anyTime, NOT_A_COUNT], (_, from, __, to) => [
    from,
    to,
  ]),
);

const dayAndPart = either<[When, DayPart | undefined]>(
  sequence([day, optional(sequence([optional('in the|at'), dayPart], (_, part) => part))], (when, part) => [
    when,
    part,
  ]),
  sequence([lexicon({ this: 0, last: -1 }), dayPart], (offset, part) => [current('day', offset), part]),
  sequence(['tonight|tonite'], () => [current('day'), DAY_PARTS.evening]),
  sequence([optional('the'), dayPart, 'of', day], (_, part, __, when) => [when, part]),
);
const onDay = sequence([optional(zone), optional(/,? ?on|,/), dayAndPart], (_, __, value) => value);

const moment = either<When>(
  sequence([dayAndPart], ([when]) => when),
  sequence([dayAndPart, time, optional('at night|tonight')], ([when, part], value, night) =>
    timeOn(when, value, night ? DAY_PARTS.evening : part),
  ),
  sequence(
    [either(certainTime, face, after(String.raw`\b(?:at|by|around)`, looseFace)), onDay],
    (value, [when, part]) => timeOn(when, value, part),
  ),
  sequence(
    [provided(/(?! ?(?:\d+[ap]\b|midnight|noon|midday))|(?<=(?:at|by|before|until) )/), certainTime],
    (_, value) => timeOn(undefined, value),
  ),
  after(
    String.raw`\b(?:at|by|until)`,
    sequence([face], (value) => timeOn(undefined, value)),
  ),
  sequence([/(?:the )?end of/, day], (_, when) => endOfDay(when)),
  sequence([/(?<!at the |at )(?:the )?end of (?:the )?day|eod/, optional(onDay)], (_, on) => endOfDay(on?.[0])),
  // Mostly "now" says that a state holds ("I live in Oslo now"). It is a time only for setting off or meeting.
  after(
    String.raw`\b(?:go|go back|leave|leaving|meet|come|coming|head out)`,
    sequence(['(?:right )?now'], () => fromNow({ second: 0 }, 1)),
  ),
);

const point = either(moment, period);

export const english = either<When>(
  sequence(
    [amount, /,? ?(?:starting|beginning)(?: from| on)?|, from|(?<=for .{1,24})from/, moment],
    (length, _, from) => lasting(from, length),
  ),
  point,
  sequence([dayAndPart, times], ([when, part], [from, to]) => timesOn(when, from, to, part)),
  sequence([times, onDay], ([from, to], [when, part]) => timesOn(when, from, to, part)),
  sequence([anyTime, THROUGH, certainTime], (from, _, to) => timesOn(undefined, from, to)),
  sequence([point, THROUGH, point], (first, _, last) => between(first, last)),
  sequence([moment, /,? ?for/, amount], (from, _, length) => lasting(from, length)),
);
