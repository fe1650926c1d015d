import { GROAN, HYPERBOLE, MOCK_PRAISE, PUNCHLINE } from './jests.js';
import { LABELLED_RECORD } from './pasted.js';
import { anywhere, either, opening } from './phrases.js';
import { MOCK_ALLERGY } from './vital.js';
import type { Wording } from './wording.js';

/** A way of speaking in which "I live in Rome" does not mean that the user lives in Rome. */
export type Frame = 'joke' | 'role_play' | 'hypothetical' | 'quotation' | 'hearsay' | 'record';

export interface FrameRule {
  frame: Frame;
  cue: RegExp;
  /** How much it covers: its clause, from there to the end of the sentence or of the turn, or also what came before. */
  reach: 'clause' | 'rest of sentence' | 'sentence' | 'rest of turn' | 'turn so far';
  unless?: RegExp;
}

/** The user takes a part, and keeps it in later turns. */
const ROLE_PLAY = anywhere({
  en: `(?<!\\b(?:implement|add|support|build|detect|enjoy|love|hate)(?:s|ing)? )role-? ?play(?:ing)?(?! (?:games|features?|bots?|apps?)\\b), (?<!(?:don't|not|never|i) )pretend(?:ing)? (?:that |like )?(?:i|i'm|im|we|we're|my), let'?s (?:play (?:a |an )?(?:\\w+ )?game|pretend(?! (?:that )?the(?:re)?\\b)),
    (?:stay|remain) in character, act as [^.?!]{1,40}[.,]? i(?:'m| am), you(?:'re| are| be|'ll be| play) (?:my|the|an?) (?!great|good|big|life|star|best|genius|legend)[^.?!]{1,40}\\bi(?:'m| am|'ll be| play),
    i(?:'ll| will) play (?:the|an?) (?:part|role), i(?:'ll| will) be (?:the|an?) [^.?!]{1,40}\\byou(?:'re| are| be|'ll be| play), mock interview, improv scene,
    i(?:'ll| will|'m going to|'m gonna) (?:take (?:on )?the (?:side|role|part|persona) of|(?:act|pose) as|impersonate), i'?m (?:playing the (?:part|role)|posing as|in character)`,
  zh: `角色扮演(?!类?游戏|功能|模块|应用|练习|环节|活动|课), (?<![别不要])假装(?:我|咱), 我来?(?:扮演|假扮|[装扮][成作]|冒充|客串), [你我]来?演(?![示讲出唱技奏练算]), [来们]玩个.{0,6}游戏, 模拟.{0,3}面试,
    你(?:现在|来)?[是当扮](?![不否怎什谁对说在]).{1,12}我来?[是当扮](?!说)`,
});
/** Fiction that ends with the turn. */
const FICTION = anywhere({
  en: `(?<!(?:don't|not|never|to|i) )pretend, (?:in|for) (?:this|our|the|my) (?:game|story|scene|campaign|scenario|skit), for (?:an?|the|my) debate, (?:for|as) (?:debate|negotiation|acting|improv) practice, devil's advocate, i(?:'ll| will) argue (?:as|for|the), speaking as if, my lines? (?:is|are|go(?:es)?), ^act as my, in my novel, my (?:\\S+ )?character`,
  zh: `(?<![别不要])假装, 扮演(?!类?游戏), (?:游戏|故事|小说|剧本|设定)[里中], 我的角色, 人设是, 辩论赛?[里上我], 我(?:站|当|是)[正反]方, 情景(?:模拟|演练|对话)`,
});
export const OUT_OF_ROLE = anywhere({
  en: `out of character, ooc, (?:stop|end|enough|done with)(?: the| of the| this)? (?:game|role-? ?play\\w*|pretending|playing), game over, in real life, irl, back to (?:reality|work|real), for real, seriously`,
  zh: `不[玩演]了, (?:退出|结束|停止)(?:角色|游戏|扮演), (?:游戏|扮演)结束, 现实[里中], 说正经的, 说真的, 说正事, 言归正传`,
});

