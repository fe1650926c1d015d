// The words with which people ask a memory to forget or to remind. By themselves they never make a turn such a request.
import { fold } from './fold.js';
import { anywhere, either, type Phrases } from './phrases.js';
import { isSmallTalk } from './small-talk.js';
import { terms } from './terms.js';

const FORGETTING: Phrases = {
  en: `forget, forgot(?:ten)?, remember(?:ed|ing)?, memory, erase, delete, remove, wipe, scrub, strike, drop, purge, keep, save[d]?, stored?,
    record(?:ed|s)?, log, notes?, retain, private, confidential, between us, hold(?: ?on ?to)?, un(?:remember|learn), get rid, discard, pretend`,
  zh: `忘[掉记了]?, 记[住下录忆着]?, 删[掉除了]?, 清[掉除空], 抹[掉去], 擦掉, 去掉, 保?存[下]?, 保?留[下]?, 保密, 没有?(?:说|讲|告诉)过?, 听听就, 清空?, 脑子`,
};
/** Narrower, since a coding session is full of "delete" and "save", and each early batch may cost a call to a language model. */
const MAY_ASK = anywhere({
  en: `forget, erase, wipe, scrub, your (?:memory|notes), off the record, between us, (?:not|don'?t|shouldn'?t|didn'?t|never|stop|without)\\b.{0,24}?(?:keep|sav|stor|record|remember|retain)\\w*,
    (?:delete|remove|drop|clear|strike)\\b.{0,32}?(?:said|told|about|my|that), remind(?:ers?)?, (?:ping|nudge|wake|alert) me, cancel(?:l?ed)?`,
  zh: `忘[掉记了], 记忆, [别不].{0,4}[记存留], 没说过?, [删清抹][掉除了], 提醒, [叫喊]我, 取消`,
});
const REMINDING: Phrases = {
  en: `remind(?:ers?|ed)?, ping, nudge, alert, alarm, set, need, want, cancel(?:l?ed)?, moved?, appointments?, time, day`,
  zh: `提醒, [叫喊]我, 闹钟, 到时候, 记得, 取消, 帮我?, 改`,
};
/** What is left of "actually, scratch what I just said" and its like once the stop words are out. */
const POINTING: Phrases = {
  en: `actually, dont, never, said, say, told, tell, mention(?:ed)?, last, next, following, kindly, rather, want, stays?, one, bit, part, thing, message, pls, wait, sorry, hey, btw, heard, scratch`,
  zh: `刚[才刚]?, [上下]面, 接下来, 就行, 事, 来, [这那上][一]?[句条段件]?[话事]?, 说, 别, 不[要用许], 当, 算了, 内容`,
};

/** Makes a reader of a text's search terms that are not these words. A Chinese term stays if any of it is left, as 款 is of 存款. */
function termsBeside(...lists: Phrases[]): (text: string) => string[] {
  const patternOf = (side: keyof Phrases) =>
    new RegExp(lists.map((list) => either({ [side]: list[side] })).join('|'), 'gu');
  const [english, chinese] = [patternOf('en'), patternOf('zh')];
  return (text) => {
    const rest = fold(text).replace(english, ' ');
    const beside = terms(rest.replace(chinese, ' '))
      .filter((term) => !isSmallTalk(term))
      .join('');
    return terms(rest).filter(
      (term) => !isSmallTalk(term) && Array.from(term).some((letter) => beside.includes(letter)),
    );
  };
}

/** Whether a turn is worth judging at once. A request in other words waits for its batch, and the model must be surer of it. */
export const mayBeRequest = (text: string) => MAY_ASK.test(fold(text));

const OF_FORGETTING = anywhere(FORGETTING);

export const speaksOfForgetting = (text: string) => OF_FORGETTING.test(fold(text));

/** The search terms of what a request to forget is about. "Forget that" has none. */
export const matterOf = termsBeside(FORGETTING, POINTING);

/** The search terms of what a reminder, a move or a cancellation is about, given its words without their dates. */
export const errandOf = termsBeside(REMINDING);
