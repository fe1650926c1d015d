import type { Claim, Term } from './claim.js';
import { affirmed, agree, alike, among, isCollection, isItem, telling, without } from './overlap.js';
import { isFramed, isMeasure } from './terms.js';
import { about } from './words.js';

/** Whether `denier` negates, dislikes or leaves behind what `other` affirms. */
export function denies(denier: Claim, other: Claim): boolean {
  if (denier.ends && !other.change && affirmed(other.terms).some((term) => term.kind === denier.ends)) return true;
  const clauses = new Set(denier.terms.flatMap((term) => (term.denied ? term.clause : [])));
  return inOneRespect(denier, other) && [...clauses].some((clause) => clauseDenies(denier, clause, other));
}

/** One can hate Jira and use it, love cake and not eat it, or give up peanuts and stay allergic to them. */
function inOneRespect(denier: Claim, other: Claim): boolean {
  if (!agree(denier.terms.filter(isAllergy), other.terms.filter(isAllergy))) return false;
  if (denier.terms.some(isAllergy) && !namesAllergen(denier, other)) return false;
  if (denier.stance === 'likes') {
    return other.stance === 'likes' || other.stance === 'prefers' || (other.stance === null && denier.change !== null);
  }
  if (other.stance !== 'likes' || denier.stance === 'prefers') return true;
  // A team's change of tool leaves its members' tastes alone.
  return denier.change !== null && !(denier.subject === 'team' && other.subject === 'user');
}

const isAllergy = ({ key }: Term) => key === 'allergic' || key === 'intolerant';

/** An allergy ends only by its exact name: not with 花生油 for 花生, nor with "I'm not allergic any more". */
function namesAllergen(denier: Claim, other: Claim): boolean {
  const allergens = other.terms.filter((term) => !isAllergy(term));
  return allergens.length === 0 || allergens.some(({ key }) => denier.terms.some((term) => term.key === key));
}

/** A denial of "pollen or mango" denies each by itself, so the items that `other` does not name are left out. */
function itemsAtIssue(terms: Term[], other: Claim): Term[] {
  const items = terms.filter((term) => term.denied && isItem(term) && !isAllergy(term));
  const isNamed = ({ phrase }: Term) => items.every((term) => term.phrase !== phrase || among(term, other.terms));
  return items.some(isNamed) ? terms.filter((term) => !items.includes(term) || isNamed(term)) : terms;
}

function clauseDenies(denier: Claim, clause: number, other: Claim): boolean {
  const terms = itemsAtIssue(telling(denier.terms.filter((term) => term.clause === clause)), other);
  const denied = terms.filter((term) => term.denied);
  const matched = affirmed(other.terms).filter((term) => denied.some((gone) => refersTo(gone, term)));
  const missing = denied.filter((gone) => !matched.some((term) => refersTo(gone, term)));
  if (matched.every((term) => isMeasure(term) || term.kind === 'weekday' || about(term, 'order'))) return false;
  if (matched.some((term) => among(term, affirmed(denier.terms)))) return false;
  const outlasts = (term: Term) => isItem(term) && !matched.some(({ phrase }) => phrase === term.phrase);
  if (isCollection(other) && matched.some(isItem) && affirmed(other.terms).some(outlasts)) return false;
  if (!denier.change) {
    const rest = other.terms.filter((term) => !matched.includes(term) && term.clause === matched[0]!.clause);
    return missing.length === 0 && agree(affirmed(terms), telling(rest));
  }
  // "I no longer live in York" leaves "I work in York" alone.
  if (isFramed(denied[0]!) && denied[0]!.kind !== matched[0]!.kind) return false;
  // "We moved sessions from Redis to memory" moves only the sessions.
  const movesPart = denier.terms.slice(0, denier.terms.indexOf(denied[0]!)).some(({ link }) => link === 'switch');
  const successor = !movesPart && matched.some(({ link }) => link === 'uses') ? destinationOf(denied, terms) : [];
  return (
    missing.every(({ namesKind }) => namesKind && matched.some(({ kind }) => kind === namesKind)) &&
    without(affirmed(terms), other.terms).every((term) => successor.includes(term) || isSuccessor(term, denied)) &&
    !isModifier(matched.at(-1)!, other.terms)
  );
}

/** "Sold the car" refers to the Subaru. */
const refersTo = (gone: Term, term: Term) => alike(gone, term) || (gone.namesKind === 'car' && term.kind === 'car');

/** The "pnpm" of "from yarn to pnpm" does not narrow what is left, as "sessions" does in "no Redis for sessions". */
function isSuccessor(term: Term, denied: Term[]): boolean {
  const introduced = term.name ?? ['switch', 'uses', 'from'].includes(term.link ?? '');
  const ofAKind = term.kind === 'duration' || denied.some(({ kind }) => kind && kind === term.kind);
  return term.namesKind !== undefined || (term.role === 'value' && !about(term, 'setting') && (introduced || ofAKind));
}

/** What stands after the "to" of "from axios to fetch", whether or not it reads as a name. */
function destinationOf(denied: Term[], terms: Term[]): Term[] {
  const origin = denied.at(-1)!;
  const first = terms[terms.indexOf(origin) + 1];
  if (origin.link !== 'from' || first?.link !== 'preposition' || first.role !== 'value') return [];
  return terms.filter((term) => term.phrase === first.phrase && !about(term, 'setting'));
}

/** Giving up coffee says nothing of coffee cake. */
function isModifier(term: Term, terms: Term[]): boolean {
  const next = terms[terms.indexOf(term) + 1];
  if (next?.phrase !== term.phrase || term.kind || next.kind) return false;
  return !(next.name && term.name) && !about(next, 'broad', 'pet', 'setting');
}
