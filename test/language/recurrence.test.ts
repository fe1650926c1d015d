import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import {
  findRecurrence,
  lastOccurrence,
  occurrenceAfter,
  occurrenceUpTo,
} from '#libs/language/dates/recurrence/index.js';
import { eventTimeIn, isOver, isSameTime, localDate, movedTime } from '#libs/understanding/event-time.js';

const timezone = 'America/New_York';
/** A Wednesday, four days before the clocks go forward. */
const moment = { at: new Date('2031-03-05T10:00-05:00'), timezone };
const timeIn = (text: string, options = {}) => eventTimeIn(text, moment, options)!.time;
const shown = (time: Date, allDay = false) =>
  DateTime.fromJSDate(time, { zone: timezone }).toFormat(allDay ? 'MM-dd' : 'MM-dd HH:mm');
const read = (text: string, options = {}) => {
  const found = findRecurrence(text, moment, options);
  return found && `${shown(found.start, found.allDay)} ${found.rule.replace('FREQ=', '')}`;
};

describe('reading a recurrence', () => {
  it.each([
    ['Remind me every morning at 7:30 to take my pills', '03-06 07:30 DAILY'],
    ['remind me at nine pm every night to lock up', '03-05 21:00 DAILY'],
    ['Daily standup at 9:30', '03-06 09:30 DAILY'],
    ['yoga on Tuesdays', '03-11 WEEKLY;BYDAY=TU'],
    ['Tuesday nights at 8', '03-11 20:00 WEEKLY;BYDAY=TU'],
    ['gym every Mon, Wed and Fri at six thirty am', '03-07 06:30 WEEKLY;BYDAY=MO,WE,FR'],
    ['standup every weekday at 9:15', '03-06 09:15 WEEKLY;BYDAY=MO,TU,WE,TH,FR'],
    ['every day except Sunday at 6am', '03-06 06:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA'],
    ['every other week on Thursday at 4', '03-06 16:00 WEEKLY;INTERVAL=2;BYDAY=TH'],
    ['every 8 hours', '03-05 18:00 HOURLY;INTERVAL=8'],
    ['rent is due on the 30th of each month', '03-30 MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1'],
    ['on the last day of every month', '03-31 MONTHLY;BYMONTHDAY=-1'],
    ['book club the first Monday of every month at 7pm', '04-07 19:00 MONTHLY;BYDAY=1MO'],
    ['every June 12th', '06-12 YEARLY;BYMONTH=6;BYMONTHDAY=12'],
    ['at 8am and 8pm every day for ten days', '03-05 20:00 DAILY;BYHOUR=8,20;BYMINUTE=0;UNTIL=20310315T235959Z'],
    ['daily at 8am and 8:30pm', '03-05 20:30 DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4'],
    ['every Thursday from March 20 until May 1', '03-20 WEEKLY;BYDAY=TH;UNTIL=20310502T035959Z'],
    ['每天早上六点半叫我起床', '03-06 06:30 DAILY'],
    ['每周一三五晚上七点健身', '03-05 19:00 WEEKLY;BYDAY=MO,WE,FR'],
    ['每周三五点开会', '03-05 17:00 WEEKLY;BYDAY=WE'],
    ['每月15号还信用卡', '03-15 MONTHLY;BYMONTHDAY=15'],
    ['工作日早上八点提醒我打卡', '03-06 08:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR'],
    ['隔天浇花', '03-06 DAILY;INTERVAL=2'],
    ['每年3月8日给妈妈打电话', '03-08 YEARLY;BYMONTH=3;BYMONTHDAY=8'],
    ['每天早晚八点吃药，连续十天', '03-05 20:00 DAILY;BYHOUR=8,20;BYMINUTE=0;UNTIL=20310315T235959Z'],
    ['从下周一开始每天晚上九点背单词', '03-10 21:00 DAILY'],
  ])('%s', (text, expected) => expect(read(text)).toBe(expected));

  it.each([
    'Dentist on Tuesday at 3pm',
    'The weekly report is due on Friday',
    'The daily standup is at 11 tomorrow',
    'The course takes two weekends',
    'Remind me tomorrow at 9am to ask about the class on Tuesdays',
    '今天天气不错，明天三点开会',
    '今年年底搬家',
    '下周一周二都有课',
    '3个工作日内发货',
    '每年农历八月十五',
  ])('finds none in %s', (text) => expect(read(text)).toBeUndefined());
});

