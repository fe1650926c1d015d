import { type When, between, current, date, lasting, monthsOf, edgeOf, stretch, yearly } from './calendar.js';
import { type Clock, type DayPart, DAY_PARTS, clock, timeOn, timesOn } from './clock.js';
import { either, lexicon, optional, sequence, word } from './grammar.js';
import { digitalClock } from './numeric.js';
import {
  number,
  upTo,
  OF,
  inYear,
  monthNumber,
  ofPeriod,
  period,
  amount,
  dayNumber,
  plainDay,
  day,
} from './chinese-dates.js';
import { zone, zoned } from './zones.js';

// Times of day

const dayPart = lexicon({
  凌晨: DAY_PARTS.smallHours,
  '早上|早晨|清晨|上午|一早|早间': DAY_PARTS.morning,
  中午: DAY_PARTS.noon,
  '下午|午后': DAY_PARTS.afternoon,
  '晚上|傍晚|晚间|夜里|半夜|深夜': DAY_PARTS.evening,
});
const dayAndPart = either<[When, DayPart | undefined]>(
  sequence([day, optional(sequence([OF, dayPart], (_, part) => part))], (when, part) => [when, part]),
  sequence(
    [lexicon({ 今: 0, 明: 1, 昨: -1 }), lexicon({ '早上?|晨': DAY_PARTS.morning, '晚上?|夜': DAY_PARTS.evening })],
    (offset, part) => [current('day', offset), part],
  ),
  sequence(
    [plainDay, lexicon({ 早: DAY_PARTS.morning, 晚: DAY_PARTS.evening }), /(?=[\d二两三四五六七八九十])/],
    (when, part) => [when, part],
  ),
);
const minutes = either(
  lexicon({ 半: 30, 一刻: 15, 三刻: 45, '整|钟': 0 }),
  sequence([number, '分'], (value) => value),
  sequence([/(?=[零\d十]|.十)/, number], (_, value) => value),
);
/** 一点 is also "a bit", and 三点 "three points". */
const O_CLOCK = word(
  /[点时](?<!有[\d两二三四五]点)(?!儿|点|建议|意见|要求|原因|想法|问题|内容)(?!(?<=一点)(?:都|也|不|没|事|小|东西|时间))/,
);
const time = zoned(
  either<Clock>(
    digitalClock,
    sequence([number, O_CLOCK, optional(minutes)], (hour, _, past) => clock(hour, past)),
  ),
);
const TO = word(/到|至|[-–—~]/);
const timeOrHour = either(
  time,
  sequence([number], (hour) => clock(hour)),
);

/** A time, with the day and the part of it that come first. One of the two is needed. */
const setting = either<[When | undefined, DayPart | undefined]>(
  sequence([dayAndPart, optional(/[的,，]/)], (value) => value),
  sequence([day, zone, optional(dayPart)], (when, _, part) => [when, part]),
  sequence([dayPart], (part) => [undefined, part]),
);
const moment = either<When>(
  sequence([dayAndPart], ([when]) => when),
  sequence([setting, time], ([when, part], value) => timeOn(when, value, part)),
  sequence([/(?=\d\d?点|.{1,2}点[半钟])/, time], (_, value) => timeOn(undefined, value)),
);
const point = either(moment, period);

export const chinese = either<When>(
  point,
  sequence([setting, timeOrHour, TO, optional(dayPart), time], ([when, part], from, _, __, to) =>
    timesOn(when, from, to, part),
  ),
  sequence([point, TO, point], (first, _, last) => between(first, last)),
  sequence([inYear, monthNumber, upTo(31), TO, dayNumber], (one, month, first, _, last) => {
    const [from, to] = [date(one, month, first), date(one, month, last)];
    return from && to && between(from, to);
  }),
  sequence([inYear, upTo(12), TO, monthNumber], (one, first, _, last) =>
    yearly(one, (chosen) => between(monthsOf(chosen, first), monthsOf(chosen, last))),
  ),
  sequence([ofPeriod, OF, lexicon({ '前|头': 1, 最后: -1 }), amount], (of, _, sign, length) =>
    of((whole) => edgeOf(whole, length, sign)),
  ),
  sequence(
    [
      lexicon({ '过去|最近|近|(?<![提之以目睡饭餐课会赛考术班发飞床门线布])前': -1, '未来|接下来|今后': 1 }),
      OF,
      amount,
    ],
    (sign, _, length) => stretch(length, sign),
  ),
  sequence([moment, /起|开始/, optional(/[,，]?(?:连续|为期|请假?|休假?|出差)/), amount], (from, _, __, length) =>
    lasting(from, length),
  ),
);
