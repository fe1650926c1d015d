import type { Token } from './token.js';
import { roleKey } from './whom.js';

/** Each line holds the roles that one person may be called by. `roleKey` knows the further spellings of each. */
const RELATIONS = `mother
  father
  parent 父母 爸妈
  sister 姐姐 妹妹
  brother 哥哥 弟弟
  partner wife husband spouse girlfriend boyfriend fiancé fiancée 爱人 老伴 女朋友 男朋友 女友 男友
  child son daughter children kid baby toddler 孩子 宝宝 娃
  grandmother 奶奶 外婆 姥姥
  grandfather 爷爷 外公 姥爷
  grandson granddaughter grandchild 孙子 孙女
  aunt uncle 阿姨 姑姑 叔叔 舅舅
  cousin 表哥 表姐 表弟 表妹 堂哥 堂姐
  niece nephew 侄子 侄女 外甥
  mother-in-law father-in-law 婆婆 公公 岳母 岳父
  friend 朋友 闺蜜 同学
  colleague coworker teammate 同事
  boss manager 老板 领导
  neighbour neighbor flatmate roommate 邻居 室友
  client customer patient guest 客户 患者 病人 客人
  people someone anyone everyone 人们 有人 别人
  dog puppy 狗 狗狗
  cat kitten 猫 猫咪`;

const RELATION_OF = new Map(
  RELATIONS.split('\n').flatMap((line) => {
    const words = line.trim().split(' ');
    return words.map((word) => [word, words[0]!] as const);
  }),
);

const PRONOUNS = [
  ['first', /^(?:i|me|my|mine|myself|我|咱|我家|本人)$/],
  ['plural', /^(?:we|us|our|ours|我们|咱们)$/],
  ['second', /^(?:you|your|yours|yourself|你|您|你们|你家)$/],
  ['third', /^(?:he|him|his|she|her|hers|他|她)$/],
  ['user', /^(?:user|用户)$/],
] as const;
const POSSESSIVE = /^(?:my|our|your|his|her)$/;

export interface PersonMention {
  /** `user` is "the user", as a summary or a system prompt says it. */
  kind: (typeof PRONOUNS)[number][0] | 'relation' | 'name';
  /** The relation, under one word for all its synonyms, or the folded name. */
  word: string;
  /** Its place among the tokens. */
  at: number;
  possessive: boolean;
}

/** The people that a sentence mentions. "My sister" is one mention, of the sister. */
export function peopleIn(tokens: Token[]): PersonMention[] {
  const mentions = tokens.flatMap((token, at): PersonMention[] => {
    const next = tokens[at + 1];
    const possessive = POSSESSIVE.test(token.lemma) || next?.lemma === "'s" || next?.text === '的';
    const relation = RELATION_OF.get(roleKey(token.lemma));
    // "Dog food" and "client library" name nobody. A noun in -s may be a verb that was mistaken, as in "lives".
    const isCompound = next?.pos === 'NOUN' && !next.unknown && /^[a-z]+[^s]$/.test(next.text);
    if (relation && !isCompound) return [{ kind: 'relation', word: relation, at, possessive }];
    const kind = PRONOUNS.find(([, forms]) => forms.test(token.lemma))?.[0];
    if (kind) return [{ kind, word: token.lemma, at, possessive }];
    return isActingName(token, next) ? [{ kind: 'name', word: token.lemma, at, possessive }] : [];
  });
  return mentions.filter((mention, index) => {
    const [last, next] = [mentions[index - 1], mentions[index + 1]];
    // A neighbour's child is not the speaker's, so the neighbour stands for both.
    if (last && isNamed(last) && owns(tokens, last, mention)) return false;
    return isNamed(mention) || !owns(tokens, mention, next);
  });
}

/** A name is taken for a person's where it owns or does something. */
function isActingName({ text, pos, unknown }: Token, next: Token | undefined): boolean {
  const isName = pos === 'PROPN' || (unknown && /^\p{Lu}/u.test(text));
  return isName && next !== undefined && (next.lemma === "'s" || next.pos === 'VERB' || next.pos === 'AUX');
}

const isNamed = ({ kind }: PersonMention) => kind === 'relation' || kind === 'name';

function owns(tokens: Token[], mention: PersonMention, next: PersonMention | undefined): boolean {
  if (next?.kind !== 'relation' || !(mention.possessive || /\p{Script=Han}/u.test(mention.word))) return false;
  return tokens.slice(mention.at + 1, next.at).every(({ pos }) => pos === 'ADJ' || pos === 'PART');
}
