import { stem } from '#libs/language/text/index.js';
import type { Term } from './claim.js';
import type { Clause } from './clauses.js';
import { FIELDS } from './lexicon/frames.js';
import { assign } from './phrases.js';

const LISTS = FIELDS.map((list) => new Set(list.split(/\s+/).flatMap((word) => [word, stem(word)])));
const WORKS_IN = /\bwork(?:s|ing)? in(?: the)?(?: (?!an?$)\w+)?$|(?:[从從]事|是 做)$/i;
const WORD_FOR_FIELD = /^(?:industry|sector|field|department|行[业業]|[领領]域)$/i;

/** "I work in finance", "在教育行业工作", "我是做市场的". One also works in Leeds or in silence, so the field must be listed. */
export function findField(clause: Clause) {
  const at = clause.findLastIndex(({ key = '' }) => LISTS.some((list) => list.has(key)));
  const [field, next] = [clause[at], clause[at + 1]];
  if (!field) return;
  const named = WORD_FOR_FIELD.test(next?.text ?? '');
  if (!named && next?.key && next.phrase === field.phrase) return;
  const front = clause.slice(0, at);
  if (!WORKS_IN.test(front.map(({ text }) => text).join(' ')) && !(named && field.kind === 'employer')) return;
  assign(
    [field],
    'field',
    front.findLast(({ text }) => /^(?:work|[从從]事)/i.test(text)),
  );
  if (named) Object.assign(next!, { key: undefined, kind: undefined });
}

/** Whether both are industries, or both functions. */
export const areOfOneSort = (a: Term, b: Term) => LISTS.some((list) => list.has(a.key) && list.has(b.key));
