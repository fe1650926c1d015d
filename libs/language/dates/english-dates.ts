import {
  type When,
  bareWeekday,
  between,
  comingWeekday,
  current,
  date,
  dayOf,
  derive,
  fromNow,
  nearest,
  nthOf,
  nthWeekday,
  edgeOf,
  fallingOn,
  sameDay,
  weekdayFrom,
  workingDayOf,
  workingDaysAhead,
  portionOf,
  restOf,
  shifted,
  stretch,
  strictly,
  weekOf,
  weekdayOf,
  weekendOf,
  year,
  yearly,
} from './calendar.js';
import {
  amount,
  anyWeekday,
  cardinal,
  direction,
  holiday,
  ordinal,
  portion,
  shortWeekday,
  unit,
  weekdayName,
  weekdayPlural,
} from './english-words.js';
import { after, either, lexicon, optional, provided, sequence } from './grammar.js';
import { NUMBER_ENDS, YEAR, monthAndDay, numbersIn, numericDate, slashedDate } from './numeric.js';
import {
  LEADS_TO_DAY,
  LEADS_TO_PERIOD,
  NO_NOUN_AHEAD,
  NO_NOUN,
  NOT_OF,
  THROUGH,
  nextOrLast,
  yearNumber,
  inYear,
  namedYear,
  month,
  barePart,
  datedPart,
  countedPeriod,
  ofPeriod,
  nth,
  week,
} from './english-periods.js';

// Days

const dayNumber = either(
  ordinal,
  sequence(
    [cardinal, provided(`${NUMBER_ENDS}(?! ?(?:[ap]m|times|people|years|days|hours|minutes|miles)\\b)`)],
    (number) => number,
  ),
);
const theDay = sequence([optional('the'), dayNumber], (_, number) => number);

const monthDay = either(
  sequence([month, optional(/[,/-]/), theDay, inYear], (number, _, day, one) => date(one, number, day)),
  sequence(
    [
      theDay,
      optional(/(?:day )?of|[/-]/),
      month,
      provided(String.raw`(?<!may)|(?<=(?:of|\d(?:st|nd|rd|th)) may)|(?= \d)|${NO_NOUN_AHEAD}`),
      inYear,
    ],
    (day, _, number, __, one) => date(one, number, day),
  ),
  sequence([YEAR, optional(/[,/-]/), month, optional(/[/-]/), theDay], (text, _, number, __, day) =>
    date(year(Number(text)), number, day),
  ),
  sequence([month, '/', cardinal, '/', YEAR], (number, _, day, __, text) => date(year(Number(text)), number, day)),
  sequence([cardinal, /\./, month, /\./, YEAR], (day, _, number, __, text) => date(year(Number(text)), number, day)),
  sequence([YEAR, /[/-]/, cardinal, /[/-]/, month], (text, _, day, __, number) =>
    date(year(Number(text)), number, day),
  ),
  sequence([theDay, optional('of'), direction, 'month'], (day, _, offset) => dayOf(current('month', offset), day)),
  sequence([direction, 'month', /,? ?(?:on )?the|,? ?on|(?= ?\d)/, ordinal], (offset, _, __, day) =>
    dayOf(current('month', offset), day),
  ),
  sequence([direction, 'year', optional(/,? ?on|,/), month, theDay], (offset, _, __, number, day) =>
    date(current('year', offset), number, day),
  ),
  sequence(
    [direction, 'year', optional(/,? ?on|,/), theDay, optional('of'), month],
    (offset, _, __, day, ___, number) => date(current('year', offset), number, day),
  ),
  sequence([month, inYear, /,? ?on the/, ordinal, NO_NOUN], (number, one, _, day) => date(one, number, day)),
  sequence(['the', ordinal, 'of the month'], (_, day) => dayOfAnyMonth(day)),
  after(
    String.raw`\bon`,
    sequence([/\d\d?\.\d\d?\.(?= at \d)/], (text) => date(undefined, numbersIn(text)[1], numbersIn(text)[0])),
  ),
  numericDate,
);
const dayOfAnyMonth = (day: number) => nearest('month', (one) => dayOf(one, day));

const TIME_BEHIND = String.raw`(?:(?:\d ?|\w )[ap]\.?m\.?|o'? ?clock|noon|\d:\d\d|in the (?:morning|afternoon|evening)),?(?: of)?`;

