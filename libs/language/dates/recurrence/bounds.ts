import type { DurationLikeObject } from 'luxon';
import { number } from '../chinese-dates.js';
import { cardinal } from '../english-words.js';
import { either, lexicon, optional, type Rule, sequence } from '../grammar.js';
import { type DateMention, findDates } from '../index.js';
import { type Moment, type Stretch, without } from './words.js';

/** When a series begins and ends. */
export interface Bounds {
  from?: DateMention;
  until?: DateMention;
  lasts?: DurationLikeObject;
  read: Stretch[];
}

const FROM = /\b(?:(?:starting|starts|beginning)(?: from| on| in)?|from|as of) |从/g;
const UNTIL = /\b(?:until|till|through|up to|ending(?: on)?) |(?:一?直|截止|持续)到|(?<![改换挪调移迟前])到/g;
const BEGINS = /^(?:开始|起)/;

const unit = lexicon({
  'days?|天': 'days',
  'weeks?|周|个?(?:星期|礼拜)': 'weeks',
  'months?|个月': 'months',
  'years?|年': 'years',
});
const length: Rule<DurationLikeObject> = sequence(
  [optional('the next|the coming|another'), either(cardinal, number, lexicon({ 'an?|the next': 1 })), unit],
  (_, count, name) => ({ [name]: count }),
);
/** Chinese needs no word before a length (吃七天), but one ends its clause. */
const LENGTH =
  /\bfor |连续|持续|为期|坚持|一?共|(?<![每隔第\d一二两三四五六七八九十])(?=[\d一二两三四五六七八九十]{1,3}(?:天|周|个月|个星期)(?:[，。,.!！]|\s*$))/g;

/** Reads a text whose phrase of repetition has been blanked. */
export function boundsIn(text: string, moment: Moment): Bounds {
  const read: Stretch[] = [];
  const datesIn = (words: string) => findDates(words, { ...moment, prefer: 'future' });
  const dayAfter = (lead: RegExp) => {
    for (const { index, 0: words } of text.matchAll(lead)) {
      const from = index + words.length;
      // Cut before a further bound, which the grammar would read as the end of one span.
      const [own = ''] = text.slice(from).split(/ (?:until|till|through|for|at) |开始|起/);
      const [date] = datesIn(own);
      if (!date || date.grain === 'time' || !/^(?:the )?$/.test(own.slice(0, date.index))) continue;
      read.push({ index, end: from + date.index + date.text.length });
      return date;
    }
    return undefined;
  };
  const begun = () => {
    const date = datesIn(text).find((each) => BEGINS.test(text.slice(each.index + each.text.length)));
    if (date) read.push({ index: date.index, end: date.index + date.text.length });
    return date;
  };
  const from = dayAfter(FROM) ?? begun();
  const until = dayAfter(UNTIL) ?? (from?.range ? from : undefined);

  const rest = without(text, read);
  for (const { index, 0: words } of rest.matchAll(LENGTH)) {
    const [found] = length({ text: rest, memo: new Map() }, index + words.length);
    if (found) return { from, until, lasts: found.value, read: [...read, { index, end: found.end }] };
  }
  return { from, until, read };
}
