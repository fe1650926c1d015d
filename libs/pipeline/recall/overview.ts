// Tells a query that asks for all that is known, or all that is to do, from one that has a subject. The query's vector
// cannot: the default model holds "do you remember my address" as near to "what do you know about me" as true rewordings.
import { tag } from '#libs/language/grammar/index.js';
import { anywhere, either, fold, isNegated, type Phrases, terms } from '#libs/language/text/index.js';

export type Overview = 'profile' | 'tasks';

/** A longer query has a subject, and costs nothing here. */
const LONGEST = 120;

/** Words that name no subject. Longer Chinese words come before those that they start with. */
const ASKING: Phrases = {
  en: `hey, hi, hello, well, um+, uh+, pls, kinmem, actually, really, exactly, currently, already, still, else, even, yet, right,
    quick(?:ly)?, every(?:thing)?, things?, stuff, tell, show, list, give, read, remind, see, check, get(?:ting)?, got(?:ta)?, wh?ats?`,
  zh: `告诉我?, [跟给和帮]我, 提醒我, 我想(?:知道|看看?|问问?), 请问?, 麻烦, 目前, 现在, 到底, 究竟, 已经, 一共, 所有, 全部, 一切, 什么样?, 怎么?样,
    哪些, 多少, 多深?, 一[下些个]?, 事[情儿]?, 东西, 内容, 其[他它], 别的, 可以, 出来, 自己, 你们?, 您, 我(?!们),
    [说讲聊看查列念来这那都还又也有是的得了着过些啥个下能把给吗么呢啊呀吧嘛啦哈嘿里上中]`,
};

const RECORDS = {
  en: `(?:profile|memories|file|info|information|details|data|life)`,
  zh: `(?:信息|资料|情况|档案|画像|底细)`,
};
const KNOWING_VERB = `(?:知道|了解|认[识得]|想得?起|熟悉|清楚|懂|掌握|记[得住下录]?|存|介绍|描述|总结|形容|概括)`;
const KNOWING: Phrases = {
  en: `know\\w*, remember\\w*, recall, memor\\w+, learn\\w*, stor(?:ed?|ing), saved, ${RECORDS.en}, facts, notes, tell, told, who,
    describe, summar\\w+, (?:what|anything|everything|how much)\\b.*\\b(?:you(?:'ve)?|u|your), picture, what am i like`,
  zh: `${KNOWING_VERB}, ${RECORDS.zh}, 记忆, 印象, 眼[里中], 到?什么程度, 个人, 觉得, 关于, 用户, 谁, 人`,
};

/** Where the user is what is asked about, and not only the one who asks. */
const AS_TOPIC = anywhere({
  en: `(?:about|abt|on|of|regarding) (?:me|myself), about (?:the|this) user, (?:know|remember|describe|summari[sz]e|sum) (?:me|myself),
    who (?:am i(?=\\W*$)|(?:do you think )?i am), what am i like, (?:kind|sort) of person (?:am i|i am),
    (?<!\\b(?:read|open) )my (?:personal )?${RECORDS.en}(?=\\W*$| do you)`,
  zh: `(?:关于|有关|对于?)(?:我|用户), ${KNOWING_VERB}[了着过的]?(?:一下|[哪一]?些|多少)?我(?![说讲聊看念来有能把给得是]),
    我(?:的|个人|所有|全部|什么|哪些|多少|啥)+${RECORDS.zh}, 我是(?:谁|一?个?(?:什么|怎么?)样), 眼[里中]的我`,
});
const OF_KNOWING = anywhere(KNOWING);
/** "Save my details" and "forget everything about me" ask for a change. */
const CHANGING = anywhere({
  en: `^(?:please |(?:can|could|will) you )?(?:save|keep|store|remember|note|update|change|edit), forget, delete, erase, remove, wipe`,
  zh: `^(?:请|帮我)?(?:记[住下录]|保存|更新|修改), 忘[了掉记], 删, 清[除空]`,
});
/** Someone else knows, or something else is asked about. */
const OTHER_PARTY = anywhere({
  en: `he, she, they, his, her, their, my, why, where, when, about \\w+, ^\\W*(?:and|or) \\w+ ?\\W*$,
    (?:does|did|do|has|have|would) (?!(?:your?|u|ya|i|we|on|in|stored|saved|got|been)\\b)\\w+ (?:\\w+ )?(?:know|remember|think|say|said|have|got|tell|hold)`,
  zh: `(?<!其)[他她它]`,
});

