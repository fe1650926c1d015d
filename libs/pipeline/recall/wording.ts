import { mentionPattern, terms } from '#libs/language/text/index.js';
import { searchTerms } from '#libs/language/text/terms.js';

const once = <T>(make: () => T) => {
  let made: T | undefined;
  return () => (made ??= make());
};

/** Words that frame a request to recall, and are no part of what is to be recalled. */
const FRAMING = `remind remember recall mention previous earlier conversation chat discuss talk tell say ask wonder follow
  specific exactly name kind many much 提到 提及 记得 之前 上次 聊 聊天 说 谈 讨论 告诉 具体 名字 名称`;
/** Words that ask what was done or planned, and name no subject. */
const DOING = `happen go work plan schedule agenda calendar appointment event 发生 做 干 忙 事 事情 安排 计划 日程 行程`;

// Made at first use, because Chinese words load the segmenter's dictionary.
const framingTerms = once(() => new Set(terms(FRAMING)));
const doingTerms = once(() => new Set(terms(DOING)));

const WHAT_YOU_DID =
  /\byou (?:\w+ed|said|told|gave|wrote|made)\b|\bdid you\b|[你您](?:之前|以前|上次|刚才|曾经?)?(?:说|讲|提|给|写|推荐|建议)/i;
const OUR_TALK =
  /\bour (?:previous|last|earlier) (?:conversation|chat|discussion)|我们(?:之前|以前|上次)的?(?:聊|谈|讨论|对话)/i;

const ASSISTANT_LABEL = /^(?:assistant|ai|bot|助手|助理)\s?[:：]/i;
const ANY_LABEL = /^[\p{L}\p{N}_]{1,24}\s?[:：]\s*/u;
const HAN = /\p{Script=Han}/u;

export function isFraming(term: string): boolean {
  return framingTerms().has(term);
}

export function namesNoSubject(text: string): boolean {
  return searchTerms(text).every(({ term, kind }) => kind !== 'word' || isFraming(term) || doingTerms().has(term));
}

/** Such as "which library did you recommend?" */
export function asksAboutAssistant(text: string): boolean {
  return WHAT_YOU_DID.test(text) || OUR_TALK.test(text);
}

/** A caller may pass the last few turns as the query. The user's lines say what it is about. */
export function usersSide(text: string): string {
  const lines = text.split('\n');
  if (!lines.some((line) => ASSISTANT_LABEL.test(line))) return text;
  let byAssistant = false;
  const own = lines.filter((line) => {
    if (ANY_LABEL.test(line)) byAssistant = ASSISTANT_LABEL.test(line);
    return !byAssistant;
  });
  return own.map((line) => line.replace(ANY_LABEL, '')).join('\n') || text;
}

/** Where the text first names a speaker, in full or by one part of the name. In lower case, "will" is not Will. */
export function findName(text: string, name: string): RegExpExecArray | undefined {
  const parts = [name, ...name.split(' ')].filter((part) => part.length > 1 && text.includes(part));
  return parts.length ? [...text.matchAll(mentionPattern(parts))].find(([said]) => parts.includes(said)) : undefined;
}

/** People speak of themselves as "I", and their name is mostly in what others say to them. */
export function inFirstPerson(text: string, name: string): string {
  const pattern = new RegExp(`(${mentionPattern([name]).source})(['’]s)?`, 'gu');
  return text.replace(pattern, (_, said: string, owning?: string) => (HAN.test(said) ? '我' : owning ? 'my' : 'I'));
}
