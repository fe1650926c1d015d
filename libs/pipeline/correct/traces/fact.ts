import { findDates } from '#libs/language/dates/index.js';
import { peopleIn, tag, type Token, whomAbout } from '#libs/language/grammar/index.js';
import { isEveryday } from '#libs/language/text/everyday.js';
import { isDistinctive, jieba } from '#libs/language/text/index.js';
import { type Reading, wordsOf } from '#libs/understanding/index.js';
import { isHan, isSameWord, keyOf, needlesOf } from './words.js';

const LONGEST_READ = 400;

/** One sentence that is to go, as it is stored until its traces have gone. */
export interface Wording extends Pick<Reading, 'content' | 'type' | 'subject' | 'speaker' | 'profile'> {
  /** Words that it shares with the version that replaced it, which therefore give nothing away. */
  stillTrue?: string[];
  /** It was only said beside the fact, as a request to forget is, so it counts only in the replies. */
  aside?: boolean;
}

export interface FactWord {
  key: string;
  needles: string[];
  /** In "my sister lives in Leeds", the sister is the subject, Leeds the value, and "lives" the frame. */
  part: 'subject' | 'value' | 'frame';
  /** A name, a long figure or an uncommon word. */
  telling: boolean;
  name: boolean;
}

export interface Fact extends Wording {
  /** Its sentence, without a speaker or an added date. */
  text: string;
  words: FactWord[];
  /** Whom it is about: the user, the people with these relations or names, or nobody. */
  about: 'user' | string[] | null;
  /** Runs of words that nobody says by chance: a long figure, or a name of several words. */
  unmistakable: string[][];
  /** The key of what it says that something is called. */
  givenName?: string;
}

const isNoun = ({ pos, unknown }: Token) => unknown || pos === 'NOUN' || pos === 'PROPN' || pos === 'NUM';
const isName = ({ pos, unknown, text, index }: Token) =>
  isHan(text) ? pos === 'PROPN' : /^\p{Lu}./u.test(text) ? index > 0 || unknown : unknown && pos === 'PROPN';

export function factOf(wording: Wording): Fact {
  const text = wordsOf(wording).slice(0, LONGEST_READ).toWellFormed();
  const tokens = withNamesJoined(tag(text));
  const { about, subject } = subjectOf(wording, text, tokens);
  const content = tokens.filter((token) => keyOf(token) !== null);
  const isStillTrue = (token: Token) => wording.stillTrue?.some((key) => isSameWord(key, keyOf(token)!));
  const open = content.filter((token) => !subject.includes(token) && !isStillTrue(token));
  const values = valuesAmong(open, tokens, text, wording);

  const words = new Map<string, FactWord>();
  for (const token of content) {
    const key = keyOf(token)!;
    const part = subject.includes(token) ? 'subject' : values.includes(token) ? 'value' : 'frame';
    const word = {
      key,
      needles: needlesOf(key, token.text),
      telling: isTelling(token, wording),
      name: isName(token) || subject.indexOf(token) > 0,
    };
    if (!words.has(key) || part === 'value') words.set(key, { ...word, part });
  }
  const given = values.find(
    (token) => isName(token) && /^(?:called|named)$/.test(tokens[tokens.indexOf(token) - 1]?.text ?? ''),
  );
  const unmistakable = unmistakableIn(values, tokens);
  return {
    ...wording,
    text,
    words: [...words.values()],
    about,
    unmistakable,
    ...(given && { givenName: keyOf(given)! }),
  };
}

/** The segmenter leaves a Chinese name that it does not know as single characters. */
function withNamesJoined(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  const guessed = new Set(jieba().cut(tokens.map(({ text }) => text).join(''), true));
  const people = new Set(peopleIn(tokens).flatMap(({ kind, at }) => (kind === 'name' ? [] : tokens[at]!)));
  const isPiece = (token?: Token) =>
    token?.text.length === 1 && isHan(token.text) && !people.has(token) && ['NOUN', 'PROPN'].includes(token.pos);
  tokens.forEach((token, at) => {
    const last = joined.at(-1);
    const continues = isPiece(token) || (token.text.length === 1 && guessed.has(`${last?.text}${token.text}`));
    if (last && continues && isPiece(tokens[at - 1]) && last.index + last.text.length === token.index)
      joined.splice(-1, 1, { ...last, text: last.text + token.text, lemma: last.lemma + token.lemma, pos: 'PROPN' });
    else joined.push(token);
  });
  return joined;
}

