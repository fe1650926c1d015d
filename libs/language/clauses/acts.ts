import { anywhere, either, opening, openingRun } from './phrases.js';
import { trim, without, type Wording } from './wording.js';

export const AUXILIARY = `(?:is|are|am|was|were|do|does|did|can|could|should|shall|would|will|has|isn't|aren't|doesn't|didn't)`;

/** Verbs that open an order to an assistant, and seldom a statement. */
export const COMMAND =
  `(?:add|book|calculate|cancel|check|compare|convert|create|debug|delete|describe|draft|explain|find|fix|generate|get|give|
  help|list|look|make|open|play|read|recommend|refactor|remind|remove|rename|rewrite|run|send|set|show|suggest|summari[sz]e|tell|turn|update|write)`.replace(
    /\s+/g,
    '',
  );

const LEAD_IN = openingRun({
  en: `oh+, ah, ok(?:ay)?, so, well, and, but, also, plus, then, yeah, yep, hey, hi, hello, alright, anyway, btw, by the way, fyi, ps, actually,
    honestly, basically, seriously, heads[- ]up, for (?:context|the record|reference), just so you know, one more thing, out of character, in real life, now(?= ${COMMAND} (?:the|this|that|it|me|an?)\\b), (?:oh )?by the by,
    the (?:reason|thing|catch|background|context)(?: [^,]{1,40}?)? is that, the thing is, long story(?: short)?`,
  zh: `[哦噢喔欸诶哎唉啊嘿][呀对]?了?, 说来话长, 对了, 还有(?=[,以我往]), 另外, 然后, 而且, 不过, 但是, 其实, 话说, 顺便(?:说|提)一?[下句嘴], 说实话, 说真的, 你好, 跟你说(?:一?[下声])?(?=[,我啊])`,
});

/** Without the words that only start or link a remark. */
export function withoutLeadIn(words: Wording): Wording {
  return trim(without(trim(words), LEAD_IN));
}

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

export function isSmallTalk(folded: string): boolean {
  return folded.replace(SMALL_TALK, '') === '';
}

const QUESTION_OPENING = opening({
  en: `(?:what|how|why|who|which|where)(?:'?s|'re|'d)?(?! (?:i|we|means) ), when(?:'s| ${AUXILIARY}),
    (?!do not|am an? |was |did |has )${AUXILIARY} (?:i|you|u|we|it|there|this|that|they|he|she|my|our|your|any\\w*|most|people), (?:is|are|does) \\w+, (?:can|could|should|would|will) (?:the|an?),
    (?:have|has|did|was) (?:you|i|we|it|any\\w+), did the \\w+ (?:win|lose|play|score), any (?:ideas?|tips|thoughts|advice|suggestions|recommendations|chance)`,
});
const QUESTION_WORD = anywhere({
  zh: `[吗么]$, (?<=[能会行好对要有了].{0,3})[不没]$, 真的假的, 来着$, (?<!没)什么(?!的), (?<![没干])啥, (?<!不)怎[么样], 咋, 如何, 为何, 哪(?!怕), 多[少久远], 谁, 是否, 请问, 干嘛,
    (?<![十好这那前没])几(?![乎十百千年]), (?<asked>[\\u4e00-\\u9fff])[不没]\\k<asked>`,
});
/** "什么都不吃" and "不管去哪" use a question word to mean "any". */
const FREE_CHOICE = anywhere({ zh: `(?:什么|啥|哪|谁|怎么|多少).{0,6}[都也], 不管, 无论, 不论, [这那要]么$` });

export function isQuestion(folded: string, questionMark: boolean): boolean {
  if (questionMark || QUESTION_OPENING.test(folded)) return true;
  return QUESTION_WORD.test(folded) && (folded.endsWith('吗') || !FREE_CHOICE.test(folded));
}

/** Turns the clause before it into a question. */
export const QUESTION_TAG = opening({
  en: `(?:right|no|correct|true|(?:is|are|do|does|was|did)(?:n'?t)? (?:it|they|he|she|that true)|did you know)$`,
  zh: `(?:[对是][吧吗不]|是不是|对不对|真的吗|真的假的|是真的吗|你知道吗)$`,
});

/** "I can never remember the flag" asks for it, and tells nothing lasting. */
export const FORGETTING = opening({
  en: `(?:i )?(?:still |just )?(?:can'?t|cannot|can never|never|don'?t) (?:seem to |ever |for the life of me )?(?:remember|recall|spell), i (?:always |keep )(?:forget(?:ting)?|mix(?:ing)? up|blank(?:ing)? on)`,
  zh: `我?(?:老是?|总是?|一直|每[次回]都?|年年都?|又|就是)*(?:记不[住得清]|想不起|搞混|分不清|忘记?了?$)`,
});

