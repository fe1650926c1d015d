// Tells a query that asks for everything of a kind from one that has a subject. The first has no word to search for: it
// names the user or their to-dos, and all its other words are those of asking and knowing.
import { anywhere, either, fold, isNegated, type Phrases, terms } from '#libs/language/text/index.js';

export type Overview = 'profile' | 'tasks';

/** A longer query has a subject, and costs nothing here. */
const LONGEST = 120;

/** Longer Chinese words come before those that they start with. */
const ASKING: Phrases = {
  en: `hey, hi, hello, well, um+, uh+, pls, kinmem, actually, really, exactly, currently, already, still, else, ever, even, yet,
    far, right, quick(?:ly)?, brief(?:ly)?, short, full, whole, much, many, every(?:thing)?, things?, stuff, bit, tell, show, list,
    give, read, say, remind, share, see, hear, want, wanna, like, curious, wonder(?:ing)?, get, got(?:ta|ten)?, whats?, u, ya, at this point`,
  zh: `告诉我?, [跟给和]我(?=[说讲看列念]), 帮我, 提醒我, 我想(?:知道|看看?|问问?), 请问?, 麻烦, 到目前为止, 目前, 现在, 到底, 究竟, 已经, 一共, 所有, 全部,
    一切, 什么样?, 怎么?样, 哪些, 多少, 多[深大]?, 一下, 一些, 事情, 事儿?, 东西, 内容, 其[他它], 别的, 可以, 出来, 是不是, 有没有, 你们?, 您, 我(?!们),
    [说讲聊看列念来那都还又也有是的得了着过些啥个下能把给吗么呢啊呀吧嘛啦哈嘿里上中]`,
};

const KNOWING: Phrases = {
  en: `know(?:n|s|ledge)?, remember(?:ed)?, recall, learn(?:ed|t)?, stor(?:ed?|ing), saved?, kept, keep(?:ing)?, hold(?:ing)?,
    record(?:s|ed)?, not(?:es?|ed), gathered, collected, memor(?:y|ies|i[sz]ed), info(?:rmation)?, personal, data, details, facts?,
    files?, profile, describe, summar(?:y|i[sz]e), sum, recap, overview, rundown, picture, impression, (?:kind|sort) of person, users?(?:'s)?`,
  zh: `知道, 了解, 认识, 熟悉, 清楚, 掌握, 懂, 记[得住下录忆]?, 保?存储?, 收集, 印象, 个人, 信息, 资料, 情况, 档案, 画像, 介绍, 描述, 总结, 形容,
    概括, 眼, 心目?, 觉得, 关于, 有关, 对于?, 用户, 谁, 人, 一`,
};

/** The user is what is asked about, and not only the one who asks. */
const ABOUT_USER = anywhere({
  en: `(?:about|on|of|regarding) (?:me|myself), about (?:the|this) user, (?:know|remember|describe|summari[sz]e|sum) (?:me|myself),
    who (?:am i|i am), (?:kind|sort) of person (?:am i|i am), my (?:\\w+ )?(?:profile|memories|file|info|information|details|data)`,
  zh: `(?:关于|有关|对于?)(?:我|用户), (?:知道|了解|认识|熟悉|懂|掌握|记[得住下录]?|存|介绍|描述|总结|形容|概括)[了着过]?(?:一下|[哪一]?些|多少)?我,
    我的?(?:个人|所有|全部)*(?:信息|资料|情况|档案|画像|事), 我是(?:谁|一?个?(?:什么|怎么?)样), 眼[里中]的我`,
});
const OF_KNOWING = anywhere({ en: `you, u, ya, tell, who, everything, anything, ${KNOWING.en}`, zh: KNOWING.zh });
/** "What have you gleaned about me?": between "you" and "about me", any one verb is one of knowing. */
const ANY_VERB =
  /(?<=\b(?:what|how much|anything|everything)\b[a-z' ]*\byou(?:'ve)? )(?:managed to )?[a-z]+(?: up| out| together)?(?= (?:about|on) me\b)/;

const DOING: Phrases = {
  en: `needs?, needed, must, supposed, meant, done, to-?dos?, tasks?, chores?, errands?, items?, left, open, pending, outstanding,
    unfinished, undone, remain(?:s|ing)?, waiting, plate, finish(?:ed)?, complete, take care, deal, forgetting, next`,
  zh: `待办, 代办, 待处理, 事项, 任务, 清单, 列表, 需要, 应该, 必须, 完成, 处理, 接下来, 手[头上], 剩余?, [要该做办干完没未活儿忙]`,
};
const OF_TASKS = anywhere({
  en: `to-?dos?, to do list, (?:my|open|pending|outstanding|unfinished|remaining|any) (?:tasks|chores|errands),
    (?:tasks|chores|errands) (?:do|have|are|i), my task list, my plate, (?:what|anything|things)\\b.*\\b(?:outstanding|unfinished|undone),
    (?:what|whats|anything|something|things|stuff|everything)\\b.*\\b(?:(?:needs?|have|got|supposed|meant|left) to (?:do|be doing|get done|be done|finish|take care of|deal with)|gotta do|needs doing)`,
  zh: `[待代]办, 待处理, 任务(?:清单|列表), 我的任务, (?:什么|啥|哪些)任务, (?:什么|啥|哪些|事).*[要该得没未](?:我?[做办干]|处理|完成),
    (?:[要该得没未]|还剩)(?:[做办干]|处理|完成).*(?:什么|啥|哪些|事)`,
});
/** "What do you need to do?" is about the assistant's work. */
const OF_ANOTHER = anywhere({
  en: `(?:you|he|she|they|it) (?:still )?(?:needs?|ha(?:ve|s)|got) to, your, his, her, their`,
  zh: `^你(?!.*我)`,
});

const allOf = (...lists: Phrases[]) => new RegExp(lists.map(either).join('|'), 'gu');
const [FRAME_OF_PROFILE, FRAME_OF_TASKS] = [allOf(KNOWING, ASKING), allOf(DOING, ASKING)];

/** Chinese stop words such as 在哪 can be the whole of a subject, so no character may be left. */
function hasSubject(text: string, frame: RegExp): boolean {
  const rest = text.replace(frame, ' ');
  return /\p{Script=Han}|\b(?:he|she|they|his|her|their|it|why|where|when)\b/u.test(rest) || terms(rest).length > 0;
}

/** `undated` is the query without its dates: "what do I need to do today?" asks for the tasks too. */
export function overviewAsked(query: string, undated = query): Overview | null {
  if (query.length > LONGEST) return null;
  const text = fold(query).trim();
  const isOfUser =
    ABOUT_USER.test(text) && OF_KNOWING.test(text) && !isNegated(text.replace(/有没有|是不是|(.)不\1/gu, ''));
  if (isOfUser && !hasSubject(text.replace(ANY_VERB, ''), FRAME_OF_PROFILE)) return 'profile';
  return OF_TASKS.test(text) && !OF_ANOTHER.test(text) && !hasSubject(fold(undated), FRAME_OF_TASKS) ? 'tasks' : null;
}
