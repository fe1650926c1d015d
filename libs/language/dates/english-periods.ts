import { type When, current, derive, monthsOf, nearest, strictly, year } from './calendar.js';
import { direction, monthName, ordinal, season, spelledNumber, unit } from './english-words.js';
import { either, lexicon, optional, provided, sequence, word } from './grammar.js';
import { NUMBER_ENDS, YEAR, numericMonth, shortYear } from './numeric.js';

export const LEADS_TO_DAY = String.raw`\b(?:on|by|due|until|till|before|after|from|since|between|starting|through)`;
export const LEADS_TO_PERIOD = String.raw`\b(?:in|during|since|until|till|by|before|after|from|between|through|throughout|around|over)(?: the)?`;
const CLOCK_TIME = String.raw`(?:\d\d?[:.h]\d\d|noon|midnight|(?:half|quarter) past|\w+(?: thirty)? ?(?:[ap]\.?m|o'? ?clock)\b|\w+ (?:thirty|in the (?:morning|afternoon|evening)|at night))`;
/** What may follow a date, where a noun would show it to be something else: "the 15th floor", "Christmas tree". */
export const NO_NOUN_AHEAD = String.raw`(?= ?(?:$|[^a-z\d -]|- )| (?:at|in|on|and|or|to|for|from|with|so|but|if|is|was|i|we|you|then|around|by|until|through|after|before|because|when|please|this|next|last|works?|would|will|though|instead|right|okay|ok|not|u[mh]|today|tomorrow|tonight|sharp|morning|afternoon|evening|about|that|remind)\b| ${CLOCK_TIME})`;
export const NO_NOUN = provided(NO_NOUN_AHEAD);
export const NOT_OF = provided('(?! of (?!course))');
/** "Moved from Monday to Friday" names two dates and not the days between. */
const RESCHEDULED = String.raw`\b(?:mov|push|chang|reschedul|postpon|shift|bump|switch|slipp)(?:e|ed|es|ing)?\b[^.]{0,30} from [^.]{1,36}`;
export const THROUGH = word(`(?<!${RESCHEDULED})to|through|thru|until|till|[-–—~]|and(?<=between .{1,44})`);

export const nextOrLast = (offset: number, when: When) => strictly(offset > 0 ? 'future' : 'past', when);

// Years

export const yearNumber = either(
  sequence(
    [`${YEAR}${NUMBER_ENDS}(?! ?(?:bytes|tokens|ms|px|words|steps|people|users|rows|dollars|miles)\\b)`],
    (text) => year(Number(text)),
  ),
  sequence([lexicon({ 'twenty|two thousand(?: and)?': 2000, nineteen: 1900 }), spelledNumber], (century, rest) =>
    rest >= 10 || century === 2000 ? year(century + rest) : undefined,
  ),
);
export const namedYear = either(
  yearNumber,
  sequence([direction, 'year'], (offset) => current('year', offset)),
);
export const inYear = optional(
  either(
    sequence([optional(/,? ?(?:of|in)|[,/-]/), namedYear], (_, one) => one),
    sequence([/,? ?'\d\d|(?<=\d[/-][a-z]{3,9})[/-]\d\d|(?<=\d[a-z]{3})\d\d/], (text) =>
      shortYear(Number(text.slice(-2))),
    ),
  ),
);

// Months and longer

export const month = sequence([monthName, optional(/(?<! [a-z]{4,9}|may)\.(?= ?\d)/)], (number) => number);
type Months = [first: number, count: number, isSeason?: boolean];
const partOfYear = either<Months>(
  sequence([month], (number) => [number, 1]),
  sequence([season], (first) => [first, 3, true]),
  sequence([/q[1-4]/], (text) => [Number(text[1]) * 3 - 2, 3]),
  sequence([/h[12]/], (text) => [Number(text[1]) * 6 - 5, 6]),
);
const nearestPart = (part: Months) => nearest('year', (one) => monthsOf(one, ...part));
export const barePart = sequence([partOfYear, provided(/(?!'s| boot| framework| \d\d?(?!\d))/)], nearestPart);

export const datedPart = either(
  sequence([partOfYear, inYear], (part, one) => one && monthsOf(one, ...part)),
  sequence([yearNumber, optional('-'), partOfYear], (one, _, part) => monthsOf(one, ...part)),
  sequence([direction, partOfYear, provided('(?<!this may)|(?! [a-z])')], (offset, part) => {
    if (offset !== 0) return nextOrLast(offset, nearestPart(part));
    // A season that spans the new year may have begun in the last.
    return derive(monthsOf(current('year'), ...part), (period, viewpoint) =>
      part[2] && period.start.month === 12 ? nearestPart(part)(viewpoint) : period,
    );
  }),
  numericMonth,
);

export const countedPeriod = either(
  sequence([direction, unit, NOT_OF], (offset, name) => (name === 'day' ? undefined : current(name, offset))),
  sequence([optional('the'), unit, lexicon({ 'after next': 2, 'before last': -2 })], (_, name, offset) =>
    current(name, offset),
  ),
);
const namedPeriod = either(countedPeriod, datedPart, yearNumber);

/** Builds on a period, and if its words leave the year or month open, picks the nearest result. */
export const ofPeriod = either<(build: (period: When) => When) => When>(
  sequence([namedPeriod], (period) => (build) => build(period)),
  sequence([partOfYear], (part) => (build) => nearest('year', (one) => build(monthsOf(one, ...part)))),
  sequence([optional('the'), unit], (_, name) => (name === 'day' ? undefined : (build) => nearest(name, build))),
);
export const nth = sequence([optional('the'), either(ordinal, lexicon({ 'last|final': -1 }))], (_, number) => number);

export const week = either(
  sequence([direction, 'week'], (offset) => current('week', offset)),
  sequence([optional('the'), 'week', lexicon({ 'after next': 2, 'before last': -2 })], (_, __, offset) =>
    current('week', offset),
  ),
);