/** An order put as a question. */
export const POLITE_REQUEST = openingRun({
  en: `(?:can|could|would|will) (?:you|u)(?: please)?, please, pls`,
  zh: `你?能不能, 你?可不可以, 可以, 麻烦你?, 请你?(?![问假])`,
});

const ORDER = opening({
  en: `${COMMAND}(?! \\w+ (?:is|are|meets|runs)\\b| (?:is|are)\\b), let's, (?:can|could|would|will) (?:you|u), please, pls, just \\w+ (?:the|it|this|that|me), i(?: need| want|'d like) you to`,
  zh: `(?:你|先|再|顺手|顺便|麻烦|请|快)*(?:帮|给我|给个|替我|把|看看|看下|查|找|推荐|写[个一段]|来[个点一首]|放[首个点一]|播放|打开|关[掉闭]|定个|设个|提醒我|告诉我|讲[个讲]|解释)`,
});

/** Openings that only ever ask for a piece of work. */
export const TASK = opening({
  en: `help me, (?:can|could|would|will) (?:you|u), i(?: need| want|'d like) you to, remind me (?:to|in|at), set (?:an? |the )?(?:timer|alarm), wish me,
    (?:though |really )*(?:all|what) i (?:came|wanted|meant) to ask`,
  zh: `(?:你|先|再|顺手|顺便|麻烦|请|快)*(?:帮我|帮忙|替我|你看看|[定设]一?个.{0,10}(?:闹钟|计时)), 把?.{0,4}(?:空调|暖气|风扇|灯|音量|声音|电视|窗帘)(?:调|[开关打拉][到大小掉开上了一])`,
});

export function isOrder(folded: string): boolean {
  return ORDER.test(folded);
}

const KEEP_REQUEST_BEFORE = new RegExp(
  `^${either({
    en: `(?:(?:can|could|will) you |i (?:want|need) you to )?(?:please |pls |just )?(?:remember|memori[sz]e|(?:keep|bear) in mind|(?:make a|take) note|note(?= that|:| down| this)|don'?t forget|do not forget|for future reference)(?! (?:to|when|how|what|the time|me)\\b)(?: this(?=[:,])| down| that)?`,
    zh: `(?:请|麻烦)?你?(?:要|帮我|给我|替我)?(?:记住|记一下|记下来?|记着|记好|记牢|牢记)[了啊哈哦]?`,
  })}`,
  'u',
);
const KEEP_REQUEST_AFTER = new RegExp(
  `${either({
    en: `(?<!(?:'t|not|never|\\bi|to|you|'ll) )(?:so |and )?(?:please )?(?:remember (?:that|this|it)|keep (?:that|this|it) in mind|don'?t (?:let me )?forget(?: that| it)?|make a note(?: of (?:that|it))?|note that down|(?:hang|hold) on ?to that|(?:write|jot) that down)(?: please| for (?:next time|later|me)| (?:would|will) you)?`,
    zh: `(?:请|麻烦)?你?(?:要|帮我|给我|替我)?(?<![不没能])(?:记住|记一下|记下来|记着|记好|别忘了)[了啊哈哦]?`,
  })}$`,
  'u',
);

/** In "I'll definitely keep that in mind", it is the user who will remember. */
const USER_REMEMBERS = anywhere({
  en: `(?:i|we)(?:'ll| will| should| must)(?: \\w+)?$`,
  zh: `我(?:会|一定|都|已经)*$`,
});

/** What a "remember…" request is about, which is empty if it points elsewhere; null if there is no such request. */
export function askedToKeep(words: Wording): Wording | null {
  const rest = without(without(words, KEEP_REQUEST_AFTER), KEEP_REQUEST_BEFORE);
  return rest === words || USER_REMEMBERS.test(trim(rest).folded) ? null : trim(rest);
}

export const FOR_NOW = anywhere({
  en: `for now, for the (?:moment|time being), temporarily, (?:just )?for (?:the rest of )?(?:this (?:session|chat|conversation|task)|today)`,
  zh: `暂时先?, 暂且, 临时(?=[用改设把先调]), 目前先, 现在先, 今天先, (?:这次|本次|这个)(?:会话|对话|任务)[里中]?, (?<![优首事预得须要都])先(?=用|按)`,
});