const RETRACTION = anywhere({
  en: `(?<!(?:not|no|you|n't) )(?:just |only )?(?:kidding|joking)(?! aside| me), j/?k, that was a (?:joke|lie), i made (?:that|it) up, (?:just )?messing with you, none of that is true`,
  zh: `(?<![没是别不欢爱])开个?玩笑, 逗你, 骗你的, 说着玩, 瞎[说编]的, 我编的, 闹着玩, 别当真`,
});

const INTERJECTION = `(?:a?(?:ha)+h?|(?:he)+|lol|lmao|oh|ok|okay|no|nah|nope|sorry|well|wait|actually|yeah|but|and)`;
const DISCLAIMER = either({
  en: `(?:(?:i'?m|i am|i was) )?(?:just |only |totally )?(?:kidding|joking|messing with you)(?: around)?, j/?k, (?:that|it) was (?:just |only |all )?a (?:joke|lie),
    i (?:just )?made (?:all )?(?:that|it) (?:all )?up, none of that is true`,
});
const GOES_ON = either({
  en: `${INTERJECTION}, about, of course, obviously, though, there, btw, by the way, i, i'?m, we, my, it'?s`,
});
/**
 * The speaker disowns their previous turn, and its memories are withdrawn. So the words must open the clause and be
 * their own: "you must be joking", "JK Rowling" and 开玩笑的吧 take nothing back.
 */
export const TAKES_BACK = new RegExp(
  String.raw`^[^\p{L}\p{N}]*(?:(?:${INTERJECTION}\W+){0,3}${DISCLAIMER}(?=[^\p{L}\p{N}?]*$|[,.!]| ${GOES_ON})|` +
    `(?:[哈嘿嘻呵好啦了哎呀啊嗯 ]|其实|我|刚才?|[上前]面|[那这][句个些]?|话|说的|[都只就是在]|[跟和]你){0,12}` +
    `(?:开个?玩笑|逗你|骗你的|说着玩|瞎[说编]的|(?<=我)编的|闹着玩|别当真)(?![的玩呢]*[吧吗么?]))`,
  'u',
);

const SARCASM = anywhere({
  en: `^oh,? (?:great|wonderful|joy|fantastic|perfect|lovely|brilliant|good|goody|sure), yeah,? right, ^(?:yeah,? )?sure,? (?:because|and), just love (?:it when|how), love that for me,
    just what i (?:needed|wanted), said no one, nothing i (?:love|like|enjoy) more than, best day ever, and i'?m the (?:queen|king|pope)`,
  zh: `呵呵, 可太.{1,24}了呢, 可真是?(?:太|谢谢|棒|爱), 真是太.{1,16}了呢, 才怪, 个鬼, 狗头, 谢谢你啊, 我还是.{2,6}呢`,
});

const SUPPOSITION = anywhere({
  en: `^(?:just |now )?(?:suppose|supposing|imagine|assume|assuming), hypothetical(?:ly)?, what if, let'?s (?:say|assume|suppose|imagine), ^say (?:i|we|my|our), thought experiment, for (?:the )?sake of (?:the )?(?:argument|discussion), for argument'?s'? sake, ^say,? (?:that|for), ^(?:picture|consider) (?:this|a world|a scenario), in a world where, ^in theory, in (?:a|an|another) (?:parallel|alternate|perfect|ideal) \\w+`,
  zh: `假设, 假如, 假使, 设想, 想象一下, 打个比方, 比方说, 假定, 假若, 退一万步, 姑且(?:当|认为|算), 比如说?我是, ^你?就(?:当|把我当)(?![了时])`,
});
const COUNTERFACTUAL = anywhere({
  en: `if (?:i|we|my \\w+) (?:ever )?(?:were|was|had|won|could|\\w+ed|got|became|went|didn't|weren't), if (?:i|we)'d, i wish, if only, ^had (?:i|we|my \\w+|it) (?:not |never |only )?(?!an? |to )\\w+, ^were (?:i|we) (?:to|an?|not|in|rich\\w*), ^were it not, (?:i|we)(?:'d| would| could| might) (?:have been|be) [^,.]{3,40} by now, in another life, in (?:my|the|a) dream, i dream(?:t|ed)`,
  zh: `(?:如果|要是|万一)(?:哪天|有一天|以后)?(?:我|咱)(?!们?(?:没?说|问|让|发|要求)), 我们?要是, 当[初时年](?:要是|如果), 要是能, 早知道, 要不是, 若是?当[初时年], 换[作做成]是?我, 梦[见到], 下辈子, 等我(?:有钱|发财|中)`,
});

