import { fold, languageOf } from '#libs/language/text/index.js';
import type { Claim, Reading, Relation, Term } from './claim.js';
import { denies } from './denial.js';
import { affirmed, among, rivals, telling, without } from './overlap.js';
import { isTime } from './terms.js';
import { revalues } from './values.js';

export interface Evidence {
  /** The cosine of the two sentences' embeddings, or null with no embedder. */
  similarity: number | null;
  duplicateAbove: number;
}

/** Above this, sentences in two languages may be translations, with one name spelled in two scripts. */
const TRANSLATION = 0.8;

/** How two sentences of one owner bear on each other. The order of the two makes no difference. */
export function relate(a: Reading, b: Reading, evidence: Evidence): Relation {
  if (!samePerson(a.claim.person, b.claim.person)) return 'unrelated';
  const sameTime = a.event?.start === b.event?.start;
  if (wording(a) === wording(b)) return sameTime ? 'same' : 'unrelated';
  const sameLanguage = languageOf(a.content) === languageOf(b.content);
  if (!sameLanguage && mayBeTranslations(a.claim, b.claim, evidence.similarity)) return 'unrelated';
  if (overturns(a, b) || overturns(b, a)) return 'conflict';
  return sameLanguage && sameTime && repeats(undated(a), undated(b), evidence) ? 'same' : 'unrelated';
}

const undated = ({ claim, event }: Reading) =>
  event ? { ...claim, terms: claim.terms.filter((term) => !isTime(term)) } : claim;
const wording = ({ content }: Reading) =>
  fold(content)
    .replace(/\s+/g, ' ')
    .replace(/[.。!]? ?$/, '')
    .trim();

/** "My sister" may be "my sister Anna", but not the user. */
function samePerson(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short.length === 0
    ? long.length === 0
    : short.every((word) => long.includes(word)) &&
        (short.length === long.length || (short[0] === long[0] && !/^\p{Script=Han}/u.test(long.at(-1)!)));
}

function mayBeTranslations(a: Claim, b: Claim, similarity: number | null): boolean {
  const untranslated = [a, b].some(({ terms }) => terms.some((term) => term.kind && /\p{Script=Han}/u.test(term.key)));
  return untranslated && (similarity === null ? !a.change && !b.change : similarity > TRANSLATION);
}

function overturns(later: Reading, earlier: Reading): boolean {
  const [a, b] = [later.claim, earlier.claim];
  if (a.aside === 'tentative' || a.aside === 'several' || b.aside === 'several') return false;
  // "Planning is Monday at 10" may have been meant as a schedule.
  const reschedules = !later.event && a.change !== null && b.terms.some(isTime) && !a.negated;
  if ((later.event || earlier.event) && !reschedules) return overturnsEvent(later, earlier);
  if (a.aside === 'past' || b.aside === 'past') return false;
  if (denies(a, b)) return true;
  const sidesDiffer = [a.subject, b.subject].sort().join() === 'team,user' && !a.change && a.attribute !== 'home';
  return !a.aside && !b.aside && !sidesDiffer && revalues(a, b);
}

/** An event is cancelled or moved only in so many words. Without them, two dates are two events. */
function overturnsEvent(later: Reading, earlier: Reading): boolean {
  if (!earlier.event || !later.claim.change) return false;
  const [mine, theirs] = [later.claim.terms, affirmed(earlier.claim.terms)];
  const occasion = (terms: Term[]) => {
    const named = terms.filter((term) => !isTime(term));
    const particular = telling(named).filter((term) => term.key !== 'trip' && term.key !== 'flight');
    return particular.length > 0 ? particular : named;
  };
  const [a, b] = [occasion(mine), occasion(theirs)];
  const shared = a.filter((term) => among(term, b));
  const near = a.filter((term) => shared.some((each) => each.clause === term.clause));
  if (shared.length === 0 || rivals(near, b)) return false;
  if (without(near, b).length > 0 && without(b, a).length > 0 && shared.length < 2 && !shared[0]!.name) return false;
  if (shared.some((term) => term.denied))
    return sameDay(later.claim.cancelled ?? later.event?.start, earlier.event.start);
  if (later.event) return later.event.start !== earlier.event.start;
  return later.claim.change === 'switch' && without(a, b).every((term) => term.loose);
}

function sameDay(a: string | undefined, b: string): boolean {
  return a === undefined || Math.abs(Date.parse(a) - Date.parse(b)) < 24 * 3_600_000;
}

function repeats(a: Claim, b: Claim, { similarity, duplicateAbove }: Evidence): boolean {
  if (a.terms.length === 0 || b.terms.length === 0 || a.person.length !== b.person.length) return false;
  if ((a.aside === 'tentative') !== (b.aside === 'tentative') || (a.aside === 'past') !== (b.aside === 'past'))
    return false;
  const close = similarity !== null && similarity > duplicateAbove;
  const stances = [a.stance, b.stance].map(String).sort().join();
  if (
    a.stance !== b.stance &&
    !/prefers|null,uses/.test(stances) &&
    !(stances.includes('null') && (close || (a.negated && a.terms.length > 1)))
  )
    return false;
  const [onlyA, onlyB] = [unmatched(a, b), unmatched(b, a)];
  if (onlyA.length + onlyB.length === 0) return !swapsRoles(a.terms, b.terms);
  // The embedder may vouch for a verb that stands in for another, never for a name, a number or a thing.
  return (
    close &&
    onlyA.length === onlyB.length &&
    [...onlyA, ...onlyB].every((term) => term.loose) &&
    a.negated === b.negated
  );
}

function unmatched(claim: Claim, other: Claim): Term[] {
  const implied = (term: Term) =>
    (term.namesKind !== undefined && other.terms.some(({ kind }) => kind === term.namesKind)) ||
    (term.kind === 'daypart' &&
      other.terms.some(({ kind }) => kind === 'clock') &&
      !other.terms.some(({ kind }) => kind === 'daypart'));
  const equal = (x: Term, y: Term) =>
    x.key === y.key &&
    x.denied === y.denied &&
    (x.kind === y.kind || [x, y].every(({ kind }) => kind === 'clock' || kind === 'number'));
  return claim.terms.filter((term) => !implied(term) && !other.terms.some((each) => equal(term, each)));
}

/** "Billing calls search" is not "search calls billing", and "2 cats and 3 dogs" is not "3 cats and 2 dogs". */
function swapsRoles(a: Term[], b: Term[]): boolean {
  const order = a.map((term) => b.findIndex((other) => other.key === term.key));
  const swapped = (i: number, j: number) => i < j && order[j]! >= 0 && order[i]! > order[j]!;
  return a.some((x, i) =>
    a.some(
      (y, j) =>
        swapped(i, j) &&
        ((x.kind !== undefined && x.kind === y.kind && x.phrase !== y.phrase) ||
          (x.name && y.name && x.kind === y.kind) ||
          a.some((_, k) => swapped(j, k))),
    ),
  );
}
