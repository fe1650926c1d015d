import { type When, between, current, date, lasting, monthsOf, edgeOf, stretch, yearly } from './calendar.js';
import { type Clock, type DayPart, DAY_PARTS, clock, doubtful, partOf, thisTimeOn, timeOn, timesOn } from './clock.js';
import { either, lexicon, optional, provided, sequence, word } from './grammar.js';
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
  '早上|早晨|清晨|上午|一大?早|大清早|早间': DAY_PARTS.morning,
  '中午|正午': DAY_PARTS.noon,
  '下午|午后': DAY_PARTS.afternoon,
  '晚上|傍晚|晚间|夜里|半夜|深夜|午夜|夜间|夜晚': DAY_PARTS.evening,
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
const minutesTo = sequence(
  [
    '差',
    either(
      lexicon({ 一刻: 15 }),
      sequence([number, '分钟?'], (value) => value),
    ),
  ],
  (_, value) => value,
);
const minutes = either(
  lexicon({ 半: 30, 一刻: 15, 三刻: 45, '整|钟': 0 }),
  sequence([optional('过'), number, '分'], (_, value) => value),
  lexicon({ 过一刻: 15 }),
  sequence([minutesTo], (value) => -value),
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
    sequence([minutesTo, optional('到'), number, O_CLOCK], (before, _, hour) => clock(hour, -before)),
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
  sequence(
    [lexicon({ '(?<![较很太最更提])早': DAY_PARTS.morning, '(?<![较很太最更])晚': DAY_PARTS.evening }), /(?!一点)/],
    (part) => [undefined, part],
  ),
);
/** Not 这三点, "these three points", nor 早一点, "a bit earlier". */
const MAY_BE_HOUR = provided(
  /(?<![这那哪前后第有几下上了])(?!一点(?<![到在成]一点)|.{1,2}时|.{1,2}点[一二三四五六七八九](?![刻十分]))/,
);
const moment = either<When>(
  sequence([dayAndPart], ([when, part]) => partOf(when, part)),
  sequence([setting, optional('大概|大约|差不多'), time], ([when, part], _, value) => timeOn(when, value, part)),
  sequence([day, OF, '这个?时候'], thisTimeOn),
  sequence([/(?=\d\d?点|.{1,2}点(?:[半钟整差]|[一三]刻|[\d零一二三四五十]{1,3}分)|差)/, time], (_, value) =>
    timeOn(undefined, value),
  ),
  sequence([MAY_BE_HOUR, time], (_, value) => doubtful(timeOn(undefined, value))),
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
