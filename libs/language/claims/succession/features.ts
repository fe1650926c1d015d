import type { Claim, Reading, Term } from '../claim.js';
import { mattersOf, sharesMatter } from '../matters.js';
import { affirmed, among, rivals, telling, without } from '../overlap.js';
import { unitsOf } from '../phrase-finder.js';
import { isMeasure, isTime } from '../terms.js';
import { about } from '../words.js';
import { signsOf } from './signs.js';

const LONGEST_SLOT = 5;
const HAN = /\p{Script=Han}/u;

/** What speaks for or against `later` replacing `earlier`. Each is between 0 and 1, or thereabouts. */
export function featuresOf(later: Reading, earlier: Reading): Record<string, number> {
  const [a, b] = [later.claim, earlier.claim];
  const features = {
    bias: 1,
    chinese: HAN.test(later.content),
    oneSlotChanged: oneSlotChanged(later, earlier),
    ...signsOf(later),
    ...topics(a, b),
    ...values(a, b),
    ...distinctions(a, b),
  };
  return Object.fromEntries(Object.entries(features).map(([name, value]) => [name, Number(value)]));
}

export const isValue = (term: Term) => term.name === true || term.kind !== undefined;
export const topicOf = ({ terms }: Claim) => telling(terms).filter((term) => !isValue(term) || term.role === 'subject');
export const ownTerms = (claim: Claim, other: Claim) => without(affirmed(claim.terms), other.terms);
const share = (part: unknown[], whole: unknown[]) => part.length / Math.max(whole.length, 1);
const hanOf = (terms: Term[]) => new Set(terms.flatMap(({ key, han = key }) => han.match(/\p{Script=Han}/gu) ?? []));

function topics(a: Claim, b: Claim) {
  const [topicA, topicB] = [topicOf(a), topicOf(b)];
  const shared = topicB.filter((term) => among(term, a.terms));
  const [hanA, hanB] = [hanOf(a.terms), hanOf(topicB)];
  const sameMatter = sharesMatter(a, b);
  const [mattersA, mattersB] = [mattersOf(a), mattersOf(b)];
  return {
    sameMatter,
    otherMatter: !sameMatter && mattersA.length > 0 && mattersB.length > 0,
    laterOwnMatter: sameMatter && mattersA.some((matter) => !mattersB.includes(matter)),
    laterMatterOnly: mattersA.length > 0 && mattersB.length === 0,
    earlierMatterOnly: mattersB.length > 0 && mattersA.length === 0,
    earlierOwnMatter: sameMatter && mattersB.some((matter) => !mattersA.includes(matter)),
    laterTopicless: mattersA.length === 0 && topicA.every((term) => term.loose),
    sharesNoun: shared.some((term) => !term.loose),
    earlierCovered: share(shared, topicB),
    laterCovered: share(
      topicA.filter((term) => among(term, b.terms)),
      topicA,
    ),
    sharedCharacters: share(
      [...hanB].filter((character) => hanA.has(character)),
      [...hanB],
    ),
  };
}

/** The later sentence repeats the earlier from its start, but for one short stretch, and adds little of its own. */
export function oneSlotChanged(later: Reading, earlier: Reading): boolean {
  const repeated = new Set(unitsOf(later.content));
  const kept = unitsOf(earlier.content).map((unit) => repeated.has(unit));
  const [first, last] = [kept.indexOf(false), kept.lastIndexOf(false)];
  const added = without(telling(later.claim.terms), earlier.claim.terms);
  return (
    first >= 2 &&
    last - first < LONGEST_SLOT &&
    !kept.slice(first, last).includes(true) &&
    added.length <= 3 &&
    added.every(({ role }) => role !== 'purpose')
  );
}

function sortOf(term: Term): string | undefined {
  if (term.kind === 'daypart' || term.kind === 'label') return undefined;
  if (isTime(term)) return term.kind;
  if (isMeasure(term)) return term.kind === 'number' ? 'number' : `amount of ${term.kind}`;
  return isValue(term) ? 'name' : undefined;
}

/** A replacement gives a value of the same sort: a day for a day, a name for a name. */
function values(a: Claim, b: Claim) {
  const sortsOf = (terms: Term[]) => terms.flatMap((term) => sortOf(term) ?? []);
  const [newSorts, oldSorts] = [sortsOf(ownTerms(a, b)), sortsOf(ownTerms(b, a))];
  const figures = (sorts: string[]) => sorts.filter((sort) => sort !== 'name');
  const sameFigure = figures(newSorts).some((sort) => oldSorts.includes(sort));
  const kinds = ownTerms(a, b).flatMap((term) => (sortOf(term) === 'name' ? (term.kind ?? []) : []));
  return {
    sameFigure,
    laterFigureOnly: !sameFigure && figures(newSorts).length > 0,
    earlierFigureOnly: !sameFigure && figures(oldSorts).length > 0,
    bothNamed: newSorts.includes('name') && oldSorts.includes('name'),
    sameKind: ownTerms(b, a).some(({ kind }) => kind && kinds.includes(kind)),
  };
}

function distinctions(a: Claim, b: Claim) {
  const [topicA, topicB] = [topicOf(a), topicOf(b)];
  const [onlyA, onlyB] = [without(topicA, b.terms), without(topicB, a.terms)];
  const isSubject = (term: Term) => term.role === 'subject' && !term.loose;
  return {
    rivalWords: rivals(topicA, topicB),
    rivalSubjects: onlyA.some(isSubject) && onlyB.some(isSubject),
    ownSetting: [...onlyA, ...onlyB].some((term) => about(term, 'setting', 'pet', 'relative')),
    ownRole: [...onlyA, ...onlyB].some((term) => about(term, 'role')),
    oneOfMany: b.stance === 'has' || b.terms.some((term) => about(term, 'many')),
  };
}