/** A fraction or a score looks the same, so something else must say that this is a date. */
const shortDate = either(
  after(
    `^|${LEADS_TO_DAY}|${TIME_BEHIND}|\\b(?:deadline|birthday|date|appointment|meeting|exam|flight|interview|wedding|party) is|\\b(?:moved|rescheduled|postponed|scheduled) (?:to|for)|\\bback`,
    slashedDate,
  ),
  after(
    String.raw`\b(?:on|due)`,
    sequence([/\d\d?-\d\d?(?![-./:]\d)/, NO_NOUN], (text) => monthAndDay(numbersIn(text)[0], numbersIn(text)[1])),
  ),
  sequence([/(?=0\d\/\d|\d\d?\/0\d|\d\d?\/\d\d? (?:at |@ ?)?\d\d?(?::\d\d| ?[ap]m))/, slashedDate], (_, when) => when),
);

const weekdayWithDate = either(
  sequence(
    [optional('this|next'), anyWeekday, optional(/[,.-]/), either(monthDay, slashedDate)],
    (_, __, ___, when) => when,
  ),
  sequence([anyWeekday, /\(/, either(monthDay, slashedDate), /\)/], (_, __, when) => when),
  sequence([optional('this'), weekdayName, /\d\d?\.\d(?!\.?\d| ?[ap]m)/], (_, __, text) =>
    monthAndDay(numbersIn(text)[0], numbersIn(text)[1]),
  ),
  // "Friday 9-11" gives hours, unless the nearest Friday is the 11th of September.
  sequence([weekdayName, /\d\d?-\d\d?(?![.:-]\d| ?[ap]m)/], (weekday, text) =>
    derive(comingWeekday(weekday), (period) =>
      period.start.toFormat('M-d') === numbersIn(text).join('-') ? period : undefined,
    ),
  ),
  sequence(
    [
      optional('this|next'),
      anyWeekday,
      optional(',|of'),
      optional('the'),
      either(
        sequence([ordinal, provided(`(?<=\\d..)|${NO_NOUN_AHEAD}`)], (day) => day),
        // A smaller number is an hour, unless it has "the" or an hour of its own.
        sequence([cardinal, provided(`${NUMBER_ENDS}(?! ?(?:-|to|or) ?\\d\\d?(?![\\d:]| ?[ap]m))`), NO_NOUN], (day) =>
          day > 12 ? day : undefined,
        ),
        sequence([cardinal, provided(String.raw`(?=,? at (?:\d|noon))|(?<=the \w+)${NO_NOUN_AHEAD}`)], (day) => day),
      ),
    ],
    (_, weekday, __, ___, day) => nearest('month', (one) => fallingOn(dayOf(one, day), weekday)),
  ),
  sequence([monthDay, optional(/[,-]/), optional('on an?|this|next'), anyWeekday], (when, _, __, name) =>
    fallingOn(when, name),
  ),
  // No month has a sixth Friday, so in "22nd Friday" the number is the day.
  sequence([optional('the'), ordinal, optional(/,|on an?/), anyWeekday], (_, day, link, name) =>
    link || day > 5 ? fallingOn(dayOfAnyMonth(day), name) : undefined,
  ),
);

const weekday = either(
  sequence([either(weekdayName, after(LEADS_TO_DAY, shortWeekday))], (name) => bareWeekday(name)),
  sequence(
    [shortWeekday, provided(/(?= (?:at )?\d\d?(?::\d\d| ?[ap]m)| (?:morning|afternoon|evening|night)\b)/)],
    (name) => bareWeekday(name),
  ),
  sequence([/(?:this |the )?(?:up)?coming/, anyWeekday], (_, day) => strictly('future', comingWeekday(day))),
  sequence([direction, anyWeekday], (offset, day) => {
    if (offset < 0) return strictly('past', comingWeekday(day));
    return offset > 0 ? weekdayOf(current('week', 1), day) : comingWeekday(day);
  }),
  sequence([optional('the'), anyWeekday, 'after next'], (_, day) => weekdayOf(current('week', 2), day)),
  sequence([weekdayName, lexicon({ next: 1, last: -1 }), provided(/(?= ?(?:$|[,.!?]|at ))/)], (day, offset) =>
    nextOrLast(offset, comingWeekday(day)),
  ),
  sequence([cardinal, weekdayPlural, lexicon({ 'from (?:now|today)': 1, ago: -1 })], (count, day, sign) =>
    shifted(nextOrLast(sign, comingWeekday(day)), { week: count - 1 }, sign),
  ),
  sequence([nth, anyWeekday, direction, 'month'], (number, day, offset) =>
    nthWeekday(current('month', offset), number, day),
  ),
  sequence([direction, 'month', optional(/,? ?on|,/), nth, anyWeekday], (offset, _, __, number, day) =>
    nthWeekday(current('month', offset), number, day),
  ),
  sequence([ofPeriod, "'s", nth, anyWeekday], (of, _, number, day) => of((period) => nthWeekday(period, number, day))),
  sequence([anyWeekday, optional('of|,|in'), week], (day, _, one) => weekdayOf(one, day)),
  sequence([week, optional(/,? ?on|,/), anyWeekday], (one, _, day) => weekdayOf(one, day)),
  sequence([nth, anyWeekday, 'of|in', ofPeriod], (number, day, _, of) =>
    of((period) => nthWeekday(period, number, day)),
  ),
);