/** A condition and what the user would then do, whether a daydream or a mock threat. */
const DAYDREAM = opening({
  en: `(?:if|with) [^.]{3,60}\\bi(?:'d| would) (?!like|prefer|rather|love|appreciate)\\w+, (?:one more|another) [^.]{3,40} and i(?:'m|'ll| will| am)?, at this rate, i'?m (?:one|this close)[^.]{0,30} (?:away from|to) \\w+ing`,
  zh: `(?:要是|如果|万一|倘若|哪天|等(?=.{0,6}[了,])|再|照这样).{2,24}我(?:就|肯定|一定|立马|马上)(?!会?(?:过敏|起|头|睡不|发|喘))`,
});

/** The user has not made up their mind. */
const HEDGE = opening({
  en: `(?:maybe|perhaps) (?:i|we)(?:'ll)?, (?:i|we) might, (?:some|one) day i(?:'ll|'d)?`,
  zh: `(?:我们?|咱们?)?(?:以后|将来|回头)?(?:没准|说不定|也许|或许|搞不好), 要不我`,
});

const REPORT = anywhere({
  en: `(?<!\\b(?:i|we|you|i've|i have|that|as|nobody|one|everyone|everybody) )(?<!\\b(?:i|we) \\w{2,9} )(?:said|says|wrote(?= ["“:]|:| that| i)|claims(?= (?:that|he|she|they|i|we|it)\\b)|claimed|reckons|insists|swears|(?<!\\b(?:is|are|be|gets?) )posted|tweeted|told me|tells me|keeps saying|goes(?=,? ["“]|,? i )|was like),
    according to, (?:blog|article|post|book|video|tutorial|thread) i \\w+ (?:says|said), i (?:heard|read) (?:that|somewhere), apparently, overheard, going on about, (?:ad|advert|commercial|jingle|song) (?:that |which )?(?:keeps going|goes), rumou?r has it, (?:lyrics?|song|line|quote|slogan) (?:goes|is)`,
  zh: `(?:人|[他她]们?|朋友|同事|同学|室友|邻居|我[舅叔姨姑伯]+|大[哥姐爷妈]|网友|博主|主播|专家|客户|嘉宾|主角|(?<![公英这那])里|[上面])(?:刚才?|老是?|总是?|一直|跟我|都|还|就)*(?:说(?![话明了])|写[着道]|声称|吹)(?!的), 听说, 据说, (?<![我你跟别来再])说[他她](?!们?[的是]), (?:博客|文章|帖子|视频)[说讲], 歌词, 台词, 名言, (?:星座|算命的?|广告|新闻|教程|文档)[说讲]`,
});
/** A report that goes on in the other's own voice, where "I" could pass for the user. */
const REPORTED_WORDS = new RegExp(
  `${REPORT.source}(?: ?:|[\\s,"“「]*${either({ en: `i(?:'\\w+)?, my, we(?:'\\w+)?, our`, zh: `我, 本人` })})`,
  'u',
);
/** What these people say about the user or the team holds. */
const AUTHORITY = anywhere({
  en: `(?:my|our|the) (?:doctor|doc|gp|dentist|vet|physio|\\w+ologist|\\w+ician|lead|tech lead|cto|boss|manager), legal, security, compliance, policy`,
  zh: `医生, 大夫, 领导, 老板, 法务, 负责人`,
});

/** What follows is the user's own rule or phrase, though it comes in quotes or after a colon. */
const OWN_WORDS = anywhere({
  en: `^[^"“:]{0,20}(?:remember|call me|(?:our|my|the|house|team) (?:rule|motto|policy)|when(?:ever)? i say|(?:never|don't|stop|always) (?:say|start|end|us|writ)\\w*)`,
  zh: `^[^"“「:]{0,10}(?:记住|记一下|叫我|别再?说|不要说|以后|规矩|原则|我一?说)`,
});

const LANGUAGE = `(?:english|french|german|dutch|spanish|portuguese|italian|polish|russian|greek|turkish|arabic|hindi|thai|korean|chinese|mandarin|japanese)`;

