import type { Claim, Term } from './claim.js';
import { about } from './words.js';

const LONG_WORD = /^[a-z]{6,}$/;
const HAN_WORD = /^\p{Script=Han}{2,}$/u;

/** Equal, or one word grown from the other, as "therapist" is from "therapy" and "健身房" from "健身". */
export function alike(a: Term, b: Term): boolean {
  if (a.key === b.key) return true;
  const [x, y] = [a.han ?? a.key, b.han ?? b.key];
  if (LONG_WORD.test(x) && LONG_WORD.test(y))
    return !a.name && !b.name && !a.kind && !b.kind && (x.startsWith(y) || y.startsWith(x));
  return !(a.han && b.han) && HAN_WORD.test(x) && HAN_WORD.test(y) && (x.includes(y) || y.includes(x));
}

export const among = (term: Term, others: Term[]) => others.some((other) => alike(term, other));
export const without = (terms: Term[], others: Term[]) => terms.filter((term) => !among(term, others));
export const agree = (a: Term[], b: Term[]) => without(a, b).length === 0 && without(b, a).length === 0;
export const affirmed = (terms: Term[]) => terms.filter((term) => !term.denied);
export const telling = (terms: Term[]) => terms.filter((term) => !about(term, 'broad', 'when'));
export const isItem = (term: Term) => about(term, 'item');
/** Several allergies, languages or likes in one sentence. Retiring it for one of them would lose the rest. */
export const isCollection = ({ terms, stance }: Claim) =>
  terms.some(isItem) && (stance === 'likes' || terms.some((term) => about(term, 'many', 'health')));
export const isAspect = (term: Term) => about(term, 'measure', 'single', 'role');
/** A limit or a threshold is one of some other measure, so it is no rival to that measure. */
export const isBound = ({ key }: Term) => key === 'limit' || key === 'minimum' || key === 'threshold';

/** The terms of the clauses that hold any of these, or all of them if those clauses say nothing else. */
export function around(anchors: Term[], terms: Term[]): Term[] {
  const rest = terms.filter((term) => !anchors.includes(term));
  const near = rest.filter((term) => anchors.some((anchor) => anchor.clause === term.clause));
  return near.length > 0 ? near : rest;
}

/** Whether the words that each side has to itself fill the same place, as "auth" and "ledger" do before "service". */
export function rivals(a: Term[], b: Term[]): boolean {
  const neighbours = (term: Term, terms: Term[]) =>
    terms.filter((other) => other.phrase === term.phrase && other !== term);
  const compete = (x: Term, y: Term) => {
    if (isAspect(x) || isAspect(y)) return [x, y].every((term) => isAspect(term) && !isBound(term));
    const sameRole = x.role === y.role && x.role !== 'value' && !x.loose && !y.loose;
    const sameSort = (x.kind !== undefined && x.kind === y.kind) || (x.name && y.name);
    return sameRole || sameSort || neighbours(x, a).some((word) => among(word, neighbours(y, b)));
  };
  const onlyB = telling(without(b, a));
  return telling(without(a, b)).some((x) => onlyB.some((y) => compete(x, y)));
}