/** Grammar decides, since a sentence that no model has read has no subject on record. */
function subjectOf(wording: Wording, text: string, tokens: Token[]): { about: Fact['about']; subject: Token[] } {
  const [first] = peopleIn(tokens);
  const isOther = first?.kind === 'relation' || (first?.kind === 'name' && wording.subject !== 'project');
  if (first && isOther && first.at <= 3) {
    const name = whomAbout(text)?.name ?? '';
    const after = tokens.slice(first.at + 1);
    const end = after.findIndex((token) => !isName(token) && !name.includes(token.text));
    const names = after.slice(0, Math.max(end, 0));
    return { about: [first.word, ...names.map(({ lemma }) => lemma)], subject: [tokens[first.at]!, ...names] };
  }
  const isUsers = first ? first.kind !== 'name' : wording.subject !== 'project' && wording.type !== 'convention';
  return {
    about: isUsers && wording.type !== 'decision' ? 'user' : first?.kind === 'plural' ? 'user' : null,
    subject: [],
  };
}

/** What is said of the subject: the nouns after the verb or, failing those, whatever words there are. */
function valuesAmong(open: Token[], tokens: Token[], text: string, { type, stillTrue }: Wording): Token[] {
  const dates = type === 'event' ? findDates(text, { at: new Date(0), timezone: 'UTC', prefer: 'future' }) : [];
  const undated = open.filter((token) => !dates.some((date) => date.text.includes(token.text)));
  const verb = tokens.find(({ pos, text: word }) => (isHan(word) ? word === '是' : pos === 'VERB' || pos === 'AUX'));
  const isSaid = (token: Token) => !verb || token.index > verb.index || isName(token) || type === 'event';
  const said = undated.filter(isSaid);
  // In 我对花生过敏 the last word does the work of a verb, whatever the tagger takes it for.
  const isVerbless =
    isHan(text) && !tokens.some(({ pos }) => pos === 'VERB') && tokens.some(({ pos }) => pos === 'ADP');
  const predicate = isVerbless && said.slice(0, -1).some(({ lemma }) => !isEveryday(lemma)) ? said.at(-1) : undefined;
  const isValue = (token: Token) => {
    if (token === predicate) return false;
    if (isHan(token.text)) return isNoun(token) || !isEveryday(token.lemma);
    const next = tokens[tokens.indexOf(token) + 1];
    return isNoun(token) || (token.pos === 'ADJ' && next?.pos !== 'ADP');
  };
  if (stillTrue) return open.filter(isValue);
  return [said.filter(isValue), said, undated, open].find((found) => found.length) ?? [];
}

function isTelling(token: Token, { type, profile }: Wording): boolean {
  if (/^[\d.,:]+(?:[ap]m)?$/i.test(token.text)) return token.text.replace(/\D/g, '').length >= 4;
  if (!isDistinctive(token.text)) return false;
  const isOfHealth = profile && type === 'fact' && isHan(token.text);
  return isName(token) || isOfHealth || !isEveryday(token.lemma);
}

function unmistakableIn(values: Token[], tokens: Token[]): string[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (values.includes(token) && isName(token) && !isHan(token.text)) runs.at(-1)!.push(token);
    else runs.push([]);
  }
  const figures = values.filter(({ text }) => text.replace(/\D/g, '').length >= 5 && !/0{3}$/.test(text));
  const names = runs.filter((run) => run.length > 1);
  return [...names, ...figures.map((figure) => [figure])].map((run) => run.map((token) => keyOf(token)!));
}

/** The keys of a text's words. */
export const keysIn = (text: string) =>
  withNamesJoined(tag(text.slice(0, LONGEST_READ).toWellFormed())).flatMap((token) => keyOf(token) ?? []);
