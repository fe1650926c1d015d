import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import { describe, expect, test } from 'vitest';
import { findDates } from '#libs/language/dates/index.js';

const timezone = 'Asia/Shanghai';
/** A Wednesday. */
const at = new Date('2025-03-05T10:00:00+08:00');

const show = (moment, format) =>
  DateTime.fromJSDate(moment, { zone: timezone })
    .toFormat(format)
    .replace(/^2025-/, '');

/** A day as `03-06`, a time as `03-06 15:00`, and anything longer as its first and last days. */
function read(text, prefer) {
  const shown = findDates(text, { at, timezone, prefer }).map(({ start, end, grain }) => {
    const format = grain === 'time' ? 'yyyy-MM-dd HH:mm' : 'yyyy-MM-dd';
    const ends = [show(start, format), show(grain === 'time' ? end : new Date(+end - 1), format)];
    return [...new Set(ends)].join('..');
  });
  return [...new Set(shown)].join(', ');
}

const table = (rows) =>
  rows
    .trim()
    .split('\n')
    .map((row) => row.split('|').map((cell) => cell.trim()));

describe('looking ahead', () => {
  test.each(
    table(`
      dentist tomorrow at 3pm | 03-06 15:00
      the day after tomorrow | 03-07
      on Friday | 03-07
      on Wednesday | 03-12
      this Friday at half past two | 03-07 14:30
      next Friday | 03-14
      tuesday of next week | 03-11
      next week on Thursday at ten thirty | 03-13 10:30
      the Friday after next | 03-21
      a week from friday | 03-14
      see you Monday week | 03-17
      two weeks from today | 03-19
      in three days | 03-08
      in exactly ten days | 03-15
      in a couple of weeks | 03-19
      in an hour and a half | 03-05 11:30
      um it's on the twelfth of march | 03-12
      march twenty first at nine a m | 03-21 09:00
      April 3rd, 2026 | 2026-04-03
      3 Jan | 2026-01-03
      due 3/14 | 03-14
      2025-06-01T09:30 | 06-01 09:30
      rent is due the 15th | 03-15
      we fly on the twenty second | 03-22
      the 2nd of next month | 04-02
      by end of month | 03-31
      by the end of next month | 04-30
      the first Monday of April | 04-07
      the last day of February | 2026-02-28
      tonight at 8 | 03-05 20:00
      tomorrow morning at 6 | 03-06 06:00
      at 7 tomorrow evening | 03-06 19:00
      noon on Saturday | 03-08 12:00
      Sat 10am | 03-08 10:00
      call at 9am | 03-06 09:00
      tomorrow from 2 to 4pm | 03-06 14:00..03-06 16:00
      March 10-14 | 03-10..03-14
      from March 3 to March 8 | 03-03..03-08
      from Dec 28 to Jan 3 | 12-28..2026-01-03
      away from Friday to Monday | 03-07..03-10
      next Monday for 3 days | 03-10..03-12
      for two weeks from Monday | 03-10..03-23
      this weekend | 03-08..03-09
      next month | 04-01..04-30
      moved from the 10th to the 12th | 03-10, 03-12
      the demo is moved from Thursday to Friday | 03-06, 03-07
      home for Christmas | 12-25
      Easter 2026 | 2026-04-05
      Thursday, March 13 at 4:15 pm | 03-13 16:15
      Monday the 10th | 03-10
      Friday the 12th of March | 03-12
      we have 2 tickets for June 5 and 3 for June 9 | 06-05, 06-09
      下周二 | 03-11
      下下礼拜三 | 03-19
      下個禮拜天 | 03-16
      这周五下午两点 | 03-07 14:00
      周一 | 03-10
      大后天 | 03-08
      月底交报告 | 03-31
      下个月底 | 04-30
      下个月5号 | 04-05
      三月十二号下午三点半 | 03-12 15:30
      ３月１２日 | 03-12
      1月5号 | 2026-01-05
      五天后 | 03-10
      两个星期以后 | 03-19
      半个月后 | 03-20
      再过三天 | 03-08
      明晚八点 | 03-06 20:00
      明天中午一点 | 03-06 13:00
      今晚十二点 | 03-06 00:00
      后天早上七点一刻 | 03-07 07:15
      15号体检 | 03-15
      二〇二六年五月一日 | 2026-05-01
      明年三月 | 2026-03-01..2026-03-31
      下周一到周三出差 | 03-10..03-12
      明天下午3点到5点 | 03-06 15:00..03-06 17:00
      下周三下午开会 | 03-12
      下周一下午三点 | 03-10 15:00
      下周五10点 | 03-14 10:00
      周五三点 | 03-07 15:00
      下周一起吃饭 | 03-10..03-16
      明天一点都不忙 | 03-06
      明天坐3号线 | 03-06
      会议从周四改到周五 | 03-06, 03-07
      国庆节回家 | 10-01
      4月8号10点 | 04-08 10:00
      my flight is in a day | 03-06
      it has to be finished in two days | 03-07
      I have 2 exams in a week | 03-12
      I booked a flight to Oslo in two weeks | 03-19
      I haven't packed for my trip in two days | 03-07
      the updated contract arrives in a week | 03-12
      tomorrow at 3pm PST | 03-07 07:00
      3pm New York time tomorrow | 03-07 04:00
      tomorrow from 2 to 4pm UTC+2 | 03-06 20:00..03-06 22:00
      tomorrow at 3pm CST | 03-06 15:00
      call at 7pm PT | 03-05 11:00
      2025-06-01T09:30:00Z | 06-01 17:30
      2025-06-01T09:30-05:00 | 06-01 22:30
      tomorrow 10:00-11:00 | 03-06 10:00..03-06 11:00
      美东时间周五晚上八点 | 03-08 09:00
      明天伦敦时间上午九点 | 03-06 17:00
      纽约时间明天早上9点也就是晚上10点 | 03-06 22:00
      tomorrow at 3pm CT | 03-07 05:00
      tomorrow at 3pm Eastern with Dana | 03-07 04:00
      tomorrow at 3pm CT scan | 03-06 15:00
      明天上午9点CT检查 | 03-06 09:00
      Friday 6pm PT session | 03-07 18:00
      Saturday 9am Eastern Market | 03-08 09:00
      I noticed my passport expires in two months | 05-05
      I learned I have surgery in two weeks | 03-19
      they moved my surgery to in two weeks | 03-19
      I started packing as we move in two weeks | 03-19
      we ship 2.0 in a week | 03-12
    `),
  )('%s', (text, expected) => expect(read(text, 'future')).toBe(expected));
});

