import { jieba } from '#libs/language/text/index.js';
import { STOP_WORDS } from '#libs/language/text/stop-words.js';
import { either, everywhere } from './phrases.js';
import { join, slice, without, type Wording } from './wording.js';

const FILLER = new RegExp(
  `${either({
    en: `(?<![-/.])(?:u+m+|u+h+|erm+|h+m+)(?![-/]), oh (?:gosh|god|man|boy|geez), (?<=,\\s)(?:like|you know)(?=,)`,
    zh: `[嗯呃]+, (?:那个){2,}`,
  })},? ?`,
  'gu',
);
/** Speech comes without punctuation. There these words are fillers, though in writing they carry meaning. */
const SPOKEN_FILLER = everywhere({
  en: `(?<!\\b(?:do|did|if|so|let|as|that) )you know(?= (?:i|my|we|the|like)\\b)`,
  zh: `那个(?!时|点|人|月|字)|^就是[说吧]?|怎么说呢|就是说`,
});
const SMALL_WORD = `(?:${[...STOP_WORDS].filter((word) => word < '~').join('|')}|like|[a-z]+'[a-z]+)`;
/** Speakers stumble on small words. Any other repeat is meant, as in "Walla Walla" and "flat one one two". */
const STUTTER = new RegExp(
  String.raw`\b(${SMALL_WORD} (?:[a-z']+ )?|[a-z']+ ${SMALL_WORD} )(?=\1)|(我|就是|这个)(?=\2)`,
  'gu',
);

const CORRECTION = new RegExp(
  `[\\s,—–-]{0,3}(?:(?<sure>${either({
    en: `no,? (?:sorry|wait|i mean), (?:sorry|wait),? (?:no|i mean), (?:actually|oh),? no, scratch that, or rather, (?:hang|hold) on,? (?:no|that's (?:wrong|not right))`,
    zh: `[啊哦噢]?(?:不对){1,2}(?![外齐劲称接]), [啊哦噢]不(?:是(?=[,是]))?, 不是不是, 说错了, [啊哦噢][看记]错了, 我是说`,
  })})|${either({ en: 'no, sorry, i mean, wait, make that', zh: '不是(?=,?是)' })})[\\s,]{0,3}(?:make that |it's |应该是|是)?`,
  'gu',
);

/** A correction replaces a word of its own kind. */
const KINDS = [
  {
    en: `(?:mon|tues|wednes|thurs|fri|satur|sun)days?, today, tomorrow`,
    zh: `(?:周|星期|礼拜)[一二三四五六日天], [今明后]天`,
  },
  { en: `january, february, march, april, may, june, july, august, september, october, november, december` },
  {
    en: `\\d[\\d:.]*(?:st|nd|rd|th|[ap]m)?, (?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|first|second|third|\\w{3,}th)\\b ?){1,2}`,
    zh: `[\\d零一二两三四五六七八九十百千]+`,
  },
].map((kind) => ({ first: new RegExp(`^${either(kind)}`, 'u'), all: everywhere(kind) }));

const REACH = { en: 32, zh: 10 };

/** Takes out fillers, stutters and whatever the speaker corrected. */
export function repairSpeech(sentence: Wording): Wording {
  let words = without(sentence, FILLER);
  if (!/[,。、]/.test(sentence.folded)) words = without(words, SPOKEN_FILLER);
  words = without(words, STUTTER);
  for (const marker of [...words.folded.matchAll(CORRECTION)].reverse()) {
    const end = marker.index + marker[0].length;
    const start = mistakeStart(words.folded.slice(0, marker.index), words.folded.slice(end), marker);
    if (start !== null) words = join([slice(words, 0, start), slice(words, end)]);
  }
  return words;
}

/** Where the speaker starts over: at the word that they repeat, at one of the same kind, or else at the last. */
function mistakeStart(before: string, after: string, marker: RegExpExecArray): number | null {
  const [sure, meant] = [!!marker.groups?.sure, marker[0].includes('i mean')];
  const first = /^(?:[a-z']+|\p{Script=Han})/u.exec(after)?.[0];
  if (!before || !after) return null;
  const chinese = /\p{Script=Han}/u.test(before.slice(-REACH.zh));
  const from = Math.max(0, before.length - (chinese ? REACH.zh : REACH.en));
  const near = before.slice(from);

  if (chinese) {
    const repeated = near.lastIndexOf(after.slice(0, 2));
    if (repeated >= 0) return from + repeated;
  }
  const kind = KINDS.find(({ first }) => first.test(after));
  const sameKind = kind && [...near.matchAll(kind.all)].at(-1);
  if (sameKind && (sure || sameKind.index + sameKind[0].length === near.length)) {
    const repeated = first && !chinese ? lastWord(near, first) : -1;
    return from + (repeated >= 0 ? repeated : sameKind.index);
  }
  const article = /^(an?|the|my) /.exec(after)?.[1];
  if (meant && article && near.split(' ').at(-2) === article) return from + lastWord(near, article);
  if (!sure) return null;
  const repeated = !first ? -1 : chinese ? near.lastIndexOf(first) : lastWord(near, first);
  if (repeated >= 0) return from + repeated;
  if (!chinese) return /^(?:i|we|my|it|the|that)\b/.test(after) ? null : before.lastIndexOf(' ') + 1;
  // 不对 is also plain "wrong", so a swap needs a word of the same class on each side.
  const [mistake, replacement] = [jieba().tag(near).at(-1), jieba().tag(after.slice(0, REACH.zh))[0]];
  const nouns = mistake?.tag.startsWith('n') && replacement?.tag.startsWith('n');
  return mistake && nouns ? before.length - mistake.word.length : null;
}

const lastWord = (text: string, word: string) => ` ${text} `.lastIndexOf(` ${word} `);
