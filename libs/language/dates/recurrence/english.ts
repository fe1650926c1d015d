import { anyWeekday, cardinal, monthName, ordinal } from '../english-words.js';
import { either, lexicon, optional, provided, type Rule, sequence } from '../grammar.js';
import {
  type Cadence,
  every,
  ifHabit,
  nthWeekdays,
  WEEKEND,
  weekdaysBetween,
  weeklyOn,
  WORKING_DAYS,
} from './cadence.js';
import { several } from './lists.js';
import { onMonthDays, onWeekdays, type Parts } from './rule.js';

const AND = /,? ?(?:and|&)(?: on| every)?(?: the)?|[,/]/;
const PART_OF_DAY = '(?:morning|afternoon|evening|night|lunchtime)';

const pluralWeekday = lexicon({
  mondays: 1,
  tuesdays: 2,
  wednesdays: 3,
  thursdays: 4,
  fridays: 5,
  saturdays: 6,
  sundays: 7,
});
const weekday = either(anyWeekday, pluralWeekday);
const weekdaySet = lexicon({
  'week ?days?|week ?nights?|work(?:ing)? ?days?|business days?': WORKING_DAYS,
  'weekends?': WEEKEND,
});
const weekdayRange = sequence([weekday, /to|through|thru|[-–]/, weekday], (first, _, last) =>
  weekdaysBetween(first, last),
);
const weekdays = sequence(
  [
    several(
      either(
        weekdayRange,
        weekdaySet,
        sequence([weekday], (day) => [day]),
      ),
      AND,
    ),
  ],
  (lists) => lists.flat(),
);
const allBut = sequence([/,? ?(?:except|but|apart from)(?: for| on| at| not on)?/, weekdays], (_, days) =>
  weekdaysBetween(1, 7).filter((day) => !days.includes(day)),
);

const interval = either(
  lexicon({ 'every (?:other|second|2nd)|alternate': 2, 'every single|every|each': 1 }),
  sequence(['every', cardinal], (_, count) => count || undefined),
);
const unit = lexicon({
  'min(?:ute)?s?': 'MINUTELY',
  'hours?|hrs?': 'HOURLY',
  [`days?|${PART_OF_DAY}s?`]: 'DAILY',
  'weeks?': 'WEEKLY',
  'months?': 'MONTHLY',
  'years?': 'YEARLY',
});
const adverb = lexicon({
  hourly: every('HOURLY'),
  'daily|nightly|everyday': every('DAILY'),
  'fortnightly|bi-?weekly': every('WEEKLY', 2),
  weekly: every('WEEKLY'),
  monthly: every('MONTHLY'),
  quarterly: every('MONTHLY', 3),
  'yearly|annually': every('YEARLY'),
});
/** "The weekly report is due on Friday" names one Friday. */
const NOT_BEFORE_NOUN = provided(/(?! (?!(?:at|on|from|until|till|for|starting|and|in|to|around|by|except)\b)[a-z])/);

const period = either<Cadence>(
  sequence([interval, unit], (count, name) => every(name, count)),
  sequence(['every', ordinal, unit], (_, count, name) => every(name, count)),
  sequence(['once (?:a|an|per)', unit], (_, name) => every(name)),
  sequence([adverb, NOT_BEFORE_NOUN], (cadence) => cadence),
  lexicon({
    'every half(?: an)? hour': every('MINUTELY', 30),
    'every fortnight': every('WEEKLY', 2),
    '(?:every|each) quarter': every('MONTHLY', 3),
    [`(?:in the|on) ${PART_OF_DAY}s`]: every('DAILY'),
  }),
  sequence(
    [
      either(
        lexicon({ twice: 2 }),
        sequence([cardinal, 'times'], (count) => count),
      ),
      '(?:a|per|every|each) day|daily',
    ],
    (timesADay) => ({ ...every('DAILY'), timesADay }),
  ),
);

const places = several(either(ordinal, lexicon({ last: -1 })), AND);
const NOT_A_RANK = provided(
  /(?! (?!(?:of|at|on|from|until|till|for|starting|and|in|to|around|by|every|each|monthly|i|we)\b)[a-z])/,
);
const nthWeekday = sequence([places, weekdays], nthWeekdays);
const monthDays = either<Parts>(
  nthWeekday,
  sequence([places, either(lexicon({ day: true }), NOT_A_RANK)], (days) => onMonthDays(days)),
  lexicon({ end: onMonthDays([-1]), 'start|beginning': onMonthDays([1]) }),
);
const monthly = sequence([period], (cadence) => (cadence.parts.FREQ === 'MONTHLY' ? cadence : undefined));
const on = ({ parts }: Cadence, days: Parts): Cadence => ({ parts: { ...parts, ...days } });

/** "Two weekends" is a length of time. */
const NOT_COUNTED = provided(/(?<!(?:\b(?:two|three|four|five|few|several|many|of)|\b(?:in|for|next|last) \d+) )/);

const dayOf = sequence([either(ordinal, cardinal), optional('of')], (day) => day);
const dayOfYear = sequence([optional(dayOf), monthName], (_, month) => month);
/** Reads nothing, so that the date in "every June 12th" is left to the date grammar. */
const beforeDate: Rule<boolean> = (input, end) => (dayOfYear(input, end).length ? [{ value: true, end }] : []);

export const englishCadence = either<Cadence>(
  period,
  // "The daily standup at 9:30" repeats, unless one day is named.
  sequence(['daily|nightly'], () => ({ ...every('DAILY'), needsNoDate: true })),
  sequence(['every|each', beforeDate], () => every('YEARLY')),
  sequence([period, allBut], (cadence, days) =>
    cadence.parts.FREQ === 'DAILY' && days.length ? { ...cadence, ...weeklyOn(days) } : undefined,
  ),
  sequence([period, optional(/,? ?on|,/), weekdays], (cadence, _, days) =>
    cadence.parts.FREQ === 'WEEKLY' ? on(cadence, onWeekdays(days)) : undefined,
  ),
  sequence([weekdays, optional(','), period], (days, _, cadence) =>
    cadence.parts.FREQ === 'WEEKLY' ? on(cadence, onWeekdays(days)) : undefined,
  ),
  sequence([interval, weekdays], (count, days) => weeklyOn(days, count)),
  sequence([provided(/(?=[a-z]+(?:days|ends|nights)\b)/), NOT_COUNTED, weekdays], (_, __, days) => weeklyOn(days)),
  sequence([weekdays, `${PART_OF_DAY}s`], (days) => weeklyOn(days)),
  sequence([provided(/(?<!\b(?:this|next|last|coming) )/), weekdays], (_, days) => ifHabit(weeklyOn(days))),

  sequence([monthly, /,? ?(?:on|at|by) the/, monthDays], (cadence, _, days) => on(cadence, days)),
  sequence([monthDays, optional('of|in|,'), monthly], (days, _, cadence) => on(cadence, days)),
  sequence(['every|each', monthDays, 'of the month'], (_, days) => every('MONTHLY', 1, days)),
  sequence(['every|each', nthWeekday], (_, days) => every('MONTHLY', 1, days)),
  sequence([nthWeekday, 'of the month'], (days) => every('MONTHLY', 1, days)),
  sequence([monthDays, 'of the month'], (days) => ifHabit(every('MONTHLY', 1, days))),
  sequence(['on the', monthDays, provided('(?! of)')], (_, days) => ifHabit(every('MONTHLY', 1, days))),
);