describe('looking back', () => {
  test.each(
    table(`
      what did I say last week? | 02-24..03-02
      in May 2023 | 2023-05-01..2023-05-31
      what happened in May? | 2024-05-01..2024-05-31
      last summer | 2024-06-01..2024-08-31
      the summer of 2022 | 2022-06-01..2022-08-31
      two months ago | 01-01..01-31
      three days ago | 03-02
      on Friday | 02-28
      last Monday | 03-03
      last weekend | 03-01..03-02
      last night | 03-04
      on 8 May, 2023 | 2023-05-08
      in 2022 | 2022-01-01..2022-12-31
      in the past two weeks | 02-19..03-05
      in early June 2023 | 2023-06-01..2023-06-10
      the first week of August 2023 | 2023-07-31..2023-08-06
      the last two weeks of August 2023 | 2023-08-18..2023-08-31
      between August 11 and August 15 2023 | 2023-08-11..2023-08-15
      earlier this year | 01-01..03-05
      tomorrow | 03-06
      去年 | 2024-01-01..2024-12-31
      1月中旬 | 01-11..01-20
      3月份 | 03-01..03-31
      上半年 | 01-01..06-30
      去年下半年 | 2024-07-01..2024-12-31
      上周末 | 03-01..03-02
      上上周末 | 02-22..02-23
      3月5日到8日 | 03-05..03-08
      2024年12月30日至1月2日 | 2024-12-30..01-02
      去年夏天 | 2024-06-01..2024-08-31
      上个月 | 02-01..02-28
      两个月前 | 01-01..01-31
      最近三天 | 03-02..03-05
      2024年第三季度 | 2024-07-01..2024-09-30
      我在2月初做了什么 | 02-01..02-10
      前天 | 03-03
    `),
  )('%s', (text, expected) => expect(read(text, 'past')).toBe(expected));
});

test.each(
  table(`
    standup is every Monday
    every Monday and Thursday at 9am
    every day at 7:30
    on Fridays at 5pm
    the 15th of every month
    I usually get up at 6am
    I work Monday to Friday
    timeout is 45 seconds
    I have lived here for 3 years
    the suite runs in 5 minutes
    I drink three coffees in a day
    what I eat in a day
    finished it in a day
    she learned Spanish in six months
    I can run 10k in an hour
    the API allows 100 requests in a minute
    I haven't seen her in two years
    饭前半小时吃药
    upgrade to 3.12.1
    version 2024.1.15
    listen on port 2024
    localhost:3000 and 10.0.12.15
    a 16:9 screen
    add 3/4 cup, rated 9/10, open 24/7
    it may rain, and 2 may fail
    this may help
    we march on, he sat in the sun
    the 15th floor
    the first thing is the second one
    a Christmas tree
    I live in Oslo now
    February 30
    logs/2024-01-15/app.log
    built in Spring Boot
    I am 5 foot 9
    每周三开会
    每周一和周四晚上八点
    每个月5号发工资
    每天早上七点跑步
    回答简短一点
    晚上一点都不困
    我有三点建议
    还有2点要确认
    选二号方案
    坐3号线到5号楼
    中山路8号
    超时是45秒
    住了三年
    一周三次
    闰六月初三
    马上周转一下
  `),
)('%s holds no date', (text) => expect(read(text, 'future')).toBe(''));

