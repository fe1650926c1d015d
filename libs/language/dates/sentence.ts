// What the rest of a sentence says about a time of day: which day it is on, and whether a bare number is an hour at all.
import type { Period, Viewpoint } from './calendar.js';
import { type Occurrence, leadOf } from './exclusions.js';

const LONGEST_GAP = 80;
const NEW_THOUGHT =
  /[.!?](?:\s|$)|[;；。\n]|\b(?:that|because|but|since|if|when|while|although|every|each|usually)\b|但是|不过|因为|如果|每/;
/** A day holds for the times after it, but "gym at 6pm and the dentist tomorrow" are two plans. */
const NEW_PLAN = /[,，](?=.*\S)|\b(?:and|or|then|so)\b|然后|还有|另外/;
/** In "at 9pm to pack for tomorrow" the day is what the plan is about. */
const TOPIC_BEFORE = /(?:\b(?:for|about|of|to|by|until|before|after|from)|[为到成]) ?(?:the )?$/;
const TOPIC_AFTER = /^(?:'s|的|要)/;

const SCHEDULING =
  /\b(?:remind(?:er)?|alarm|wake|call|ping|meet(?:ing)?|see you|pick|appointment|interview|flight|train|class|breakfast|lunch|dinner|leav(?:e|es|ing)|moved?|rescheduled?|pushed|make it)\b[^.!?;]*$|(?:提醒我?|叫我|闹钟|改[到成在为]|[挪推定约][到在]|推迟到|提前到)[在到]?$/;
const SCHEDULING_AFTER = /^,? ?(?:remind|wake) |^(?:左右|的时候)?(?:记得)?(?:提醒|叫|喊|开会|出发|见|集合|起床|的闹钟)/;

const HALVES = [
  { half: 'am', before: /\b(?:wake|get up|alarm)\b[^.,;]{0,24}$/, after: /^(?:叫我起|叫醒|起床|的闹钟)/ },
  { half: 'pm', before: /\b(?:dinner|supper|drinks)\b[^.,;]{0,24}$|晚[饭餐][^，。]{0,6}$/, after: /^吃?晚[饭餐]/ },
] as const;

const tailOf = ({ text, end }: Occurrence) => text.slice(end, end + 16);
const isOneDay = ({ grain, start, end, undated }: Period) =>
  !undated && (grain === 'day' || grain === 'time') && +end - +start <= 86_400_000;

function gapBetween(first: Occurrence, second: Occurrence): string | undefined {
  const gap = first.text.slice(first.end, second.index);
  return gap.length <= LONGEST_GAP && !NEW_THOUGHT.test(gap) ? gap : undefined;
}

/** The expression next to a time that gives its day. The one before it comes first. */
function dayFor(time: Occurrence, previous?: Occurrence, next?: Occurrence): Occurrence | undefined {
  const before = previous && isOneDay(previous.period) && !previous.period.elapsed ? previous : undefined;
  if (before && gapBetween(before, time) !== undefined) return before;
  if (next?.period.grain !== 'day' || !isOneDay(next.period)) return undefined;
  const gap = gapBetween(time, next);
  if (gap === undefined || NEW_PLAN.test(gap) || TOPIC_BEFORE.test(gap)) return undefined;
  return TOPIC_AFTER.test(tailOf(next)) ? undefined : next;
}

const isScheduled = (time: Occurrence) =>
  SCHEDULING.test(leadOf(time.text, time.index, 60)) || SCHEDULING_AFTER.test(tailOf(time));

const likelyHalf = (time: Occurrence) =>
  HALVES.find(({ before, after }) => before.test(leadOf(time.text, time.index)) || after.test(tailOf(time)))?.half;

/** A time and a day that stand apart both come to mean that time on that day. A doubtful hour with no support is dropped. */
export function readTogether(found: Occurrence[], viewpoint: Viewpoint): Occurrence[] {
  const kept: Occurrence[] = [];
  const rest = found.map((each) => ({ ...each }));
  for (const [place, each] of rest.entries()) {
    const { grain, undated, doubtful } = each.period;
    const day = undated ? dayFor(each, kept.at(-1), rest[place + 1]) : undefined;
    if (doubtful && !day && !viewpoint.day && !isScheduled(each)) continue;
    const half = grain === 'time' ? likelyHalf(each) : undefined;
    const on = undated ? (day?.period ?? viewpoint.day) : undefined;
    if (on || half) each.period = each.when({ ...viewpoint, half, day: on }) ?? each.period;
    if (day?.period.grain === 'day') day.period = each.period;
    kept.push(each);
  }
  return kept;
}
