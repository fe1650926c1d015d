import { stem } from '#libs/language/text/index.js';
import type { Term } from './claim.js';
import type { Clause } from './clauses.js';
import { FIELDS, OVERLAPPING_FIELDS } from './lexicon/frames.js';
import { assign } from './phrases.js';

const keysIn = (list: string) => new Set(list.split(/\s+/).flatMap((word) => [word, stem(word)]));
const LISTS = FIELDS.map(keysIn);
const OVERLAPS = OVERLAPPING_FIELDS.map(keysIn);
/** A wish to work in a field, or a thing that works in it. */
const NO_JOB = /\b(?:(?<!used )to|would|could|might|it|this|that) works? in\b|(?:想|想要|希望|打算) ?[从從在]/i;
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
  const lead = front.map(({ text }) => text).join(' ');
  if (NO_JOB.test(lead)) return;
  if (!WORKS_IN.test(lead) && !(named && field.kind === 'employer')) return;
  assign(
    [field],
    'field',
    front.findLast(({ text }) => /^(?:work|[从從]事)/i.test(text)),
  );
  if (named) Object.assign(next!, { key: undefined, kind: undefined });
}

/** Whether both are industries, or both functions, and not two names for one job. */
export function areRivalFields(a: Term, b: Term): boolean {
  const hasBoth = (list: Set<string>) => list.has(a.key) && list.has(b.key);
  return LISTS.some(hasBoth) && !OVERLAPS.some(hasBoth);
}
