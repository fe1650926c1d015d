import { valuesIn } from '#libs/language/grammar/index.js';
import { isNegated, languageOf } from '#libs/language/text/index.js';

const LETTER = String.raw`[[\p{L}\p{N}]--\p{Script=Han}]`;
const WORD = new RegExp(String.raw`\p{Script=Han}|${LETTER}+(?:[.'’\-]${LETTER}+)*[+#%]*`, 'gv');
const JOINING = new Set('and also both too plus a an the 和 与 與 跟 以 及 也 还 還 都 的'.split(' '));
/** Under a denial, "or" joins as "and" does. Elsewhere it would turn two facts into a choice. */
const JOINING_DENIALS = new Set('or nor either 或 者'.split(' '));

/** The words that carry a sentence's meaning. Chinese goes by character, as written, so a change of script shows. */
function wordsOf(text: string): string[] {
  const spelledOut = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]m\b/g, ' am')
    .replace(/n['’]t\b/g, ' not');
  return (spelledOut.match(WORD) ?? []).filter((word) => !JOINING.has(word));
}

function holdsInOrder(words: string[], wanted: string[]): boolean {
  let found = 0;
  for (const word of words) if (word === wanted[found]) found++;
  return found === wanted.length;
}

/** A denial reaches over a list, and no further than the next contrast or the next "I". */
const CLAUSE_BREAK = /[.;。；]\s|[。；]|\bbut\b|(?=\bI\b)|但|不[过過](?!敏)|(?=我)/i;

/** Whether `whole` names the part's values, and denies no more and no less of it than the part does. */
export function stillSays(whole: string, part: string): boolean {
  const { phrases } = valuesIn(part);
  return (phrases.length ? phrases : [part]).every((value) => {
    const holding = whole.split(CLAUSE_BREAK).filter((clause) => holdsInOrder(wordsOf(clause), wordsOf(value)));
    return holding.some((clause) => isNegated(clause) === isNegated(part));
  });
}

/** Whether a rewrite says all that its parts say, in their language, their words and their order, and nothing more. */
export function isFaithful(rewrite: string, parts: string[]): boolean {
  const words = wordsOf(rewrite);
  const said = parts.map(wordsOf);
  const times = (word: string, among: string[]) => among.filter((each) => each === word).length;
  const joins = (word: string) => isNegated(parts[0]!) && JOINING_DENIALS.has(word);
  const invented = words.some((word) => !joins(word) && times(word, words) > times(word, said.flat()));
  return (
    !invented &&
    said.every((wanted) => holdsInOrder(words, wanted)) &&
    parts.every((part) => languageOf(part) === languageOf(rewrite) && stillSays(rewrite, part))
  );
}
