import type { Amount, Portion, Unit } from './calendar.js';
import { DAY_PARTS } from './clock.js';
import { either, lexicon, optional, sequence } from './grammar.js';
import { ENGLISH_HOLIDAYS } from './holidays.js';

const numbered = (words: string, from = 1, step = 1) =>
  lexicon(Object.fromEntries(words.split(/\s+/).map((name, index) => [name, from + index * step])));

const small = numbered(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`);
const smallOrdinal =
  numbered(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`);
const tens = numbered('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10);
const compound = (units: typeof small) =>
  sequence([tens, optional('-'), units], (ten, _, unit) => (unit < 10 ? ten + unit : undefined));

export const spelledNumber = either(small, tens, compound(small));
export const cardinal = either(sequence([/\d{1,3}/], Number), spelledNumber);
export const ordinal = either(
  sequence([/\d\d?(?:st|nd|rd|th)/], (text) => parseInt(text)),
  smallOrdinal,
  compound(smallOrdinal),
  lexicon({ thirtieth: 30 }),
);

export const MONTHS = `jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)?
  nov(?:ember)? dec(?:ember)?`;
export const monthName = numbered(MONTHS);
export const weekdayName = numbered('monday tuesday wednesday thursday friday saturday sunday');
export const weekdayPlural = numbered('mondays tuesdays wednesdays thursdays fridays saturdays sundays');
export const shortWeekday = numbered('mon tues? weds? thu(?:rs?)? fri sat sun');
export const anyWeekday = either(weekdayName, shortWeekday);

/** The first month of each, in the northern hemisphere. */
export const season = lexicon({ spring: 3, summer: 6, 'autumn|fall': 9, winter: 12 });
export const unit = lexicon<Unit>({ day: 'day', week: 'week', month: 'month', quarter: 'quarter', year: 'year' });
export const direction = lexicon({
  'th(?:is|e) coming|this upcoming|(?:the )?(?:next|following|upcoming)': 1,
  'this past|(?:the )?(?:last|previous)': -1,
  'this|(?:the )?current': 0,
});

export const dayPart = lexicon({
  '(?:early |late )?morning': DAY_PARTS.morning,
  'lunch ?time': DAY_PARTS.noon,
  '(?:early |late )?afternoon': DAY_PARTS.afternoon,
  '(?:early |late )?(?:evening|night)': DAY_PARTS.evening,
});

export const portion = lexicon<Portion>({
  '(?:the )?end of(?: the)?': 'last day',
  '(?:the )?start of(?: the)?': 'first day',
  'early(?: in)?|(?:the )?beginning of(?: the)?': 'early',
  '(?:the )?middle of(?: the)?|mid-?': 'middle',
  'late(?: in)?': 'late',
  '(?:the )?first half of(?: the)?': 'first half',
  '(?:the )?second half of(?: the)?': 'second half',
});

export const holiday = lexicon(ENGLISH_HOLIDAYS);

const measure = lexicon<[keyof Amount, number]>({
  'sec(?:ond)?s|(?<=\\d ?)sec': ['second', 1],
  'min(?:ute)?s?|(?<=\\d)m(?= ?(?:$|[,.!?]|to ))': ['minute', 1],
  'hours?|hrs?|(?<=\\d)h': ['hour', 1],
  'days?|nights(?= from| ago)': ['day', 1],
  'weeks?|wks?': ['week', 1],
  'fortnights?': ['week', 2],
  'months?': ['month', 1],
  'years?|yrs?': ['year', 1],
  'decades?': ['year', 10],
});
const count = either(
  sequence([cardinal, optional('more')], (number) => number),
  sequence([/\d\d?\.\d\d?/], Number),
  lexicon({
    '(?:a )?couple(?: of)?': 2,
    'half an?|(?:a )?half(?=[ -]hour)-?': 0.5,
    '(?:a|one) hundred': 100,
    'an?': 1,
  }),
);
const simpleAmount = either<Amount>(
  lexicon({ '(?:a )?quarter (?:of an )?hour': { minute: 15 }, 'three[ -]quarters of an hour': { minute: 45 } }),
  sequence(
    [count, optional('and a half'), measure, optional('and a half')],
    (number, half, [name, size], halfAfter) => {
      const total = (number + (half || halfAfter ? 0.5 : 0)) * size;
      return name === 'year' && total % 1 ? { month: total * 12 } : { [name]: total };
    },
  ),
);
const furtherAmount = optional(sequence([optional(',|and'), simpleAmount], (_, more) => more));
export const amount = either<Amount>(
  sequence(
    [count, 'hours?', lexicon({ 'fifteen|and a quarter': 15, twenty: 20, thirty: 30, 'forty[ -]five': 45 })],
    (hour, _, minute) => ({
      hour,
      minute,
    }),
  ),
  sequence([simpleAmount, furtherAmount, furtherAmount], (a, b, c) => ({ ...a, ...b, ...c })),
);
