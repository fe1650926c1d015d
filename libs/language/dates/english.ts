import { type When, between, current, fromNow, lasting, shifted, timeShifted } from './calendar.js';
import { type DayPart, DAY_PARTS, doubtful, endOfDay, partOf, thisTimeOn, timeOn, timesOn } from './clock.js';
import { day, period } from './english-dates.js';
import { NO_NOUN, THROUGH } from './english-periods.js';
import { anyTime, certainTime, clearTime, face, looseFace, time, times } from './english-times.js';
import { amount, dayPart } from './english-words.js';
import { after, either, lexicon, optional, provided, sequence } from './grammar.js';
import { zone } from './zones.js';

const dayAndPart = either<[When, DayPart | undefined]>(
  sequence([day, optional(sequence([optional(',? ?in the|at'), dayPart], (_, part) => part))], (when, part) => [
    when,
    part,
  ]),
  sequence([lexicon({ this: 0, last: -1 }), dayPart], (offset, part) => [current('day', offset), part]),
  sequence(['tonight|tonite'], () => [current('day'), DAY_PARTS.evening]),
  sequence([optional('the'), dayPart, 'of', day], (_, part, __, when) => [when, part]),
  sequence(['the', dayPart, lexicon({ after: 1, before: -1 }), day], (_, part, sign, when) => [
    shifted(when, { day: 1 }, sign)!,
    part,
  ]),
  sequence(['in the', dayPart, optional('on|,'), day], (_, part, __, when) => [when, part]),
);
const onDay = sequence([optional(zone), optional(/,? ?on|[,-]|for|of/), dayAndPart], (_, __, value) => value);

const AT = String.raw`\b(?:at|by|around)(?: about| like| exactly| approximately)?|@`;
/** A bare number after these is an hour, as it is not in "a table for 4" or "cut it to 3". */
const SETS_HOUR = String.raw`\b(?:alarm|reminder|scheduled|booked|set) for|\b(?:mov|push|reschedul|postpon)\w+ [^.,]{0,30}\bto|\bmake it`;
/** In "10 tonight" the number is an hour, unless it belongs to a noun, as in "episode 10 tonight". */
const NO_NOUN_BEHIND = String.raw`^|[,.:;]|'s|\b(?:is|say|about|until|till|before|after|from|or|me|you|him|her|them|us|out|up|over|meet|starts?|starting)`;
/** After these it is one with any day, as in "back 8 tomorrow". */
const COMES_OR_GOES = String.raw`\b(?:back|there|home|(?:leav|arriv|com)(?:es?|ing)|return(?:s|ing)?|go)`;

const moment = either<When>(
  sequence([dayAndPart], ([when, part]) => partOf(when, part)),
  sequence([dayAndPart, time, optional('at night|tonight')], ([when, part], value, night) =>
    timeOn(when, value, night ? DAY_PARTS.evening : part),
  ),
  sequence([dayAndPart, looseFace, NO_NOUN], ([when, part], value) => part && timeOn(when, value, part)),
  sequence([either(clearTime, after(`${AT}|${SETS_HOUR}|${COMES_OR_GOES}`, looseFace)), onDay], (value, [when, part]) =>
    timeOn(when, value, part),
  ),
  sequence([after(NO_NOUN_BEHIND, looseFace), onDay], (value, [when, part]) =>
    part || value.minute ? timeOn(when, value, part) : undefined,
  ),
  sequence(['in the', dayPart, time, optional(onDay)], (_, part, value, on) => timeOn(on?.[0], value, part)),
  sequence([amount, lexicon({ after: 1, before: -1 }), certainTime, optional(onDay)], (length, sign, value, on) =>
    timeShifted(timeOn(on?.[0], value, on?.[1]), length, sign),
  ),
  sequence(['this time', day], (_, when) => thisTimeOn(when)),
  sequence(
    [
      provided(/(?! ?(?:\d+[ap]\b|midnight|noon|midday))|(?<=(?:at|by|before|until) )|(?<=(?:to|for) )(?!\d)/),
      certainTime,
    ],
    (_, value) => timeOn(undefined, value),
  ),
  after(
    String.raw`\b(?:at|by|until)`,
    sequence([face], (value) => timeOn(undefined, value)),
  ),
  after(
    `${AT}|${SETS_HOUR}`,
    sequence([looseFace, provided(/(?![./:]\d|%)/), NO_NOUN], (value) => doubtful(timeOn(undefined, value))),
  ),
  after(
    String.raw`\b(?:is|for|to|around|before|after|remind me)|,`,
    sequence([face], (value) => doubtful(timeOn(undefined, value))),
  ),
  sequence([day, /,? ?(?:by |at )?(?:(?:the )?end of (?:the )?day|eod)/], endOfDay),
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