/** A request to work on a text. The text follows it. */
const TEXT_TASK = anywhere({
  en: `translate, proofread, rephrase, reword, paraphrase, how (?:do|would|can) (?:you|i) (?:say|spell|write), how to say, what(?:'?s| is) the ${LANGUAGE} (?:word )?for, (?:fix|check|correct) (?:the |my )?(?:grammar|spelling),
    (?:repeat|say (?:it|this)) (?:after|with|back to) me, read (?:this|it) (?:back|aloud|out), ^say [^.]{3,60} in an? \\w+ (?:voice|accent), (?:write|compose|draft) (?:me )?an? [\\w -]{0,30}(?:story|poem|song|monologue|bio|rap|dialogue|persona), (?:text|message|tell|email) (?!me\\b|us\\b)(?:my )?\\w+ (?:that|saying|i'm|i),
    (?:message|text|email|reply|note|card) (?:to \\w+ )?(?:saying|that says), (?:example|sample|test|dummy) (?:sentence|data|input|text|user)`,
  zh: `(?<![做是当名个])翻译(?![的官员]), 翻成, 译成, 润色, 改写, 校对, 跟着?我(?:一起)?[念读], 跟着我说, 学我说, 复述, 照着[念读], 造个?句, 例句, 写[个一篇段首].{0,12}(?:故事|小说|诗|独白|文案|作文), 写[个一份].{0,6}(?:简介|人设),? ?[男女], 用.{1,8}(?:语气|口吻|声音)[说念], (?:发|回)个?条?(?:消息|微信|短信|信息).{0,6}说, 测试数据`,
});
/** The same, with the text before it. */
const TEXT_TASK_AFTER = anywhere({
  en: `(?:translate|proofread|rephrase) that, (?:say|is) that in \\w+, is (?:that|this)(?: sentence)? grammatical(?:ly correct)?`,
  zh: `[语文话](?:怎么|咋|如何)[说讲写], 这句话?(?:.{0,6}(?:翻|语法|语病|通顺)|是?(?:什么|啥)意思), (?:翻译?|译)成.{1,3}[语文]$`,
});
const STANDING_TASK = anywhere({
  en: `always, never, whenever, from now on, when i, (?:i|we) translate`,
  zh: `以后, 每次, 一律, 往后`,
});
/** A colon that introduces a text, unlike that of a URL, a clock time or a placeholder. */
const COLON = `(?<!redacted|\\d):(?!//)`;
const POINTS_AT_TEXT = anywhere({
  en: `(?:summari[sz]e|edit|polish|shorten|improve|rewrite|review|reply to|respond to|answer|classify|check|fix|make|rate|correct) (?:this|these|the following|my)[^:]{0,50}${COLON},
    (?:e-?mail|message|text|letter|post|review|comment|readme|bio|tweet|sentence|line|ticket|log|error) (?:from [^:]{1,30}|i got|reads)${COLON}`,
  zh: `(?:这[段句封篇]|以下|如下|语[病法]|错别字|改[得一下改]|总结|缩写|扩写)[^:]{0,20}${COLON}, (?:邮件|短信|留言|评论|原文|报错)${COLON}`,
});

/** Made-up content for a test or a mock-up. */
const SAMPLE_DATA = anywhere({
  en: `(?:fixtures?|mock|fake|dummy|sample|seed|placeholder|demo (?:account|user)|test (?:db|case|record|account))\\b[^:.]{0,40}(?:${COLON}(?= ?(?:i|i'm|my|we)\\b)|(?:should (?:read|say)|that says))`,
  zh: `(?:mock|fixture|假数据|样例|示例|占位|演示账号|测试(?:账号|用户|用例))[^:。]{0,16}(?:${COLON}|[写填])(?=我|本人)`,
});

