import { either } from './phrases.js';

const SMALL_TALK = new RegExp(
  `${either({
    en: `good (?:morning|afternoon|evening|night), how(?:'s| is) it going, how are you(?: doing)?, what's up, are you there, thank you, thanks?, thx, ty,
      (?:so|very) much, a lot, got it, sounds good, looks good, makes sense, never ?mind, no problem, see (?:you|ya), go on, go ahead, all right,
      hi, hiya, hello, hey, there, yo, morning, ping, test(?:ing)?, ok(?:ay)?, kk?, yes, yeah, yep, yup, no, nope, nah, sure, cool, nice, great, good, fine,
      perfect, awesome, right, alright, cheers, bye, goodbye, lol, (?:ha)+h?, h+m+, u+[mh]+, oh+, ah+, wow, please, sorry, continue, done, lgtm, noted`,
    zh: `[你您]好, 早上好, 晚上好, 下午好, [早晚午]安, 在[吗不么], 在干嘛, 谢谢你?, 多谢, 感谢, 辛苦, 收到, 明白, 知道, 了解, 没问题, 没事, 不用, 算了, 可以, 不错,
      再见, 拜拜, 继续, 测试, [好行对是嗯哦噢啊哈呵嘿呀呢吧啦了的嘞滴呃额早谢嗨喂哇]`,
  })}|[^\\p{L}\\p{N}]`,
  'gu',
);

/** Needs no model, so that a context can ask it too. */
export function isSmallTalk(folded: string): boolean {
  return folded.replace(SMALL_TALK, '') === '';
}

const TAKING_BACK =
  /^[^\p{L}]*(?:(?:ha)+h?|lol|nah|sorry|哈+)?[^\p{L}]*(?:(?:(?:i was|i['’]?m) )?(?:just|only) (?:kidding|joking)|jk|that was a joke|(?:刚才是)?(?:开玩笑|逗你玩)的啦?)(?: lol)?[^\p{L}?？]*$/u;

/** Whether a whole turn, folded, is the set phrase for taking the last one back. It has no words for a model to go on. */
export const isTakingBack = (folded: string) => folded.length <= 40 && TAKING_BACK.test(folded);
