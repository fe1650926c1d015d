import { number, upTo } from '../chinese-dates.js';
import { either, lexicon, optional, provided, sequence } from '../grammar.js';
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
import { onMonthDays, type Parts } from './rule.js';

const WEEK = '(?:周|星期|礼拜)';
const AND = /[、，,和跟及与]/;
const EVERY = '每逢|每个?|逢';

const dayName = lexicon({ '一|1': 1, '二|2': 2, '三|3': 3, '四|4': 4, '五|5': 5, '六|6': 6, '[日天]|7': 7 });
/** In 每周三五点 the 五 is an hour, and in 每周三次 the 三 is a count. */
const day = sequence([dayName, provided('(?![点时次遍回:号个起定直般]|小时)')], (value) => value);
const dayRange = sequence([day, `[到至~-]${WEEK}?`, day], (first, _, last) => weekdaysBetween(first, last));
const dayOrRange = either(
  dayRange,
  sequence([day], (value) => [value]),
  lexicon({ 末: WEEKEND }),
);
/** What follows the first 周, as in 周一三五 or 周二和周四. */
const days = sequence([several(dayOrRange, new RegExp(`${AND.source}?每?${WEEK}|${AND.source}`))], (lists) =>
  lists.flat(),
);
const weekdays = either<number[]>(
  sequence([WEEK, days], (_, list) => list),
  lexicon({ 工作日: WORKING_DAYS, 双休日: WEEKEND }),
);

/** 隔一天 leaves a day between, while 每隔三天 is mostly said for every three days. */
const interval = either(
  lexicon({ '每?隔一?个?': 2, [EVERY]: 1 }),
  sequence(['每?隔|每', number, optional('个')], (_, count) => count || undefined),
);
const clockUnit = lexicon({ 分钟: 'MINUTELY', '小时|钟头': 'HOURLY' });
const calendarUnit = lexicon({ '[天日晚早]': 'DAILY', [WEEK]: 'WEEKLY', 月: 'MONTHLY', 年: 'YEARLY' });
const months = either(
  sequence([interval, '月'], (count) => count),
  lexicon({ '每个?季度': 3, 每半年: 6 }),
);

const place = either<number>(
  sequence(['第', upTo(5), optional('个')], (_, value) => value),
  lexicon({ 最后一个: -1 }),
);
const monthDays = either<Parts>(
  sequence(
    [
      several(
        sequence([upTo(31), optional('[号日]')], (value) => value),
        AND,
      ),
      provided('(?<=[号日])'),
    ],
    (list) => onMonthDays(list),
  ),
  sequence([several(place, AND), weekdays], (places, list) => nthWeekdays(places, list)),
  lexicon({ '最后一[天日]|月?[底末]': onMonthDays([-1]), '第一天|月?初': onMonthDays([1]) }),
);

/** 下周一周二 are two days of one week. */
const NOT_ONE_WEEK = provided(`(?<![上下这本]个?(?:${WEEK}.${AND.source}?)*)`);

export const chineseCadence = either<Cadence>(
  sequence([interval, calendarUnit], (count, name) => every(name, count)),
  sequence(['每隔?|隔', optional(number), optional('个'), clockUnit], (lead, count, _, name) =>
    lead === '隔' ? undefined : every(name, count),
  ),
  lexicon({
    '(?<![今明后昨前那这当春夏秋冬])天天': every('DAILY'),
    '(?<![今明后去前\\d])年年': every('YEARLY'),
    '每隔?半个?小时': every('MINUTELY', 30),
  }),
  sequence([/[每一][天日][吃服喝用]?/, upTo(4), '次'], (_, timesADay) => ({ ...every('DAILY'), timesADay })),

  sequence([interval, optional(`${WEEK}的?`), weekdays], (count, _, list) => weeklyOn(list, count)),
  sequence([provided('(?<![个\\d一二两三四五六七八九十])'), '工作日'], () => weeklyOn(WORKING_DAYS)),
  sequence([NOT_ONE_WEEK, weekdays, '每天'], (_, list) => weeklyOn(list)),
  sequence([NOT_ONE_WEEK, weekdays], (_, list) =>
    // Three days run together, as in 周一三五, are a timetable.
    list.length === 3 && list[2]! - list[0]! === 4 ? weeklyOn(list) : ifHabit(weeklyOn(list)),
  ),

  sequence([months], (count) => every('MONTHLY', count)),
  sequence([months, optional('的'), monthDays], (count, _, parts) => every('MONTHLY', count, parts)),
);
