import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { retimed } from '#libs/pipeline/correct/retime.js';
import type { Memory } from '#libs/platform/database/index.js';

const timezone = 'Europe/London';
const at = (time: string) => DateTime.fromISO(`2031-03-${time}`, { zone: timezone }).toJSDate();

/** An event on Tuesday the 4th at one o'clock. */
const event = (content: string, rest = {}) =>
  ({ content, type: 'event', eventAt: at('04T13:00'), eventEnd: null, allDay: false, timezone, ...rest }) as Memory;
const DATED = 'haircut tomorrow at 1pm (2031-03-04 13:00)';

test.each([
  [DATED, 'haircut tomorrow at 2pm (2031-03-04 13:00)', '03', '04T14:00'],
  [DATED, 'haircut tomorrow at 2pm (2031-03-04 13:00)', '04', '04T14:00'],
  [DATED, 'haircut tomorrow at 2pm (2031-03-04 13:00)', '06', '04T14:00'],
  [DATED, 'haircut tomorrow at 2pm', '04', '04T14:00'],
  [DATED, 'haircut tomorrow at 2pm', '06', '07T14:00'],
  [DATED, 'barber tomorrow at 1pm (2031-03-04 13:00)', '06', '04T13:00'],
  [DATED, 'haircut tomorrow at 1pm (2031-03-09 13:00)', '03', '09T13:00'],
  [DATED, 'haircut tomorrow at 2pm (2031-03-09 13:00)', '03', '09T14:00'],
  [DATED, 'haircut on Friday at 1pm (2031-03-04 13:00)', '03', '07T13:00'],
  [DATED, 'haircut on Friday', '03', '07T13:00'],
  [DATED, 'haircut at 4', '03', '04T16:00'],
  [DATED, 'haircut', '03', '04T13:00'],
  [DATED, 'haircut tomorrow at 1pm, booked last week', '03', '04T13:00'],
  ['haircut on Tuesday at 1pm', 'haircut tomorrow at 2pm', '10', '11T14:00'],
  ['haircut moved from Monday to Tuesday', 'haircut moved from Monday to Thursday', '02', '06T13:00'],
  ['Haircut', 'Haircut at 9am', '02', '04T09:00'],
  ['明天下午一点理发（2031-03-04 13:00）', '后天下午一点理发（2031-03-04 13:00）', '03', '05T13:00'],
])('%s, corrected to %s on day %s', (before, content, day, time) => {
  expect(retimed(event(before), { content }, { at: at(`${day}T09:00`), timezone }).eventAt).toEqual(at(time));
});

test('a new hour is in the zone of the event, unless that was UTC', () => {
  const correct = (zone: string) =>
    retimed(
      event(DATED, { timezone: zone }),
      { content: DATED.replace('1pm', '2pm') },
      { at: at('03T09:00'), timezone: 'Asia/Tokyo' },
    );
  expect(correct(timezone)).toMatchObject({ eventAt: at('04T14:00'), timezone });
  expect(correct('UTC')).toMatchObject({ eventAt: at('04T05:00'), timezone: 'Asia/Tokyo' });
});

test.each([
  ['pilates every Tuesday at 1pm', 'FREQ=WEEKLY;BYDAY=TU'],
  ['yoga at 2pm', 'FREQ=WEEKLY;BYDAY=TU'],
  ['yoga every Thursday at 1pm', 'FREQ=WEEKLY;BYDAY=TH'],
  ['yoga on March 20 at 1pm', null],
])('a weekly event corrected to %s', (content, recurrence) => {
  const weekly = event('yoga every Tuesday at 1pm', { recurrence: 'FREQ=WEEKLY;BYDAY=TU' });
  expect(retimed(weekly, { content }, { at: at('12T09:00'), timezone }).recurrence).toBe(recurrence);
});

test.each([
  ['FREQ=WEEKLY;BYDAY=TU;COUNT=4', '04T13:00', '06T13:00', 'FREQ=WEEKLY;BYDAY=TH;COUNT=4'],
  ['FREQ=DAILY;COUNT=10', '04T13:00', '20T13:00', 'FREQ=DAILY;COUNT=10'],
  ['FREQ=MONTHLY;BYMONTHDAY=1,15', '01T09:00', '01T10:00', 'FREQ=MONTHLY;BYMONTHDAY=1,15'],
  ['FREQ=MONTHLY;BYMONTHDAY=1,15', '01T09:00', '03T09:00', 'FREQ=MONTHLY;BYMONTHDAY=3,15'],
  ['FREQ=MONTHLY;BYDAY=-1FR', '28T09:00', '28T10:00', 'FREQ=MONTHLY;BYDAY=-1FR'],
  ['FREQ=YEARLY;BYMONTH=3,9;BYMONTHDAY=4', '04T13:00', '04T09:00', 'FREQ=YEARLY;BYMONTH=3,9;BYMONTHDAY=4'],
])('%s keeps its other times when its start moves from %s to %s', (recurrence, from, to, expected) => {
  const series = event('Physio', { recurrence, eventAt: at(from) });
  expect(retimed(series, { eventAt: at(to) }, { at: at('01T08:00'), timezone }).recurrence).toBe(expected);
});