const DOING: Phrases = {
  en: `needs?, needed, must, supposed, meant, done, to-?dos?, tasks?, chores?, errands?(?: to run)?, items?, left, open, pending, outstanding,
    unfinished, undone, remain(?:s|ing)?, waiting, plate, finish(?:ed)?, complete, take care, deal, forgetting, next`,
  zh: `[待代]办, 待处理, 事项, 任务, 清单, 列表, 需要, 应该, 必须, 完成, 处理, 接下来, 手[头上], 剩余?, [要该做办干完没未活儿忙等]`,
};
const OF_TASKS = anywhere({
  en: `to-?dos?, to do list, my (?:task )?list, my plate, (?:my|open|pending|outstanding|unfinished|remaining|any) (?:tasks|chores|errands),
    (?:tasks|chores|errands) (?:do|have|are|i), forgetting to do,
    (?:what|anything|things)\\b.*\\b(?:outstanding|unfinished|undone|pending|get(?:ting)? done|(?:not|haven't)(?: i| yet)? (?:finished|done)),
    (?:whats?|(?:any|some|every)thing|things|stuff)\\b.*\\b(?:(?:needs?|have|got|supposed|meant|left) to (?:do(?! with| about)|be doing|be done|finish|take care of|deal with)|gotta do|needs doing)`,
  zh: `[待代]办, 待处理, 任务(?:清单|列表), 我的任务, (?:什么|啥|哪些)(?:任务|活), (?:什么|啥|哪些|事|任务).*(?:[要该得没未]|等着)我?(?:[做办干]|处理|完成),
    (?:[要该得没未]|还剩)(?:[做办干]|处理|完成).*(?:什么|啥|哪些|事)`,
});
/** "What do you need to do?" is about the assistant's work. */
const OF_ANOTHER = anywhere({
  en: `you (?:still )?(?:need|have|got) to, your, he, she, they, it, his, her, their, why, where, when`,
  zh: `^你(?!.*我), [这那]个`,
});

const allOf = (...lists: Phrases[]) => new RegExp(lists.map(either).join('|'), 'gu');
const [FRAME_OF_PROFILE, FRAME_OF_TASKS] = [allOf(KNOWING, ASKING), allOf(DOING, ASKING)];
const CLAUSE_END = /[,.!?;。]/;
const HAN = /\p{Script=Han}/u;

/** 认不认识 asks what 认识 does, and denies nothing. */
const plain = (text: string) =>
  fold(text)
    .trim()
    .replace(/(.)[不没]\1/gu, '$1');

/** `undated` is the query without its dates: "what do I need to do today?" asks for the tasks too. */
export function overviewAsked(query: string, undated = query): Overview | null {
  if (query.length > LONGEST) return null;
  const text = plain(query);
  if (asksAboutUser(text, query)) return 'profile';
  if (!OF_TASKS.test(text) || OF_ANOTHER.test(text)) return null;
  const rest = plain(undated).replace(FRAME_OF_TASKS, ' ');
  return HAN.test(rest) || terms(rest).length ? null : 'tasks';
}

/** Any words will do, so long as the user is the topic and no other party or topic stands beside them. */
function asksAboutUser(text: string, spelled: string): boolean {
  const topic = AS_TOPIC.exec(text);
  if (!topic || isNegated(text) || CHANGING.test(text)) return false;
  const [before, after] = [text.slice(0, topic.index), text.slice(topic.index + topic[0].length)];
  const clause = before.split(CLAUSE_END).at(-1)! + topic[0] + after.split(CLAUSE_END)[0]!;
  if (!OF_KNOWING.test(clause) || OTHER_PARTY.test(before) || OTHER_PARTY.test(after)) return false;
  if (!HAN.test(text)) return !/[a-z] (?!Kinmem)\p{Lu}\p{Ll}/u.test(spelled);
  // In Chinese a subject follows 我 with no word between, as in 你记得我女儿吗, and another knower comes before any 你.
  const isNoun = (words: string) => ['NOUN', 'PROPN'].includes(tag(words.replace(FRAME_OF_PROFILE, ' '))[0]?.pos ?? '');
  const hasKnower = before.split(/你觉得|(?<![跟给和帮])我/).some((part) => isNoun(part.split(/[你您用]/)[0]!));
  return !hasKnower && !/\p{L}/u.test(after.replace(FRAME_OF_PROFILE, ''));
}
