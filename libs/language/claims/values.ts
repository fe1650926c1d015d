import type { Claim, Term } from './claim.js';
import { continues, differ, isOneOfMany, namesKind, ofKind, topicOf, type Side } from './continuity.js';
import { areRivalFields } from './field.js';
import { FRAMES } from './lexicon/frames.js';
import { KINDS, TOOLS } from './lexicon/kinds.js';
import { MEASURE_KINDS } from './measures.js';
import { openValueDiffers } from './open-values.js';
import { affirmed, agree } from './overlap.js';
import { isMeasure, isTime } from './terms.js';
import { about } from './words.js';

/** Whether `later` gives another value to something that `earlier` gave one. Either may in fact have been said first. */
export function revalues(later: Claim, earlier: Claim): boolean {
  const [mine, theirs] = [affirmed(later.terms), affirmed(earlier.terms)];
  for (const kind of new Set(mine.flatMap((term) => (term.kind && term.kind !== 'label' ? term.kind : [])))) {
    const a = { claim: later, value: stated(mine.filter((term) => term.kind === kind)) };
    const b = { claim: earlier, value: stated(theirs.filter((term) => comparable(kind, term.kind, later))) };
    if (differ(a.value, b.value) && (kind in FRAMES ? attributeDiffers(kind, a, b) : choiceDiffers(kind, a, b)))
      return true;
  }
  return openValueDiffers(later, earlier);
}

/** In "back to light mode, dark hurt my eyes" the second value is only talked about. */
function stated(values: Term[]): Term[] {
  const clauses = values.filter((term) => term.role === 'value').map((term) => term.clause);
  return clauses.length > 0 ? values.filter((term) => clauses.includes(term.clause)) : values;
}

/** In "standup moved to 10" the unit goes without saying. */
function comparable(kind: string, other: string | undefined, { change }: Claim): boolean {
  if (kind === other || other === undefined) return kind === other;
  const pair = [kind, other].sort().join();
  return (
    pair === 'clock,number' ||
    (change !== null && (pair === 'name,nickname' || (kind === 'number' && MEASURE_KINDS.has(other))))
  );
}

/** A home, an employer, a job, a field or a name: one to a person, unless a weekday or a setting divides it. */
function attributeDiffers(kind: string, a: Side, b: Side): boolean {
  const spelling = ({ value }: Side) => value.map((term) => term.key).join('');
  if (/\p{Script=Han}/u.test(spelling(a)) && (spelling(a).includes(spelling(b)) || spelling(b).includes(spelling(a))))
    return false;
  const divides = (term: Term) =>
    (term.kind === 'weekday' && a.claim.change !== 'switch') ||
    (about(term, 'setting') && (kind === 'nickname' || (term.key !== 'work' && term.key !== 'home')));
  const limits = ({ claim, value }: Side) =>
    claim.terms.filter((term) => term.clause === value[0]!.clause && divides(term) && !value.includes(term));
  if (!agree(limits(a), limits(b))) return false;
  if (kind === 'field') return a.claim.change === 'switch' || areRivalFields(a.value[0]!, b.value[0]!);
  if (kind !== 'home' || a.claim.change === 'switch') return true;
  // A street, its city and its country are one home.
  const level = ({ value }: Side) => value.findLast((term) => term.place)?.place ?? 'city';
  return level(a) === level(b);
}

/** Two members of one kind, or two measures. */
function choiceDiffers(kind: string, a: Side, b: Side): boolean {
  const choice = KINDS[kind]?.choice;
  const timed = isTime(a.value[0]!);
  const [topicA, topicB] = [topicOf(a), topicOf(b)];
  const sameTopic = agree(topicA, topicB);
  if (choice !== 'opposed' && (timed || !isMeasure(a.value[0]!))) {
    const replacing = a.claim.change === 'switch' || (timed && a.claim.change !== null && sameTopic);
    if ((isOneOfMany(a) || isOneOfMany(b)) && (!replacing || b.claim.stance === 'likes')) return false;
  }
  // "Bumped Python to 3.12" changes the version, not the language.
  if (
    choice &&
    ofKind(a, 'number').some((term) => term.phrase > a.value[0]!.phrase && term.clause === a.value[0]!.clause) &&
    kind in TOOLS
  )
    return false;
  if (a.claim.change) return continues(a, b);
  if (!sameTopic) return kind === 'marital';
  if (timed) return topicA.length > 0 && isOneSchedule(a, b);
  return topicA.length > 0 || namesKind(a, kind) || namesKind(b, kind) || choice === 'one' || choice === 'opposed';
}

/** "Standup is at 9" has one time. "I swim on Monday" and "gym on Monday at 7" leave room for a Thursday. */
function isOneSchedule(a: Side, b: Side): boolean {
  const varies = (kind: string) => differ(ofKind(a, kind), ofKind(b, kind));
  const isThing = ({ claim, value }: Side) =>
    value[0]!.link === 'is' ||
    claim.subject !== 'user' ||
    claim.terms.some((term) => term.role === 'subject' && about(term, 'routine'));
  if (a.value[0]!.kind !== 'weekday' && !agree(ofKind(a, 'weekday'), ofKind(b, 'weekday'))) return false;
  return isThing(a) && isThing(b)
    ? !(varies('weekday') && varies('clock'))
    : !['weekday', 'daypart', 'date'].some(varies);
}
