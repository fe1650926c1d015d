import { contentOf, PREDICATES, type Clause, type Placed } from './clauses.js';
import type { Mark } from './lexicon/index.js';
import { about, anyMarked, marked } from './words.js';

const DENIALS: Mark[] = ['not', 'dislikes', 'quit', 'replaces', 'over'];
const BOUNDS: Mark[] = ['preposition', 'purpose', 'switch', 'uses', 'is', 'now', 'habit', 'self', 'group', ...DENIALS];

/** Marks the words that are negated, disliked or left behind. Two denials cancel out. */
export function findDenials(clauses: Clause[]) {
  const changing = anyMarked(clauses.flat(), 'switch', 'now', 'quit');
  for (const clause of clauses) {
    for (const word of clause.flatMap((_, at) => deniedBy(clause, at, changing))) word.denied = !word.denied;
    if (anyMarked(clause, 'switch')) denyPredecessors(clause);
  }
}

/** A denial covers the phrase that follows it. With none, as in "yarn 不用了" or "the trip is off", it covers the subject. */
function deniedBy(clause: Clause, at: number, changing: boolean): Placed[] {
  const [word, next] = [clause[at]!, clause[at + 1]];
  const was = changing && /^(was|were)$/i.test(word.text) && (next?.kind ?? next?.name) && !anyMarked(clause, 'switch');
  if (marked(word, 'former')) {
    const present = clause.findIndex((later, place) => place > at && marked(later, 'now', 'switch'));
    return contentOf(clause.slice(at, present < 0 ? undefined : present));
  }
  if (was || isOutranked(clause, at) || isOrigin(clause, at)) return scopeAfter(clause, at);
  if (!marked(word, 'replaced', ...DENIALS) || (word.han && marked(word, 'not') && marked(next, 'quit'))) return [];

  const front = contentOf(clause.slice(0, at));
  const scope = marked(word, 'replaced') ? [] : scopeAfter(clause, at);
  const onlyDays = marked(word, 'quit') && scope.every(({ kind }) => kind === 'weekday' || kind === 'date');
  if (scope.length === 0 || onlyDays) return word.han || !marked(word, 'not') ? front : [];
  // "法语不学了" has its object in front.
  const onlyVerbs =
    word.han && scope.every((verb) => about(verb, 'many') || (verb.pos === 'VERB' && verb.text.length === 1));
  return onlyVerbs ? [...objectIn(clause.slice(0, at)), ...scope] : scope;
}

/** All that 对 brings in, as in "对猫毛和花粉不过敏了", or else the last noun. */
function objectIn(front: Placed[]): Placed[] {
  const opening = front.findLastIndex(({ text }) => /^[对對]$/.test(text));
  const nouns = contentOf(front.slice(opening + 1)).filter((noun) => !about(noun, 'relative', 'when', 'setting'));
  return opening < 0 ? nouns.slice(-1) : nouns;
}

/** The "over" of "I prefer tea over coffee". */
const isOutranked = (clause: Clause, at: number) =>
  /^(over|to)$/i.test(clause[at]!.text) && clause[at - 1]?.key !== undefined && anyMarked(clause, 'prefers');

/** The "from" of "switched from yarn", unlike that of "we order from Marco's instead". */
function isOrigin(clause: Clause, at: number): boolean {
  if (!marked(clause[at], 'from')) return false;
  const verb = clause.slice(0, at).findLast((word) => marked(word, ...PREDICATES));
  return clause[at]!.han ? anyMarked(clause, 'switch') : marked(verb, 'switch');
}

function scopeAfter(clause: Clause, at: number): Placed[] {
  const scope: Placed[] = [];
  for (const word of clause.slice(at + 1)) {
    if (
      marked(word, 'pronoun') &&
      word.key === undefined &&
      (!word.han || scope.length > 0 || marked(clause[at], 'not'))
    )
      break;
    const hasObject = scope.some((covered) => (covered.pos !== 'VERB' || covered.name) && !about(covered, 'many'));
    if (hasObject ? marked(word, ...BOUNDS) : scope.length > 0 && marked(word, 'switch')) break;
    if (word.key !== undefined) scope.push(word);
  }
  return scope;
}

/** "yarn 换成 pnpm", "swapped yarn for pnpm": of two of a kind in a switch, the first is the old one. */
function denyPredecessors(clause: Clause) {
  clause.forEach((word, at) => {
    if (!word.kind || word.kind === 'number' || word.denied) return;
    const successor = clause.findIndex((later, place) => place > at && later.kind === word.kind && !later.denied);
    const between = clause.slice(at, Math.max(successor, 0));
    if (!between.some((link) => marked(link, 'switch', 'purpose') || link.text === 'to')) return;
    word.denied = true;
    clause[successor]!.role = 'value';
  });
}
