import { type PartOfSpeech, tag } from '#libs/language/grammar/index.js';
import { fold, type Language, languageOf } from '#libs/language/text/index.js';

/** A sentence that names one item of what could be a list: "I like | jazz", "我对 | 花粉 | 过敏". */
export interface Listing {
  lead: string;
  item: string;
  tail: string;
  /** Whom it is about, folded. */
  person: string;
  language: Language;
  /** The lead and tail, folded. Sentences that share it differ only in their items. */
  frame: string;
  /** What the frame is about, where its verb settles that: all that is eaten is food. */
  about: string | undefined;
}

const SOMEONE = String.raw`(?<person>I|we|my \w+)`;
const DOES_NOT = String.raw`(?:don['’]t|doesn['’]t|do not|does not|can['’]t|cannot)`;
const FEELS = '(?:like|love|enjoy|prefer|dislike|hate|stand)s?';
const CONSUMES = '(?<about>(?:eat|drink|speak|collect)s?)';
const IS_SENSITIVE = String.raw`(?:['’]m|['’]re| am| is| are)(?: also)? (?<about>allergic|intolerant) to`;
const DOES = `(?: also)?(?: really)?(?: ${DOES_NOT})? (?:${FEELS}|${CONSUMES})`;

const 某人 = '(?<person>我[们們]?|我(?:妈|媽|爸|老婆|老公|儿子|兒子|女儿|女兒|孩子))?[也还還]?';
const 好恶 = '(?:很|挺|比[较較]|特[别別]|不太?)?(?:喜[欢歡]|[爱愛]|[讨討][厌厭])';
// A bare 我喝 is left out, since it often opens a consequence: 我喝牛奶拉肚子.
const 享用 = `(?:${好恶}|不能?|[会會](?=[说說讲講]))(?<about>[吃喝说說讲講])`;

const FRAMES: Record<Language, RegExp[]> = {
  en: [DOES, IS_SENSITIVE].map((verb) => new RegExp(`^(?<lead>${SOMEONE}${verb} )(?<item>.+)$`, 'i')),
  zh: [
    new RegExp(`^(?<lead>${某人}[对對])(?<item>.+?)[也还還]?(?<tail>(?<about>[过過]敏|不耐受))$`),
    new RegExp(`^(?<lead>${某人}${享用})(?<item>.+)$`),
    new RegExp(`^(?<lead>${某人}${好恶}[看听聽玩]?)(?<item>.+)$`),
  ],
};

const ALSO = / also(?= )|[也还還]/i;
const FULL_STOP = /[.。!！]$/;
const NOUNS: PartOfSpeech[] = ['NOUN', 'PROPN', 'X'];
const IN_NOUN_PHRASE: PartOfSpeech[] = [...NOUNS, 'ADJ', 'DET', 'NUM'];
/** A condition, a contrast, a limit or a list in one item would seem to cover its neighbours too. */
const REACHES_OUT =
  /[^\p{L}\p{N} '’-]|\b(?:no|only|all|any|every|most|mornings?|days?|nights?)\b|[和或与與跟但不没沒有会會在时時只都是了就也还還比]|以[外前后後]/iu;

/** Whatever the item is. */
export function readFrame(sentence: string): Listing | null {
  const language = languageOf(sentence);
  const text = sentence.trim().replace(FULL_STOP, '');
  const found = FRAMES[language].map((frame) => frame.exec(text)?.groups).find(Boolean);
  if (!found) return null;
  const [lead, item, tail] = [found.lead!.replace(ALSO, ''), found.item!.trim(), found.tail ?? ''];
  const frame = `${fold(lead).replace("'m", ' am').replace("'re", ' are').replace("n't", ' not')}|${fold(tail)}`;
  return {
    lead,
    item,
    tail,
    language,
    frame,
    person: fold(found.person ?? ''),
    about: found.about && fold(found.about),
  };
}

/** Null unless the item is a plain noun phrase, which means the same in a list as it does alone. */
export function readListing(sentence: string): Listing | null {
  const listing = readFrame(sentence);
  return listing && !REACHES_OUT.test(listing.item) && isNounPhrase(listing) ? listing : null;
}

/** Chinese modifiers are tagged too unevenly to judge, so there only the head counts. */
function isNounPhrase({ lead, item, language }: Listing): boolean {
  if (language === 'zh') return NOUNS.includes(tag(item).at(-1)?.pos ?? 'PUNCT');
  return tag(lead + item).every(({ index, pos }) => index < lead.length || IN_NOUN_PHRASE.includes(pos));
}

/**
 * One sentence for listings that share a frame. Each item stays whole, since "navy and grey colour schemes" could
 * be one scheme in two colours.
 */
export function joinListings(listings: Listing[]): string {
  const { lead, tail, language } = listings[0]!;
  const items = listings.map((each) => each.item);
  const denied = new RegExp(DOES_NOT, 'i').test(lead);
  const [comma, and] = language === 'zh' ? ['、', '和'] : [', ', denied ? ' or ' : ' and '];
  return `${lead}${items.slice(0, -1).join(comma)}${and}${items.at(-1)}${tail}`;
}
