import { isOrder, type Cue } from '#libs/language/clauses/index.js';
import { findDates } from '#libs/language/dates/index.js';
import { tag, type Token } from '#libs/language/grammar/index.js';
import { fold, languageOf } from '#libs/language/text/index.js';
import type { Clause } from './clauses.js';

export interface Moment {
  at: Date;
  timezone: string;
}

/** In clauses. A cue says less in a longer turn, which is more often a story. */
const CUES_TELL_UP_TO = 3;

const wordOf = ({ text }: Token) => (/\d/.test(text) ? '0' : fold(text));
const pairs = (items: string[]) => ['^', ...items].map((item, index) => `${item} ${items[index] ?? '$'}`);

const TELLING_CUES = new Set<Cue>([
  'henceforth',
  'universal',
  'habit',
  'longstanding',
  'liking',
  'health',
  'relative',
  'identity',
  'obligation',
  'setup',
  'change',
  'quantity',
  'naming',
  'occupation',
  'medicine',
  'diet',
  'occasion',
]);

/** The tenses and adverbs of a diary. */
const NARRATES =
  /\b(?:been \w+ing|recently|lately|the other day|(?:few|couple of) (?:days|weeks)|a while)\b|最近|这[几两段]|发现|意识到|让我|这次/;

export const isTelling = ({ cues }: Clause) => cues.some((cue) => TELLING_CUES.has(cue));

const isVerb = ({ pos }: Token) => pos === 'VERB' || pos === 'AUX';

const OF_THE_MOMENT =
  /^(?:want|need|think|guess|hope|wonder|feel|know|see|mean|get|agree|bet|wish|appreciate|remember|have|like|love)$/;

/** The simple present of an action, as in "I cycle", tells of a habit. The tagger often takes such a verb for a noun. */
const isPlainAction = (token?: Token) =>
  !!token && /^(?:VERB|NOUN)$/.test(token.pos) && fold(token.text) === token.lemma && !OF_THE_MOMENT.test(token.lemma);

/** Tense, mood and the kinds of value in a clause, named alike in both languages. */
function shapesOf(tokens: Token[], folded: string): string[] {
  const verb = tokens.find(isVerb);
  const shapes = {
    verbless: !verb,
    verbFirst: tokens[0]?.pos === 'VERB',
    imperative:
      !/^(?:PRON|ADP|SCONJ|AUX|DET|ADV)$/.test(tokens[0]?.pos ?? '') &&
      /^[a-z]+ (?:(?:up|out|off) )?(?:the|this|these|that|an?|it)\b/.test(folded),
    ownHabit:
      /^(?:i|we)$/.test(tokens[0]?.lemma ?? '') && isPlainAction(tokens.slice(1).find(({ pos }) => pos !== 'ADV')),
    nounFirst: /^(?:NOUN|PROPN|DET)$/.test(tokens[0]?.pos ?? ''),
    copula: tokens.some(({ lemma }) => lemma === 'be' || lemma === '是'),
    present: !!verb && fold(verb.text) !== verb.lemma && verb.text.endsWith('s'),
    past:
      /了/.test(folded) ||
      (!!verb && fold(verb.text) !== verb.lemma && !/(?:s|ing|re|m|ve|'ll|'d|ca|wo)$/i.test(verb.text)),
    ongoing:
      /正在|还在|在.{1,6}呢/.test(folded) ||
      tokens.slice(0, 4).some(({ pos, text }) => pos === 'VERB' && text.endsWith('ing')),
    number: /\d/.test(folded),
    endsInNumber: /\d ?\S{0,7}$/.test(folded),
    name: tokens.slice(1).some(({ text }) => /^[A-Z][A-Za-z]/.test(text)),
    rareWord: tokens.some(({ unknown, pos }) => unknown || pos === 'PROPN'),
    identifier: tokens.some(({ text }) => /^[a-z]+[A-Z]|\w[=(]/.test(text)),
    path: tokens.some(({ text }) => /[a-z][/_.-][a-z]/.test(text)),
  };
  return Object.entries(shapes).flatMap(([shape, holds]) => (holds ? [shape] : []));
}

/** What the classifier knows of a clause: words, grammar, cues and neighbours. */
export function featuresOf(clause: Clause, moment: Moment): string[] {
  const { text, folded } = clause.bare;
  const language = languageOf(text);
  const tokens = tag(text).filter(({ pos }) => pos !== 'PUNCT');
  const words = tokens.map(wordOf);
  const grammar = tokens.map(({ pos }) => pos);
  const cues = [...clause.cues, ...shapesOf(tokens, folded)];
  if (isOrder(folded)) cues.push('order');
  if (clause.form) cues.push(clause.form);
  if (NARRATES.test(folded)) cues.push('narrating');
  if (findDates(text, { ...moment, prefer: 'future' }).some(({ end }) => end > moment.at)) cues.push('date');

  const position = clause.sentence.indexOf(clause);
  const around = (side: string, clauses: Clause[]) =>
    clauses.flatMap(({ bare, cues, ruledOut }) =>
      [...cues, ruledOut ?? (isOrder(bare.folded) ? 'order' : 'statement')].map((cue) => `${side}:${cue}`),
    );
  return [
    ...new Set([
      `language:${language}`,
      `length:${language}${Math.min(words.length, 8)}`,
      `link:${clause.said.folded.split(folded)[0]?.trim().slice(0, 12)}`,
      `start:${language} ${grammar.slice(0, 3).join(' ')}`,
      ...(clause.sentence.length === 1 ? ['alone'] : []),
      `cue:turn of ${Math.min(Math.floor(Math.log2(clause.turn.length)), 3)}`,
      ...(isTelling(clause) ? [] : [`cue:untelling ${position > 0 ? 'later' : 'first'}`]),
      ...cues.map((cue) => `${clause.turn.length > CUES_TELL_UP_TO ? 'long' : 'short'}:${cue}`),
      ...(clause.turn.some((other) => other.cues.includes('laughter')) ? ['cue:laughter in turn'] : []),
      ...words.map((word) => `word:${word}`),
      ...tokens.map(({ lemma }) => `lemma:${lemma}`).filter((lemma) => /^lemma:[a-z]+$/.test(lemma)),
      ...pairs(words).map((pair) => `words:${pair}`),
      ...pairs(grammar).map((pair) => `grammar:${language} ${pair}`),
      ...(folded.match(/\p{Script=Han}/gu) ?? []).map((character) => `character:${character}`),
      ...cues.map((cue) => `cue:${cue}`),
      ...cues.flatMap((cue, index) => cues.slice(index + 1).map((other) => `cues:${cue} ${other}`)),
      ...around('before', clause.sentence.slice(Math.max(0, position - 2), position)),
      ...around('after', clause.sentence.slice(position + 1, position + 3)),
    ]),
  ];
}
