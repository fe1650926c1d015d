import { tag, type PartOfSpeech, type Token } from '#libs/language/grammar/index.js';
import { fold, stem } from '#libs/language/text/index.js';
import { OCCUPATION_ENDING } from './lexicon/frames.js';
import { COUNT_NOUN } from './lexicon/kinds.js';
import { beginsPhrase, senseOf, squeeze, type Mark, type Sense, type Topic } from './lexicon/index.js';
import { mayOpenMeasure, readMeasure } from './measures.js';

/** A word, a set phrase or a measure, with what the word lists say of it. */
export interface Word extends Sense {
  text: string;
  index: number;
  pos: PartOfSpeech;
  han: boolean;
  /** Reads as a name, an identifier or a path. */
  name: boolean;
  /** Set on a measure, and later on any word that is the value of something. */
  kind?: string;
}

/** An English token or one Chinese character: what phrases are matched over. */
interface Atom {
  token: Token;
  index: number;
  end: number;
  han: boolean;
  /** Folded; as written first, then its dictionary forms. */
  forms: string[];
}

const HAN = /\p{Script=Han}/u;
const CONTENT = new Set<PartOfSpeech>(['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV', 'NUM', 'X']);
const LONGEST_MEASURE = 10;

export const marked = (word: Word | undefined, ...marks: Mark[]) => marks.some((mark) => word?.marks.includes(mark));
export const anyMarked = (words: Word[], ...marks: Mark[]) => words.some((word) => marked(word, ...marks));
export const about = (word: { topics: Topic[] } | undefined, ...topics: Topic[]) =>
  topics.some((topic) => word?.topics.includes(topic));

/** Reads a text as words, taking the longest listed phrase or measure at each place. */
export function readWords(text: string): Word[] {
  const atoms = tag(text).flatMap(atomsOf);
  const chinese = atoms.some((atom) => atom.han);
  const words: Word[] = [];
  for (let at = 0; at < atoms.length;) {
    const { token, index, han } = atoms[at]!;
    const listed = phraseAt(atoms, at);
    const measure = measureAt(text, atoms, at, words.at(-1));
    const measured = measure && measure.next >= (listed?.next ?? 0) + (measure.kind === 'clock' ? 0 : 1);
    const next = measured ? measure.next : (listed?.next ?? endOfToken(atoms, at));
    const spelled = text.slice(index, atoms[next - 1]!.end);
    const capital = /^\p{Lu}/u.test(spelled) && at > 0 && !/[.!?:]/.test(atoms[at - 1]!.token.text);
    const word: Word = { marks: [], topics: [], cues: {}, text: spelled, index, pos: token.pos, han, name: false };
    if (measured) {
      if (measure.kind !== 'clock') markAdjustment(words);
      words.push({ ...word, pos: 'NUM', kind: measure.kind, key: measure.key });
      if (measure.daypart) words.push({ ...word, text: '', kind: 'daypart', key: measure.daypart });
    } else if (listed) {
      words.push(
        asListed(
          { ...word, ...listed.sense },
          capital || (chinese && !han) || isSwitchedTo(listed.sense, words, atoms[next]?.token),
          words.at(-1),
        ),
      );
    } else {
      const name = han ? token.pos === 'PROPN' : token.unknown || capital || chinese || token.pos === 'PROPN';
      addUnlisted(words, { ...word, ...senseOfEnding(token.lemma, han), name, key: keyOf(token, spelled) });
    }
    at = next;
  }
  return words;
}

/** Any verb that takes a thing to an amount tells of a change: "widened to 100 MB", "放开到 100MB". */
function markAdjustment(words: Word[]) {
  const [verb, to] = [words.at(-2), words.at(-1)];
  if (verb?.pos !== 'VERB' || !/^(to|到|至)$/.test(to?.text ?? '') || verb.marks.length + verb.topics.length > 0)
    return;
  if (verb.han || /ened$|ised$|ized$|aled$/.test(verb.text)) Object.assign(verb, { key: undefined, marks: ['switch'] });
}

function atomsOf(token: Token): Atom[] {
  const { text, index, lemma } = token;
  if (HAN.test(text)) {
    return text
      .split('')
      .map((_, at) => ({ token, index: index + at, end: index + at + 1, han: true, forms: [lemma.charAt(at)] }));
  }
  const written = fold(text);
  const forms =
    written === "'s" ? [lemma] : [written, lemma, ...(/(ed|(?<!ing)s)$/.test(written) ? [stem(written)] : [])];
  return [{ token, index, end: index + text.length, han: false, forms: [...new Set(forms.map(squeeze))] }];
}

function endOfToken(atoms: Atom[], at: number): number {
  let next = at + 1;
  while (atoms[next]?.token === atoms[at]!.token) next++;
  return next;
}

/** The segmenter reads 不过敏 as 不过, "but", and 敏. A negation does not take the start of a listed word with it. */
function phraseAt(atoms: Atom[], at: number) {
  const longest = longestPhrase(atoms, at, at, '');
  const alone = senseOf(atoms[at]!.forms[0]!);
  if (!longest || !atoms[at]!.han || !alone?.marks.includes('not')) return longest;
  const negated = longestPhrase(atoms, at + 1, at + 1, '');
  const whole =
    negated?.sense.key && negated.next > longest.next && negated.next === endOfToken(atoms, negated.next - 1);
  return whole ? { sense: alone, next: at + 1 } : longest;
}