const nearDay = lexicon({
  '(?:the )?day after (?:tomorr?ow|tmrw?)': 2,
  '(?:the )?day before yesterday': -2,
  today: 0,
  'tomm?orr?ow|tmrw?': 1,
  yesterday: -1,
  [`the (?:day after|next day|following day)(?=$|[.,?!])`]: 1,
});

const theOrdinal = sequence(['the', ordinal, NO_NOUN], (_, day) => dayOfAnyMonth(day));

/** "Christmas tree" and "Mother's Day gift" are things, and not days. */
const HOLIDAY_ITSELF = provided(
  String.raw`${NO_NOUN_AHEAD}|(?= (?:night|holidays?|break|weekend|lunch|dinner|falls?|going|everyone)\b)|(?<=day|eve|festival)(?! (?:gift|present|card|sale|deal|shopping|party|slot))`,
);

const plainDay = either(
  sequence([nearDay], (offset) => current('day', offset)),
  sequence([nearDay, optional(/[,(]/), weekdayName, optional(/\)/)], (offset, _, name) =>
    fallingOn(current('day', offset), name),
  ),
  sequence([nearDay, optional(','), either(weekdayWithDate, monthDay, theOrdinal)], (offset, _, when) =>
    sameDay(current('day', offset), when),
  ),
  weekdayWithDate,
  monthDay,
  sequence([monthDay, /\(/, anyWeekday, /\)/], (when) => when),
  sequence(['next', monthDay], (_, when) => strictly('future', when)),
  shortDate,
  weekday,
  sequence([/the(?= \d)/, ordinal, NO_NOUN], (_, day) => dayOfAnyMonth(day)),
  after(
    `${LEADS_TO_DAY}|\\b(?:for|to|is)`,
    sequence(['the', ordinal, NO_NOUN], (_, day) => (day > 3 ? dayOfAnyMonth(day) : undefined)),
  ),
  after(
    String.raw`\b(?:out|off|away|busy|blocked|booked) for`,
    sequence(['the day', NOT_OF], () => current('day')),
  ),
  after(
    String.raw`\b(?:on|by|due|until)|${TIME_BEHIND}`,
    either(
      theOrdinal,
      sequence([/(?=\d\d)/, ordinal, NO_NOUN], (_, day) => dayOfAnyMonth(day)),
      sequence([/the(?= \d)/, cardinal, provided(/(?=$|[,.!?](?!\d)| at \d)/)], (_, day) => dayOfAnyMonth(day)),
    ),
  ),
  sequence([optional(direction), holiday, inYear, HOLIDAY_ITSELF], (offset, inOne, one) =>
    offset ? nextOrLast(offset, nearest('year', inOne)) : yearly(one, inOne),
  ),
  sequence([namedYear, optional(/'s|,|on|at/), holiday, HOLIDAY_ITSELF], (one, _, inOne) => inOne(one)),
  after(
    String.raw`\b(?:(?:back|meet|leave|arrive|due) on|(?:scheduled?|book(?:ed)?)(?: it)? for the)`,
    sequence([/(?=\d)/, cardinal, provided(/(?=$|[,.!?](?!\d)| at \d)/)], (_, day) => dayOfAnyMonth(day)),
  ),
  sequence([portion, ofPeriod], (part, of) =>
    part.endsWith('day') ? of((period) => portionOf(period, part)) : undefined,
  ),
  sequence(
    [lexicon({ 'eom|month[ -]end': 'month', eow: 'week', 'eoy|year[ -]end': 'year' } as const), NO_NOUN],
    (name) => portionOf(current(name), 'last day'),
  ),
);

const comingDay = either(
  sequence([weekdayName], bareWeekday),
  sequence(['today|tomorrow'], (name) => current('day', name === 'today' ? 0 : 1)),
);

const offset = either(
  sequence([comingDay, 'week', NO_NOUN], (day) => shifted(day, { week: 1 }, 1)),
  sequence(['in', cardinal, '(?:business|working) days?'], (_, count) => workingDaysAhead(count)),
  sequence(['(?:the )?next (?:business|working) day'], () => workingDaysAhead(1)),
  after(
    String.raw`\b(?:(?:remind|wake|ping|call) (?:me|us)(?: up)? after|timer for)`,
    sequence([amount, NOT_OF], (length) => fromNow(length, 1)),
  ),
  sequence(['the', weekdayName, lexicon({ 'after|following': 1, before: -1 }), plainDay], (_, name, sign, day) =>
    weekdayFrom(day, name, sign),
  ),
  sequence(
    [
      'in(?: (?:exactly|precisely|just|about|around|roughly|approximately|like|another))?',
      amount,
      optional("'? ?time"),
    ],
    (_, length) => fromNow(length, 1),
  ),
  sequence([amount, lexicon({ 'from now|later|hence': 1, 'ago|back(?! to)': -1 })], (length, sign) =>
    fromNow(length, sign),
  ),
  sequence([amount, lexicon({ 'from|after': 1, before: -1 }), plainDay], (length, sign, day) =>
    shifted(day, length, sign),
  ),
  sequence([lexicon({ 'a week(?: on)?': 1, '(?<!for )(?:a fortnight|two weeks) on': 2 }), comingDay], (weeks, day) =>
    shifted(day, { week: weeks }, 1),
  ),
  sequence([/the day/, lexicon({ after: 1, before: -1 }), plainDay], (_, sign, day) => shifted(day, { day: 1 }, sign)),
);

const numberedPart = either(
  sequence([nth, '(?:business|working) day (?:of|in)', ofPeriod], (number, _, of) =>
    Math.abs(number) === 1 ? of((period) => workingDayOf(period, number)) : undefined,
  ),
  sequence([nth, unit, 'of|in', ofPeriod], (number, name, _, of) => of((period) => nthOf(period, number, name))),
  sequence([/(?:the )?week (?:of|commencing|starting)|w\/c/, plainDay], (_, day) => weekOf(day)),
);

export const day = either(
  plainDay,
  offset,
  numberedPart,
  sequence([either(offset, numberedPart), optional(/[.,]/), 'on(?: the)?', weekdayName], (within, _, __, name) =>
    weekdayOf(within, name),
  ),
  sequence([weekdayName, 'of|in', numberedPart], (name, _, within) => weekdayOf(within, name)),
  sequence([weekdayName, optional(','), offset], (name, _, within) => weekdayOf(within, name)),
);

const dayRange = either(
  sequence([month, theDay, THROUGH, theDay, inYear], (number, first, _, last, one) => daysOf(one, number, first, last)),
  sequence([theDay, THROUGH, theDay, optional('of'), month, inYear], (first, _, last, __, number, one) =>
    daysOf(one, number, first, last),
  ),
  sequence([shortDate, THROUGH, slashedDate], (first, _, last) => between(first, last)),
  sequence([slashedDate, THROUGH, numericDate], (first, _, last) => between(first, last)),
  sequence([/the/, ordinal, THROUGH, /the/, ordinal, NO_NOUN], (_, first, __, ___, last) =>
    between(dayOfAnyMonth(first), dayOfAnyMonth(last)),
  ),
);

function daysOf(one: When | undefined, number: number, first: number, last: number): When | undefined {
  const [from, to] = [date(one, number, first), date(one, number, last)];
  return from && to && first < last ? between(from, to) : undefined;
}

const comingWeekend = nearest('week', weekendOf);

export const period = either(
  sequence(
    [
      /the (?:past|last)|past/,
      either(
        amount,
        sequence([unit], (name) => ({ [name]: 1 })),
        sequence([/few|several/, /days|weeks|months|years/], (_, name) => ({ [name.slice(0, -1)]: 4 })),
      ),
      NOT_OF,
    ],
    (_, length) => stretch(length, -1),
  ),
  sequence([lexicon({ '(?:the )?(?:next|coming)': 1, 'last|previous': -1 }), amount, NOT_OF], (sign, length) =>
    stretch(length, sign),
  ),
  sequence(
    [lexicon({ '(?:the )?first': 1, '(?:the )?(?:last|final)': -1 }), amount, 'of|in', ofPeriod],
    (sign, length, _, of) => of((whole) => edgeOf(whole, length, sign)),
  ),
  sequence(
    [lexicon({ 'later (?:this|in the)|the rest of (?:this|the)': 1, 'earlier (?:this|in the)': -1 }), unit],
    (sign, name) => restOf(name, sign),
  ),
  countedPeriod,
  datedPart,
  after(LEADS_TO_PERIOD, either(barePart, yearNumber)),
  sequence([/(?=january|february|september|october|november|december)/, barePart], (_, when) => when),
  sequence([barePart, THROUGH, either(datedPart, barePart)], (first, _, last) => between(first, last)),
  after(
    LEADS_TO_PERIOD,
    sequence([yearNumber, THROUGH, yearNumber], (first, _, last) => between(first, last)),
  ),
  sequence([portion, ofPeriod], (part, of) => of((whole) => portionOf(whole, part))),
  sequence([direction, 'weekend'], (number) => (number === 0 ? comingWeekend : weekendOf(current('week', number)))),
  sequence([/this coming weekend|(?<=(?:over|at|for|during) )the weekend/], () => comingWeekend),
  dayRange,
);
