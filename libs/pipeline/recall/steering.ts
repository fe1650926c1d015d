import { anywhere, either, fold, isSmallTalk, type Phrases, terms } from '#libs/language/text/index.js';

const LONGEST = 80;

/** Ways to steer the conversation at hand, which name no subject of their own. */
const MOVES: Record<string, Phrases> = {
  proceed: {
    en: `do (?:it|that|so), go for it, (?:keep|carry) (?:going|on), proceed, next(?: one| step)?, (?:be )?quick(?:ly)?, hurry`,
    zh: `就[这那][么样][办做定]?, 接着[来说写]?, 下一[个步], 开始吧, 快一?点, 要的`,
  },
  halt: {
    en: `wait, stop, hold on, hang on, cancel, undo, revert, go back, (?:previous|last|earlier) (?:one|version|step)`,
    zh: `等等, 等一下, 稍等, 停一?下?, 取消, 撤销, (?:回到|退回)?上一?[个步](?:版本)?`,
  },
  redo: {
    en: `(?:try|say|do) (?:it |that )?again, retry, start over, one more(?: time)?, (?:other|this|that|first|second) one, (?:give me |show me )?(?:an|another) (?:one|example|way), make it, shorter, longer, simpler, more details?`,
    zh: `再[试来说]一?[次遍下个], 重[来试], 换一?个, [另这那]一个, 再?举个例子?, (?:能不能)?再?(?:短|长|简单|详细)一?[点些]`,
  },
  react: {
    en: `(?:that|it|this) (?:works|worked|helps|helped), (?:not|that's|it's) (?:right|wrong|it), (?:don't|do not) (?:understand|get it|follow), (?:what do )?you (?:think|mean|sure), ^why(?: not)?`,
    zh: `不[对行是], 错了, [没不][看听]?(?:懂|明白), 你(?:觉得|确定|怎么看), 什么意思, ^为什么, 太?感谢`,
  },
};
/** "What did I cancel?" has no other subject either, but asks about the past. */
const ABOUT_THE_PAST = anywhere({ en: `did, was, were, had, my, our`, zh: `了(?:什么|啥|哪|[吗没]), 过, 我们?的` });
/** "What's the next step?" asks for what an earlier session left open. */
const ASKING = anywhere({ en: `(?:what|which|when|where|who)(?:'s)?`, zh: `什么, 啥, 哪, 谁` });
const STEERING = new RegExp(Object.values(MOVES).map(either).join('|'), 'gu');

/** Such as "ok, go ahead" or "no, try again". Its words would match old talk, and none of that would help. */
export function onlySteers(text: string): boolean {
  const folded = fold(text);
  if (isSmallTalk(folded)) return true;
  if (folded.length > LONGEST || ABOUT_THE_PAST.test(folded)) return false;
  const rest = folded.replace(STEERING, ',');
  if (rest === folded || ASKING.test(rest)) return false;
  return rest.split(/[,.!?。]/).every((part) => isSmallTalk(part) || !terms(part).length);
}
