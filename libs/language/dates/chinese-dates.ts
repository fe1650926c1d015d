import {
  type Amount,
  type Portion,
  type When,
  bareWeekday,
  current,
  date,
  dayOf,
  fallingOn,
  sameDay,
  workingDaysAhead,
  fromNow,
  monthsOf,
  nearest,
  nthOf,
  nthWeekday,
  portionOf,
  shifted,
  weekdayOf,
  weekendOf,
  year,
  yearly,
} from './calendar.js';
import { either, lexicon, optional, provided, sequence, word } from './grammar.js';
import { CHINESE_HOLIDAYS } from './holidays.js';
import { lunarDate } from './lunar.js';
import { YEAR, numbersIn, numericDate, shortYear, slashedDate } from './numeric.js';

// Numbers

const digitsOf = (text: string) =>
  text.replace(/\D/g, (digit) => String({ 〇: 0, 两: 2 }[digit] ?? '零一二三四五六七八九'.indexOf(digit)));

function valueOf(text: string): number {
  const [tens, units] = text.split('十') as [string, string?];
  return units === undefined ? Number(digitsOf(text)) : Number(digitsOf(tens) || 1) * 10 + Number(digitsOf(units));
}

export const number = either(
  sequence([/\d{1,3}|[二三四五六七八九]?十[一二三四五六七八九]?|零?[一二两三四五六七八九]|零/], valueOf),
);
export const upTo = (most: number) => sequence([number], (value) => (value >= 1 && value <= most ? value : undefined));

/** 下下 is two ahead, 上 one back. */
const direction = sequence(
  [/(?:(?<![一以剩线])下{1,3}|(?<![马晚早以线加])上{1,3}|这|(?<![基成版日])本)一?个?/],
  (text) => text.split('下').length - text.split('上').length,
);
export const OF = optional('的');

// Years, months and weeks

const namedYear = either(
  sequence([`(?:${YEAR}|(?:一九|二[零〇])[零〇一二三四五六七八九]{2}) ?年`], (text) =>
    year(Number(digitsOf(text.slice(0, 4)))),
  ),
  sequence(
    [lexicon({ 大前年: -3, 前年: -2, '去年|上一年': -1, '今年|本年度?': 0, '明年|来年|下一年': 1, 后年: 2 })],
    (offset) => current('year', offset),
  ),
);
export const inYear = optional(
  either(
    sequence([namedYear, OF], (one) => one),
    sequence([/\d\d年(?=\d\d?月)/], (text) => shortYear(parseInt(text))),
  ),
);
export const monthNumber = sequence([upTo(12), /月份?/], (value) => value);
const partOfYear = either<[number, number]>(
  sequence([monthNumber], (value) => [value, 1]),
  sequence([optional('第'), upTo(4), '季度'], (_, quarter) => [quarter * 3 - 2, 3]),
);
const season = lexicon({ '春[天季]': 3, '夏[天季]': 6, '秋[天季]': 9, '冬[天季]': 12 });
const countedMonth = sequence([direction, /月份?/], (offset) => current('month', offset));
const WEEK = word(/周|星期|礼拜/);
const week = sequence([direction, WEEK, provided('(?![期边围年岁转])')], (offset) => current('week', offset));

/** Builds on a period, and if its words leave the year open, picks the nearest result. */
export const ofPeriod = either<(build: (period: When) => When) => When>(
  sequence(
    [
      either(
        namedYear,
        countedMonth,
        week,
        sequence([direction, '季度'], (offset) => current('quarter', offset)),
      ),
    ],
    (period) => (build) => build(period),
  ),
  sequence([inYear, partOfYear], (one, part) => (build) => yearly(one, (chosen) => build(monthsOf(chosen, ...part)))),
  sequence([namedYear, OF, season], (one, _, first) => (build) => build(monthsOf(one, first, 3, true))),
);
const portion = lexicon<Portion>({
  '底|(?<!周)末尾?|最后一天': 'last day',
  '初|上旬': 'early',
  '中旬|中(?![国心文午学])': 'middle',
  下旬: 'late',
  '[上前]半[年月]': 'first half',
  '[下后]半[年月]': 'second half',
});
const nth = either(
  sequence(['第', number], (_, value) => value),
  lexicon({ 最后一: -1 }),
);

