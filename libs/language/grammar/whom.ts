import { fold, jieba, languageOf } from '#libs/language/text/index.js';
import { tag } from './tag.js';
import type { Token } from './token.js';

/** A person or a pet, as a sentence spells them: "my daughter" and "Nora". At least one of the two is there. */
export interface Whom {
  role?: string;
  name?: string;
}

const OPENING = 80;
const OWNED = {
  en: /\b(?:my|our) |^(?:I|we)\b.{0,20}? (?:an?|one) /i,
  zh: /^(?:我们?|咱们?)(?:家里?|的|(?:有|养了?)一?[个只条位]?)*/u,
};
const NAMED = {
  en: /^(?:,| is|['’]s name is|(?: is|['’]s)? (?:called|named))? (\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)?)/u,
  zh: /^(?:的?名字?)?叫做?\s?(\p{Script=Han}{1,4}|\p{Script=Latin}+)(?!\p{L})/u,
};
/** Such as 朵朵, but not the adverbs 天天 and 刚刚. */
const DOUBLED = /^(?![天刚常偏渐往每年])(\p{Script=Han})\1/u;

const isNoun = (token?: Token) => token !== undefined && (['NOUN', 'PROPN'].includes(token.pos) || token.unknown);
const isCapitalised = ({ text }: Token) => /^\p{Lu}/u.test(text);
const endOf = ({ index, text }: Token) => index + text.length;

/** Whom a sentence about someone else opens with. Null if its opening names nobody. */
export function whomAbout(sentence: string): Whom | null {
  const text = sentence.slice(0, OPENING).toWellFormed();
  return /^\P{L}*\p{Script=Han}/u.test(text) && languageOf(text) === 'zh' ? inChinese(text) : inEnglish(text);
}

function inEnglish(text: string): Whom | null {
  const tokens = tag(text);
  const [first] = tokens;
  const owned = OWNED.en.exec(text);
  if (first && (first.pos === 'PROPN' || first.unknown) && owned?.index !== 0) {
    const name = /^(?:\p{Lu}\p{L}{1,2}\. )?[\p{L}-]+?(?=\p{Script=Han}|[^\p{L}-]|$)(?: \p{Lu}[\p{L}-]+)?/u.exec(
      text,
    )?.[0];
    return name ? { name } : null;
  }
  const from = owned ? owned.index + owned[0].length : 0;
  const words = tokens.filter(({ index }) => index >= from);
  let last = words.findIndex(({ pos }) => pos !== 'ADJ');
  if (!isNoun(words[last])) return null;
  // The tagger often takes the verb of "my sister works" for a second noun.
  const isCompound = (next?: Token) => next?.pos === 'NOUN' && !isCapitalised(next) && !/(?:s|ed|ing)$/.test(next.text);
  while (isCompound(words[last + 1])) last++;
  const [end, rest] = [endOf(words[last]!), text.slice(endOf(words[last]!))];
  if (!owned && !last && isCapitalised(words[0]!) && !isKin(words[0]!.text)) return { name: words[0]!.text };
  // After a bare "is", a capital may as well be a nationality.
  const isDescribed = rest.startsWith(' is ') && !isNoun(words[last + 2]) && !/^ is (?:called|named) /.test(rest);
  return { role: text.slice(from, end), name: isDescribed ? undefined : NAMED.en.exec(rest)?.[1] };
}

function inChinese(text: string): Whom | null {
  const owned = OWNED.zh.exec(text)?.[0] ?? '';
  const rest = text.slice(owned.length);
  const petName = DOUBLED.exec(rest)?.[0];
  if (!owned && petName && !isKin(petName)) return { name: petName };
  // The dictionary has 狗叫 as one word.
  const tokens = tag(rest.replace('叫', ' '));
  const last = tokens[0]?.pos === 'ADJ' && isNoun(tokens[1]) ? 1 : 0;
  if (!isNoun(tokens[last]) && !(tokens[0] && isKin(tokens[0].text))) return null;
  const opening = rest.slice(0, endOf(tokens[last]!));
  const name = nameOpening(rest.slice(opening.length));
  return owned || name || isKin(opening) ? { role: opening, name } : { name: nameOpening(rest) ?? opening };
}

/** Few names are in the dictionary, so here the segmenter may guess at new words. */
function nameOpening(text: string): string | undefined {
  const [first] = jieba().tag(text, true);
  const isName =
    first &&
    (first.tag.startsWith('nr') ||
      (first.tag === 'x' && /^\p{Script=Han}{2,3}$/u.test(first.word)) ||
      /^\p{Lu}/u.test(first.word));
  return NAMED.zh.exec(text)?.[1] ?? DOUBLED.exec(text)?.[0] ?? (isName ? first.word : undefined);
}

/** The words for one relative, so that "my mum" and 我妈妈 are the same person. */
const KIN = [
  'mother mum mom mummy mommy 妈 妈妈 老妈 母亲',
  'father dad daddy 爸 爸爸 老爸 父亲',
  'wife 老婆 妻子 太太 媳妇',
  'husband 老公 丈夫',
  'daughter 女儿 闺女',
  'son 儿子',
  'grandmother grandma granny gran nan',
  'grandfather grandpa grandad',
  '姐姐 姐',
  '妹妹 妹',
  '哥哥 哥',
  '弟弟 弟',
].map((line) => line.split(' '));

const isKin = (role: string) => KIN.some((words) => words.includes(fold(role)));

/** Equal for two spellings of one role. */
export const roleKey = (role: string) => KIN.find((words) => words.includes(fold(role)))?.[0] ?? fold(role);