describe('dictated and everyday forms', () => {
  const rows = table(readFileSync(new URL('dates/spoken.txt', import.meta.url), 'utf8'));
  test.each(rows)('%s', (text, starts) => expect(read(text, 'future').replace(/\.\.[^,]*/g, '')).toBe(starts));
});

test('a day and a time read as one in any order', () => {
  const days = ['March 21', 'the 21st', 'Friday 21', 'Fri, 21 Mar 2025', '3/21', 'the third Friday of this month'];
  const times = ['8:30pm', '20:30', 'half past eight in the evening', 'eight thirty at night', '830 p.m.'];
  for (const day of days)
    for (const time of times)
      for (const text of [`on ${day} at ${time}`, `on ${day}, ${time}`, `at ${time} on ${day}`, `${time} on ${day}`])
        expect(read(`we meet ${text}`, 'future'), text).toBe('03-21 20:30');
});

test('a time and a day that stand apart are two mentions of one moment', () => {
  const start = new Date('2025-03-06T09:00+08:00');
  expect(findDates('remind me at 9 to call the plumber tomorrow', { at, timezone, prefer: 'future' })).toMatchObject([
    { text: '9', start, grain: 'time', relative: true },
    { text: 'tomorrow', start, grain: 'time', relative: true },
  ]);
});

test.each([
  ['2027年春节', '2027-02-06'],
  ['2030年春节', '2030-02-03'],
  ['2027年除夕', '2027-02-05'],
  ['2028年中秋节', '2028-10-03'],
  ['2026年腊八', '2026-01-26'],
  ['2026年清明节', '2026-04-05'],
])('%s is on the day that the almanac gives', (text, day) => expect(read(text, 'future')).toBe(day));

test('a mention gives its place, grain and kind', () => {
  const text = 'OK，下週二出發，2025年4月1日到3日开会';
  expect(findDates(text, { at, timezone, prefer: 'future' })).toMatchObject([
    { text: '下週二', index: 3, grain: 'day', range: false, relative: true },
    { text: '2025年4月1日到3日', index: 9, grain: 'day', range: true, relative: false },
  ]);
});

describe('zones', () => {
  const find = (text, time, zone) => findDates(text, { at: new Date(time), timezone: zone, prefer: 'future' })[0];

  test('tomorrow is counted from the local date', () => {
    expect(find('tomorrow', '2025-03-05T17:00Z', 'Asia/Shanghai').start).toEqual(new Date('2025-03-06T16:00Z'));
    expect(find('tomorrow', '2025-03-05T17:00Z', 'America/Los_Angeles').start).toEqual(new Date('2025-03-06T08:00Z'));
  });

  test('clock times keep to the wall clock across daylight saving, and hours to elapsed time', () => {
    const eve = ['2025-03-08T17:00Z', 'America/New_York'] as const;
    expect(find('tomorrow at noon', ...eve).start).toEqual(new Date('2025-03-09T16:00Z'));
    expect(find('in 24 hours', ...eve).start).toEqual(new Date('2025-03-09T17:00Z'));
    expect(find('tomorrow', ...eve)).toMatchObject({
      start: new Date('2025-03-09T05:00Z'),
      end: new Date('2025-03-10T04:00Z'),
    });
  });

  test.each([
    ['due 4/5', 'America/Chicago', '2025-04-05'],
    ['due 4/5', 'Europe/London', '2025-05-04'],
    ['due 4/25', 'Europe/London', '2025-04-25'],
    ["Mother's Day", 'Europe/London', '2025-03-30'],
    ["Father's Day", 'Australia/Sydney', '2025-09-07'],
    ['Thanksgiving', 'America/Toronto', '2025-10-13'],
    ['Labor Day', 'America/Chicago', '2025-09-01'],
    ['Labour Day', 'Asia/Shanghai', '2025-05-01'],
    ['next winter', 'Europe/London', '2025-12-01'],
    ['next winter', 'Australia/Sydney', '2025-06-01'],
  ])('%s in %s is read as it is meant there', (text, zone, day) => {
    expect(DateTime.fromJSDate(find(text, at, zone).start, { zone }).toISODate()).toBe(day);
  });

  test('an unknown zone is an error', () => expect(() => find('tomorrow', at, 'Mars/Olympus')).toThrow(/zone/));
});