export const period = either<When>(
  sequence([ofPeriod], (of) => of((whole) => whole)),
  sequence([ofPeriod, OF, optional(/[年月](?=[底末初中])/), portion], (of, _, __, part) =>
    of((whole) => portionOf(whole, part)),
  ),
  sequence(
    [
      lexicon({ 月: 'month', 年: 'year', 季度: 'quarter' } as const),
      provided(/(?<![\d一二三四五六七八九十个青少中老成周][年月])/),
      portion,
    ],
    (unit, _, part) => nearest(unit, (whole) => portionOf(whole, part)),
  ),
  sequence(
    [
      lexicon<Portion>({ 上半: 'first half', 下半: 'second half' }),
      lexicon({ 年: 'year', '个?月': 'month', 周: 'week' } as const),
    ],
    (part, unit) => nearest(unit, (whole) => portionOf(whole, part)),
  ),
  sequence([direction, /周末/], (offset) => weekendOf(current('week', offset))),
  sequence([week, OF, /周末/], weekendOf),
  sequence([/周末/], () => nearest('week', weekendOf)),
  sequence(
    [ofPeriod, OF, nth, lexicon({ '周|个?(?:星期|礼拜)': 'week', 个月: 'month', 天: 'day' } as const)],
    (of, _, value, unit) => of((whole) => nthOf(whole, value, unit)),
  ),
);

// Days

const measure = lexicon<keyof Amount>({
  '秒钟?': 'second',
  '分钟|(?<=小时.{1,4})分': 'minute',
  '小时|钟头': 'hour',
  '天|日': 'day',
  '周|星期|礼拜': 'week',
  '(?<=[个半])月': 'month',
  年: 'year',
});
const count = either(number, lexicon({ 俩: 2, 仨: 3, 一百: 100 }), sequence([/\d\.\d/], Number));
const simpleAmount = either<Amount>(
  sequence([count, optional('个'), optional('半'), measure, optional('半')], (value, _, half, unit, halfAfter) => {
    const total = value + (half || halfAfter ? 0.5 : 0);
    return unit === 'year' && total % 1 ? { month: total * 12 } : { [unit]: total };
  }),
  lexicon<Amount>({
    '半个?(?:小时|钟头)': { minute: 30 },
    半个月: { day: 15 },
    半年: { month: 6 },
    一刻钟: { minute: 15 },
    三刻钟: { minute: 45 },
  }),
);
export const amount = either<Amount>(
  simpleAmount,
  sequence([simpleAmount, /(?<=小时|钟头|分钟)零?|[零又]/, simpleAmount], (first, _, second) => ({
    ...first,
    ...second,
  })),
);

const weekdayNumber = lexicon({
  '一(?![起直般定样共些次]|下(?!午))|1': 1,
  '二|2': 2,
  '三|3': 3,
  '四|4': 4,
  '五|5': 5,
  '六|6': 6,
  '日(?![程报常记志])|天(?!气)|7': 7,
});
const weekday = sequence([WEEK, weekdayNumber, provided('(?![次遍]|小时|分钟)')], (_, value) => value);
/** 号 also numbers lines, buildings, players and sizes. */
const DAY_MARK = word(
  /[号日](?![线楼院门馆房床位口厅桌车机店库栋座路球字码文令色池游均]|方案|电池|选手|会议室|窗口|航站|站台|地铁|公路|病|教室|柜|仓|出口|登机|风球|台风|[内后前]有效)/,
);
export const dayNumber = sequence([upTo(31), DAY_MARK], (value) => value);
const dayInMonth = either(
  dayNumber,
  sequence(
    [upTo(31), provided(/(?! ?[个次天点时分年月周号日人元块万千百岁位件条名%:起些直定般样共]|\.\d)/)],
    (value) => value,
  ),
);