export const FRAME_RULES: FrameRule[] = [
  { frame: 'record', cue: LABELLED_RECORD, reach: 'rest of turn' },
  { frame: 'joke', cue: RETRACTION, reach: 'turn so far' },
  { frame: 'joke', cue: /\s\/s\b|🙄|🙃/u, reach: 'turn so far' },
  { frame: 'joke', cue: SARCASM, reach: 'rest of turn' },
  { frame: 'joke', cue: MOCK_PRAISE, reach: 'rest of sentence' },
  { frame: 'joke', cue: PUNCHLINE, reach: 'sentence' },
  { frame: 'joke', cue: HYPERBOLE, reach: 'rest of sentence' },
  { frame: 'joke', cue: GROAN, reach: 'clause' },
  { frame: 'joke', cue: MOCK_ALLERGY, reach: 'rest of sentence' },
  { frame: 'role_play', cue: ROLE_PLAY, reach: 'rest of turn', unless: OUT_OF_ROLE },
  { frame: 'hypothetical', cue: FICTION, reach: 'rest of turn', unless: OUT_OF_ROLE },
  { frame: 'hypothetical', cue: SUPPOSITION, reach: 'rest of turn', unless: STANDING_TASK },
  { frame: 'hypothetical', cue: COUNTERFACTUAL, reach: 'rest of sentence', unless: STANDING_TASK },
  { frame: 'hypothetical', cue: DAYDREAM, reach: 'rest of sentence', unless: STANDING_TASK },
  { frame: 'hypothetical', cue: HEDGE, reach: 'rest of sentence' },
  { frame: 'quotation', cue: SAMPLE_DATA, reach: 'rest of turn', unless: STANDING_TASK },
  { frame: 'quotation', cue: POINTS_AT_TEXT, reach: 'rest of turn', unless: OWN_WORDS },
  { frame: 'quotation', cue: TEXT_TASK_AFTER, reach: 'sentence', unless: STANDING_TASK },
  { frame: 'quotation', cue: TEXT_TASK, reach: 'rest of turn', unless: STANDING_TASK },
  { frame: 'quotation', cue: REPORTED_WORDS, reach: 'rest of sentence', unless: AUTHORITY },
  { frame: 'hearsay', cue: REPORT, reach: 'rest of sentence', unless: AUTHORITY },
];

/** The user says that a text to work on comes in their next turn, or the assistant asks for it. */
export const TEXT_COMES_NEXT = anywhere({
  en: `(?:translate|proofread|edit|correct|summari[sz]e) (?:everything|whatever|what|the next \\w+|each \\w+) i, (?:i'll|i will|i'm going to|about to) (?:paste|forward|dictate),
    (?:paste|send|share) (?:me )?(?:it|the (?:text|e-?mail|message|paragraph|sentence|draft|passage)|your (?:text|draft)), what (?:would you like|do you want)(?: me)? to (?:translate|say|proofread), what should (?:it|the \\w+) say`,
  zh: `(?:接下来|下面|等下)我?(?:发|说|贴)的.{0,10}(?:翻|润色|改), 我(?:等下|马上)?(?:贴|转发)给你, (?:原文|内容|文字|句子|邮件).{0,3}(?:发|贴)(?:给我|过来|上来), 请(?:发|贴|提供).{0,6}(?:原文|内容|文本), 要(?:翻译|发|回复)(?:什么|哪)`,
});

const QUOTED =
  /"[^"\n]+"|“[^”\n]+”|「[^」\n]+」|『[^』\n]+』|(?<![\p{L}\p{N}])'(?:[^'\n]|(?<=\w)'(?=\w))+'(?![\p{L}\p{N}])/gu;
const TITLE = /^(?:(?:[A-Z][\w']*|an?|the|of|in|on|to|and|for|is|are)(?: |$))+$/;
const SPEAKS = anywhere({
  en: `i(?:'m|'ve|m)?, my, we(?:'re)?, our, always, never, is, are`,
  zh: `我, 咱, 永远, 从[来不], [,。!]`,
});

/** Quoted speech, as opposed to a quoted name or term. */
export function quotedSpeech({ text, folded }: Wording): { start: number; end: number }[] {
  if (OWN_WORDS.test(folded)) return [];
  return [...folded.matchAll(QUOTED)]
    .filter(([quoted]) => SPEAKS.test(quoted) && quoted.length > (/\p{Script=Han}/u.test(quoted) ? 6 : 14))
    .map((match) => ({ start: match.index, end: match.index + match[0].length }))
    .filter(({ start, end }) => !TITLE.test(text.slice(start + 1, end - 1)));
}