describe('a series', () => {
  const series = (rule: string, start: string) => ({ rule, start: new Date(start), timezone });

  it.each([
    ['FREQ=DAILY', '2031-03-08T02:30-05:00', '2031-03-09T03:30-04:00', '2031-03-10T02:30-04:00'],
    ['FREQ=DAILY', '2031-11-01T01:30-04:00', '2031-11-02T01:30-04:00', '2031-11-03T01:30-05:00'],
    ['FREQ=HOURLY;INTERVAL=8', '2031-03-08T22:00-05:00', '2031-03-09T07:00-04:00', '2031-03-09T15:00-04:00'],
  ])('%s from %s neither skips nor repeats when the clocks change', (rule, first, second, third) => {
    const times = series(rule, first);
    expect(occurrenceAfter(times, new Date(first))).toEqual(new Date(second));
    expect(occurrenceAfter(times, new Date(Date.parse(second) - 1))).toEqual(new Date(second));
    expect(occurrenceAfter(times, new Date(second))).toEqual(new Date(third));
    expect(occurrenceUpTo(times, new Date(Date.parse(third) - 1))).toEqual(new Date(second));
  });

  it.each(['COUNT=3', 'UNTIL=20310310', 'UNTIL=20310311T000000Z'])('ends by %s', (end) => {
    const last = lastOccurrence(series(`FREQ=DAILY;${end}`, '2031-03-08T20:00-05:00'));
    expect(last).toEqual(new Date('2031-03-10T20:00-04:00'));
  });

  it('is over only after its last time, and is the same when it is told again later', () => {
    const course = timeIn('every day at 8pm for three days');
    expect(localDate(course, timezone)).toBe('2031-03-05 20:00 – 2031-03-07');
    expect(['2031-03-07T19:00-05:00', '2031-03-07T21:00-05:00'].map((at) => isOver(course, new Date(at)))).toEqual([
      false,
      true,
    ]);
    const again = (text: string) => eventTimeIn(text, { at: new Date('2031-12-01'), timezone })!.time;
    const yoga = timeIn('every Tuesday at 7pm');
    expect(isOver(yoga, new Date('2040-01-01'))).toBe(false);
    expect(isSameTime(again('on Tuesdays at 7pm'), yoga, timezone)).toBe(true);
    expect(isSameTime(again('on Tuesdays at 8pm'), yoga, timezone)).toBe(false);
  });
});

describe('a move', () => {
  it.each([
    ['Friday at 3pm', 'moved to 4:30', '03-07 16:30'],
    ['Friday at 3pm', 'moved from 3pm to 5pm', '03-07 17:00'],
    ['Friday at 3pm', 'moved from Friday to Monday', '03-10 15:00'],
    ['Friday at 3pm', 'moved to the same time tomorrow', '03-06 15:00'],
    ['Friday at 7pm', 'pushed to 8', '03-07 20:00'],
    ['Friday at 3pm', '改到四点', '03-07 16:00'],
    ['Friday at 3pm', '改到明天上午十点', '03-06 10:00'],
    ['every Tuesday at 7pm', 'moved from Tuesdays to Thursdays', '03-06 19:00 FREQ=WEEKLY;BYDAY=TH'],
    ['every Tuesday at 7pm', '每周二的课改到周四了', '03-06 19:00 FREQ=WEEKLY;BYDAY=TH'],
    ['every Tuesday at 7pm', 'the class every Tuesday moves to Thursday at 6pm', '03-06 18:00 FREQ=WEEKLY;BYDAY=TH'],
    ['every other Tuesday at 7pm', 'is now at 8', '03-11 20:00 FREQ=WEEKLY;INTERVAL=2;BYDAY=TU'],
    ['daily at 8am and 8pm', 'moved to 9pm', '03-05 21:00 FREQ=DAILY;BYHOUR=8,21;BYMINUTE=0'],
  ])('of %s: %s', (before, move, expected) => {
    const { start, recurrence, ...rest } = movedTime(
      { ...timeIn(before), alarm: true },
      timeIn(move, { isMove: true }),
      timezone,
    );
    expect(`${shown(new Date(start))} ${recurrence ?? ''}`.trim()).toBe(expected);
    expect(rest).toEqual({ end: null, allDay: false, alarm: true });
  });
});