const holiday = lexicon(CHINESE_HOLIDAYS);
const lunarMonth = either(lexicon({ '正月|大年': 1, 冬月: 11, 腊月: 12 }), monthNumber);
const lunarDay = either(
  sequence(['初', upTo(10)], (_, value) => value),
  sequence(['廿', upTo(9)], (_, value) => 20 + value),
  sequence([upTo(30), optional('[号日]')], (value) => value),
);
/** 八月十五 could be of either calendar, but 正月 and 初八 are only lunar. */
const lunar = either(
  sequence([/[农阴旧]历的?/, lunarMonth, lunarDay], (_, month, value) => lunarDate(month, value)),
  sequence([/(?=[正冬腊]月|大年初|.{1,2}月[初廿])/, lunarMonth, lunarDay], (_, month, value) =>
    lunarDate(month, value),
  ),
);
const nearDay = lexicon({
  大大后天: 4,
  大后天: 3,
  '后天|后儿个?': 2,
  '明[天日]|明儿个?': 1,
  '今天|今日(?!头条)|今儿个?': 0,
  '昨[天日]|昨儿个?': -1,
  大前天: -3,
  前天: -2,
});

const calendarDay = either<When>(
  sequence([inYear, monthNumber, OF, dayInMonth], (one, month, _, value) => date(one, month, value)),
  sequence([countedMonth, OF, dayInMonth], (month, _, value) => dayOf(month, value)),
  sequence([/\d\d?\.\d\d?/, DAY_MARK], (text) => date(undefined, numbersIn(text)[0], numbersIn(text)[1])),
  numericDate,
);
const dayOfAnyMonth = sequence([provided(/(?<![路街巷弄道第月] ?)/), dayNumber], (_, value) =>
  nearest('month', (month) => dayOf(month, value)),
);
const namedDay = either<When>(
  sequence([nearDay, provided('(?![性失])')], (offset) => current('day', offset)),
  sequence([direction, weekday], (offset, value) => weekdayOf(current('week', offset), value)),
  sequence([week, OF, weekday], (one, _, value) => weekdayOf(one, value)),
);
const [OPEN, CLOSE] = [optional(/[,，(]/), optional(/\)/)];
export const plainDay = either<When>(
  namedDay,
  sequence([namedDay, OPEN, either(calendarDay, dayOfAnyMonth), CLOSE], (named, _, dated) => sameDay(named, dated)),
  sequence([either(namedDay, dayOfAnyMonth), OPEN, weekday, CLOSE], (when, _, value) => fallingOn(when, value)),
  sequence([weekday, OPEN, either(calendarDay, dayOfAnyMonth), CLOSE], (value, _, when) => fallingOn(when, value)),
  calendarDay,
  sequence([either(calendarDay, slashedDate), OPEN, optional(direction), weekday, CLOSE], (when) => when),
  dayOfAnyMonth,
  sequence([provided(/(?<![\d一两二三四五六七八九十几个])/), weekday], (_, value) => bareWeekday(value)),
  sequence([ofPeriod, OF, nth, '个', weekday], (of, _, value, __, name) =>
    of((whole) => nthWeekday(whole, value, name)),
  ),
  sequence([inYear, either(holiday, lunar), optional('那天|当天')], (one, inOne) => yearly(one, inOne)),
  sequence([lexicon({ 去年: -1, 明年: 1 }), OF, '今[天日]'], (sign) => shifted(current('day'), { year: 1 }, sign)),
  sequence([direction, lexicon({ '周|星期|礼拜': 'week', 月: 'month' }), '的今[天日]'], (offset, unit) =>
    shifted(current('day'), { [unit]: 1 }, offset),
  ),
);
const LATER_OR_EARLIER = lexicon({ '[之以过]?后': 1, '[之以]?前': -1 });
export const day = either<When>(
  plainDay,
  sequence([amount, provided(/(?<!日)/), LATER_OR_EARLIER], (length, _, sign) => fromNow(length, sign)),
  sequence([/再过|从现在起|(?<![超不经通度错难去做住学用])过/, amount], (_, length) => fromNow(length, 1)),
  sequence([/等/, amount, /(?=再?(?:提醒|叫我))/], (_, length) => fromNow(length, 1)),
  sequence([upTo(52), /个?(?:周|星期|礼拜)[之以]?后的/, weekday], (weeks, _, value) =>
    weekdayOf(current('week', weeks), value),
  ),
  sequence([number, /个工作日[之以]?后/], workingDaysAhead),
  sequence([/下一?个工作日/], () => workingDaysAhead(1)),
  sequence([plainDay, OF, LATER_OR_EARLIER, OF, amount], (from, _, sign, __, length) => shifted(from, length, sign)),
);