function longestPhrase(atoms: Atom[], start: number, at: number, sofar: string): { sense: Sense; next: number } | null {
  let best = null;
  for (const form of atoms[at]?.forms ?? []) {
    const phrase = sofar + form;
    if (!beginsPhrase(phrase)) continue;
    const sense = endsCleanly(atoms, start, at + 1) ? senseOf(phrase) : undefined;
    const found: { sense: Sense; next: number } | null =
      longestPhrase(atoms, start, at + 1, phrase) ?? (sense ? { sense, next: at + 1 } : null);
    if (found && found.next > (best?.next ?? 0)) best = found;
  }
  return best;
}

/** The segmenter keeps "喝咖啡" and "不吃" whole. A phrase may end inside such a word, if what is left can stand alone. */
function endsCleanly(atoms: Atom[], start: number, next: number): boolean {
  if (atoms[next]?.token !== atoms[next - 1]!.token) return true;
  const rest = atoms
    .slice(next, endOfToken(atoms, next))
    .map((atom) => atom.forms[0])
    .join('');
  const first = atoms[start]!.forms[0]!;
  if (next - start > 1)
    return rest.length > 1 || senseOf(rest) !== undefined || atoms[start]!.token !== atoms[next]!.token;
  return (
    /[我不每]/.test(first) ||
    (senseOf(first)?.key !== undefined && rest === '叫') ||
    (/[喝吃用改换爱戒住养加坐]/.test(first) && (rest.length > 1 || senseOf(rest) !== undefined))
  );
}

function measureAt(text: string, atoms: Atom[], at: number, previous: Word | undefined) {
  const { index, forms } = atoms[at]!;
  if (!mayOpenMeasure(forms[0]!)) return null;
  const ahead = atoms.slice(at, at + LONGEST_MEASURE);
  const measure = readMeasure(fold(text.slice(index, ahead.at(-1)!.end)), previous?.kind === 'daypart');
  const taken = measure ? ahead.findIndex((atom) => atom.end >= index + measure.length) + 1 : 0;
  return measure && taken > 0 ? { ...measure, next: at + taken } : null;
}

/** After "switched to", an everyday word is a name if it lacks its article, or if one of its kind is being left. */
function isSwitchedTo({ member }: Sense, front: Word[], following: Token | undefined): boolean {
  if (!member || front.at(-1)?.text !== 'to' || !anyMarked(front, 'switch')) return false;
  // In "cursor pagination" it only describes the next word.
  if (following?.pos === 'NOUN' && !/(?:day|night|tomorrow)$/i.test(following.text)) return false;
  return COUNT_NOUN.test(member.key) || front.some(({ kind }) => kind === member.kind);
}

function asListed(word: Word, standsOut: boolean, previous: Word | undefined): Word {
  const { member } = word;
  if (member?.kind === 'length' && previous?.kind === 'duration') return { ...word, marks: ['filler'] };
  // In "my run" and "the book" the light verb is a noun.
  if (marked(word, 'does', 'uses') && /^(my|our|the|a)$/i.test(previous?.text ?? '')) {
    const key = stem(fold(word.text).split(/[ '’]/)[0]!);
    return { ...word, marks: [], pos: 'NOUN', key: key === 'run' ? 'running' : key };
  }
  if (
    member &&
    (!member.everyday ||
      standsOut ||
      ((marked(previous, 'uses', 'switch', 'from', 'prefers', 'is') || previous?.text === 'on') &&
        word.marks.length === 0))
  ) {
    return { ...word, marks: [], key: member.key, kind: member.kind };
  }
  if (member && !word.key && word.marks.length === 0) return { ...word, key: stem(fold(word.text)) };
  const cue = Object.keys(word.cues).length > 0 && word.marks.length === 0;
  return { ...word, name: word.place !== undefined, key: word.key ?? (cue ? stem(fold(word.text)) : undefined) };
}

/** A 主治医生 is a 医生, and a 书法课 a 课. */
function senseOfEnding(word: string, han: boolean): Partial<Sense> {
  const sense = han ? (senseOf(word.slice(-3)) ?? senseOf(word.slice(-2)) ?? senseOf(word.slice(-1))) : undefined;
  return {
    occupation: sense?.occupation ?? OCCUPATION_ENDING.test(word),
    topics: sense?.topics.filter((topic) => topic === 'role' || topic === 'routine') ?? [],
  };
}

function keyOf(token: Token, spelled: string): string | undefined {
  if (HAN.test(spelled)) return token.lemma.slice(-spelled.length);
  if (!CONTENT.has(token.pos) && !token.unknown && !/\p{Extended_Pictographic}|[<>+]/u.test(spelled)) return undefined;
  return token.unknown ? token.lemma : stem(token.lemma);
}

/** A Chinese name that the dictionary lacks arrives as single characters, which are joined again here. */
function addUnlisted(words: Word[], word: Word) {
  const previous = words.at(-1);
  const loose =
    previous?.han &&
    !previous.kind &&
    (senseOf(fold(previous.text)) ? previous.text === '周' : previous.key !== undefined);
  if (
    loose &&
    word.han &&
    word.text.length === 1 &&
    (previous.text.length === 1 || previous.pos === 'X') &&
    previous.text.length < 4
  ) {
    Object.assign(previous, {
      text: previous.text + word.text,
      key: fold(previous.text + word.text),
      topics: [],
      pos: 'X',
      name: true,
    });
  } else words.push(word);
}
