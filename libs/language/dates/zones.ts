import type { Clock } from './clock.js';
import { type Input, type Rule, either, lexicon, sequence } from './grammar.js';

/** "CT scan", "PT session", "et cetera". */
const NO_NOUN = '(?! (?:scan|session|appointment|appt|test|exam|class|cetera|al)(?:e?s)?\\b)';
/** "Eastern Market" and "Pacific Heights" are places. */
const TIME_OR_NO_NAME =
  '(?: time|(?! (?!(?:on|to|in|at|for|with|and|or|so|if|is|works|then|this|next|tomorrow|tonight|[a-z]+day)\\b)[a-z]))';

/** Where a name stands for several zones, the commonest is first. */
const named = lexicon({
  'utc|(?<=\\d)z|utc ?时间': ['UTC'],
  'gmt|格林[尼威]治时间': ['UTC', 'Europe/London'],
  [`p[sd]t|pt${NO_NOUN}|pacific${TIME_OR_NO_NAME}|(?:美西|太平洋|洛杉矶|旧金山)时间`]: ['America/Los_Angeles'],
  'm[sd]t|mountain time': ['America/Denver', 'America/Phoenix'],
  // In Chinese, CT is the scan.
  [`cdt|(?<![点时半分] ?)ct${NO_NOUN}(?! ?[\\u3400-\\u9fff])|central time`]: ['America/Chicago'],
  cst: ['America/Chicago', 'Asia/Shanghai'],
  [`e[sd]t|et${NO_NOUN}|eastern${TIME_OR_NO_NAME}|new york time|(?:美东|纽约)时间`]: ['America/New_York'],
  'bst|(?:uk|london) time|(?:英国|伦敦)时间': ['Europe/London'],
  'ces?t|(?:berlin|paris) time|(?:德国|柏林|巴黎|中欧)时间': ['Europe/Berlin'],
  'ist|india time': ['Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem'],
  'sgt|hkt|(?:beijing|china|singapore|hong kong) time|(?:北京|国内|香港|台北|新加坡)时间': ['Asia/Shanghai'],
  '[jk]st|(?:tokyo|japan) time|(?:东京|日本)时间': ['Asia/Tokyo'],
  'ae[sd]t|sydney time|悉尼时间': ['Australia/Sydney', 'Australia/Brisbane'],
});
const OFFSET = String.raw`[+-](?:1[0-4]|0?\d)(?::[0-5]\d)?`;
/** Only in a timestamp is a bare "-05:00" an offset, and not the end of a range. */
const offset = sequence([String.raw`(?:utc|gmt|(?<=t\d\d:\d\d(?::\d\d)?))${OFFSET}`], (text) => [
  text.replace(/^[a-z]*/, 'UTC'),
]);
export const zone = either(offset, named);

const zoneAfter = sequence([/(?:\.\d+)? ?\(?/, zone], (_, zones) => zones);
/** It does not reach a time that is given as the local equivalent. */
const CHINESE_ZONE_BEFORE = /时间(?:(?!就是|即|[当本]地|这边)[^，。；,;!?]){0,12}$/;
const LONGEST_NAME = 4;

/** Chinese names the zone first, and the day may come between: 北京时间明天下午三点. */
function zoneBefore(input: Input, position: number): string[] | undefined {
  const lead = input.text.slice(Math.max(0, position - 14), position);
  const rest = CHINESE_ZONE_BEFORE.exec(lead)?.[0];
  for (let length = LONGEST_NAME; rest && length > 0; length--) {
    const [reading] = zone(input, position - rest.length - length);
    if (reading) return reading.value;
  }
  return undefined;
}

/** Gives a time the zone that is named beside it. The name is not read as part of the time. */
export const zoned =
  (time: Rule<Clock>): Rule<Clock> =>
  (input, position) =>
    time(input, position).map(({ value, end }) => ({
      value: { ...value, zones: zoneAfter(input, end)[0]?.value ?? zoneBefore(input, position) },
      end,
    }));
