// A question such as "what's on next week?" shares no word with its answers, which are found by their time alone.
import { anywhere, either, fold, type Phrases } from '#libs/language/text/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import { namesNoSubject } from './wording.js';

const LONGEST = 200;
/** How far ahead "coming up" reaches. */
export const EVENTS_AHEAD = 14 * DAY;

/** These ask about the user's time, whatever else is said beside them. */
const OF_CALENDAR: Phrases = {
  en: `(?:my|our) (?:schedule|calendar|agenda|diary|plans|appointments|reminders), (?:am i|are we) (?:free|busy|available|booked),
    (?:do|have) (?:i|we) (?:have|got) (?:anything|plans|time)`,
  zh: `日程, 行程, 有没?有?(?:空|时间)[吗么不], 有没有(?:空|时间), 忙不忙, (?:什么|啥|哪些)安排`,
};
const AHEAD: Phrases = {
  en: `coming(?: up)?, upcoming, ahead, soon, later, lined up, scheduled, planned, (?:next|coming) (?:few|couple of) days`,
  zh: `接下来, 最近, 近期, 即将, 这[几两]天, 之后, 后面, 待会儿?`,
};
const OF_EVENTS = anywhere({
  en: `schedule, calendar, agenda, plans, appointments?, reminders, events`,
  zh: `安排, 计划, 日程, 行程, 提醒, 事`,
});
/** What is left of a question once these are gone is its subject. */
const FRAME: Phrases = {
  en: `wh?ats, hows, hey, hi, um+, uh+, got, get, look(?:s|ing)?(?: like)?, shaping, free, busy, booked, due, things?, stuff, everything, else,
    day, week, rest, show, list, give, read, check, need, supposed, meetings?, reminders?, important, special`,
  zh: `事[情儿]?, [干做忙]点?(?:嘛|啥|什么)?, 看看?, 查一?下?, 帮我, 请问, 提醒, 活动, 会议, 重要, 别的, 其他, 需要, 有?空, 都有`,
};
const ASKS = anywhere({
  en: `wh?ats?, which, hows?, any(?:thing)?, (?:am|do|have) i, (?:are|do|have) we, is there, show, list, tell, give, read, check`,
  zh: `什么, 啥, 哪些, 嘛, 吗, 有没有, 怎么, 看, 查, 告诉`,
});
const OF_THE_PAST = anywhere({
  en: `did, was, were, had, happened, been`,
  zh: `了(?:些?什么|啥|哪), 过(?:什么|啥|哪|吗), 聊, 讨论, 发生`,
});

const [IS_OF_CALENDAR, IS_AHEAD] = [anywhere(OF_CALENDAR), anywhere(AHEAD)];
const FRAMING = new RegExp([OF_CALENDAR, AHEAD, FRAME].map(either).join('|'), 'gu');

export interface Agenda {
  periods: { start: Date; end: Date }[];
  /** The question has no other subject, so an event at another time does not answer it. */
  isAll: boolean;
}

/** The time whose events a query asks for, if it does. `undated` is the query without the dates that gave `named`. */
export function agendaAsked(undated: string, named: Agenda['periods'] | null, now: Date): Agenda | null {
  if (undated.length > LONGEST) return null;
  const text = fold(undated);
  const periods = named?.filter(({ end }) => end > now) ?? [{ start: now, end: later(now, EVENTS_AHEAD) }];
  const isQuestion = ASKS.test(text) || /[?？]/.test(text) || OF_EVENTS.test(text) || IS_OF_CALENDAR.test(text);
  if (!periods.length || !isQuestion || OF_THE_PAST.test(text)) return null;
  const isAll = namesNoSubject(text.replace(FRAMING, ' '));
  if (named) return isAll || IS_OF_CALENDAR.test(text) ? { periods, isAll } : null;
  // "What's the plan?" and 最近怎么样 ask about something else.
  const isAhead = IS_AHEAD.test(text) && (OF_EVENTS.test(text) || !/\p{Script=Han}/u.test(text));
  return isAll && (isAhead || IS_OF_CALENDAR.test(text)) ? { periods, isAll } : null;
}
