import { type When, date, monthsOf, year } from './calendar.js';
import { type Clock, clock } from './clock.js';
import { type Rule, after, either, sequence } from './grammar.js';
import { writesDayFirst } from './regions.js';

export const numbersIn = (text: string) => text.match(/\d+/g)!.map(Number) as [number, number, number];

export const YEAR = String.raw`(?:19|20)\d\d`;
/** Not the rest of a version, address or longer name. */
export const NUMBER_ENDS = String.raw`(?![./:]\d|%)`;

export const shortYear = (number: number) => year(number + (number < 70 ? 2000 : 1900));

/** Month first, unless only the other order is a date. */
export function monthAndDay(first: number, second: number, ofYear?: When): When | undefined {
  return date(ofYear, first, second) ?? date(ofYear, second, first);
}

/** In the order that is usual where the speaker is. */
function inLocalOrder(first: number, second: number, ofYear?: When): When | undefined {
  const [monthFirst, dayFirst] = [monthAndDay(first, second, ofYear), monthAndDay(second, first, ofYear)];
  return (
    monthFirst && dayFirst && ((viewpoint) => (writesDayFirst(viewpoint.instant) ? dayFirst : monthFirst)(viewpoint))
  );
}

/** Dates in figures that give their year, and so need no words around them. */
export const numericDate: Rule<When> = either(
  after(
    String.raw`\b(?:on|due|dated|until|by|back)`,
    sequence([String.raw`${YEAR} ?[01]\d ?[0-3]\d`], (text) => {
      const [number, month, day] = numbersIn(text.replace(/(\d{4}) ?(\d\d) ?/, '$1 $2 '));
      return date(year(number), month, day);
    }),
  ),
  sequence([String.raw`${YEAR}(?: ?- ?\d\d? ?- ?| ?/ ?\d\d? ?/ ?|\.\d\d?\.)\d\d?(?![./]\d)`], (text) => {
    const [number, month, day] = numbersIn(text);
    return date(year(number), month, day);
  }),
  sequence(
    [
      String.raw`\d\d?(?:(?: ?- ?\d\d? ?- ?| ?/ ?\d\d? ?/ ?|\.\d\d?\.)${YEAR}|/\d\d?/\d\d|(?<=\bon \d\d?)(?:-\d\d?-|\.\d\d?\.)\d\d)${NUMBER_ENDS}`,
    ],
    (text) => {
      const [first, second, number] = numbersIn(text);
      const ofYear = number < 100 ? shortYear(number) : year(number);
      // Where dots part the figures, the day comes first.
      return text.includes('.') ? monthAndDay(second, first, ofYear) : inLocalOrder(first, second, ofYear);
    },
  ),
);

export const numericMonth = sequence([String.raw`${YEAR}[-/](?:0[1-9]|1[0-2])(?![-./]\d)`], (text) => {
  const [number, month] = numbersIn(text);
  return monthsOf(year(number), month);
});

export const slashedDate = sequence(
  [String.raw`(?!24/7)\d\d?/\d\d?${NUMBER_ENDS}(?! (?:of|cups?|inch|mile|stars?)\b)`],
  (text) => {
    const [first, second] = numbersIn(text);
    return inLocalOrder(first, second);
  },
);

export const digitalClock: Rule<Clock> = sequence([/\d\d?:[0-5]\d(?::[0-5]\d)?/], (text) => {
  const [hour, minute, second] = numbersIn(text);
  const time = clock(hour, minute, text.startsWith('0'));
  return time && { ...time, second };
});
