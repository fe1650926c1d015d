import type { Period, When } from './calendar.js';
import { isLengthOfTime } from './lengths.js';

const WEEKDAYS = '(?:mon|tues|wednes|thurs|fri|satur|sun)days';
const REPEATS_BEFORE = new RegExp(
  String.raw`(?:\b(?:every|each)(?: other| single)?(?: (?:day|weekday|morning|afternoon|evening|night|week|month|year))?|\b(?:${WEEKDAYS}|weekdays|weekends|daily|nightly|weekly|monthly|yearly|annually|mornings|evenings))(?: (?:on|at|in|by|from|around|between|is|are))* ?$|` +
    '(?:每[个逢隔]?(?:[天日晚早年月周]|星期|礼拜|季度|工作日|周[一二三四五六日]{1,6})?|天天|工作日|逢)[的都在 ]{0,2}$',
);
const REPEATS_AFTER = new RegExp(
  `^,? (?:(?:of |on )?(?:every|each) |daily|(?:on )?(?:${WEEKDAYS}|weekdays|weekends))|^ (?:mornings|afternoons|evenings|nights)`,
);
const HABIT =
  /(?:\b(?:usually|always|normally|typically)\b[^.,;!?]{0,30}|(?:通常|一般|平时|总是|经常|习惯)[^，。,;!?]{0,8})$/;
const WORKING_WEEK = /^(?:mon(?:day)? ?(?:to|through|-) ?fri(?:day)?|(?:周|星期)一[到至-](?:周|星期)五)/;
const LIST_GOES_ON = /^(?:[ ,、，/&和或及跟]|and|or|at){0,6}$/;

/** Where the same figures are a version, a score or a day of a lunar month that is not read. */
const NAMES_OTHERWISE =
  /(?:\b(?:v|version|build|port|ratio|scored?|rated)|版本号?[是为]?|端口|比例|[农阴旧]历的?|[正腊闰])[ :]?$/;

export interface Occurrence {
  text: string;
  index: number;
  end: number;
  when: When;
  period: Period;
}

export const leadOf = (text: string, index: number, length = 44) => text.slice(Math.max(0, index - length), index);

/** "Every Monday" names no date. `recurredUntil` is where the last such phrase ended, as a list may continue it. */
export function recurs({ text, index, end, period }: Occurrence, recurredUntil: number): boolean {
  if (period.basis !== 'chosen') return false;
  const lead = leadOf(text, index);
  return (
    REPEATS_BEFORE.test(lead) ||
    REPEATS_AFTER.test(text.slice(end, end + 20)) ||
    HABIT.test(lead) ||
    WORKING_WEEK.test(text.slice(index, end)) ||
    (index - recurredUntil < 12 && LIST_GOES_ON.test(text.slice(recurredUntil, index)))
  );
}

export function meansSomethingElse({ text, index, end }: Occurrence): boolean {
  return NAMES_OTHERWISE.test(leadOf(text, index)) || isLengthOfTime(text.slice(index, end), leadOf(text, index, 100));
}
