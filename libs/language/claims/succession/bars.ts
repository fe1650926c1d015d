import { languageOf } from '#libs/language/text/index.js';
import type { Claim, Reading, Term } from '../claim.js';
import { mattersOf, sharesMatter } from '../matters.js';
import { agree, among, isCollection, telling, without } from '../overlap.js';
import { isMeasure, isTime } from '../terms.js';
import { about } from '../words.js';
import { isValue, oneSlotChanged, ownTerms, topicOf } from './features.js';
import { announcesChange, signsOf } from './signs.js';

/** "Error tracking" and "the photo library" are no narrower than errors and photos. */
const WHOLE = new Set([
  'track',
  'stack',
  'librari',
  'setup',
  'provider',
  'platform',
  'pipelin',
  'report',
  '追踪',
  '管理',
  '平台',
  '整体',
]);

/** "She quit, so Luz does the house now" can follow "Bettany cleans for us". */
const PRONOUN = /^(?:s?he|[他她]们?)$/;
const personOf = ({ person }: Claim) => person.join();
const mayBeOnePerson = (a: Claim, b: Claim) =>
  personOf(a) === personOf(b) || (PRONOUN.test(personOf(a)) && personOf(b) !== '');

/** What no score overrules. */
export function mayReplace(later: Reading, earlier: Reading): boolean {
  const [a, b] = [later.claim, earlier.claim];
  if (!announcesChange(later) || later.event || a.cancelled) return false;
  const { ends, henceforth } = signsOf(later);
  // "The demo is at 14:00" may have been meant as a schedule.
  if (earlier.event && !(b.terms.some(isTime) && henceforth)) return false;
  if (languageOf(later.content) !== languageOf(earlier.content)) return false;
  if ((a.aside !== null && a.aside !== 'past') || b.aside === 'several' || b.aside === 'past') return false;
  if (!mayBeOnePerson(a, b) || a.stance === 'likes' || isProtected(b)) return false;
  if (a.stance === 'has' && b.stance === 'has' && !ends) return false;
  return !isSibling(a, b);
}

/** What the wording must also show, where no tagger has weighed the meaning. */
export function readsAsReplacement(later: Reading, earlier: Reading): boolean {
  const { switches, ends } = signsOf(later);
  if (personOf(later.claim) !== personOf(earlier.claim)) return false;
  if (!givesOtherValue(later.claim, earlier.claim) || isPart(later.claim, earlier.claim)) return false;
  return switches || ends || !mayAdd(later, earlier);
}

/** Tastes add up, and a guess must not take away an allergy, a medicine or a pet's name. */
const isProtected = (claim: Claim) =>
  claim.stance === 'likes' ||
  isCollection(claim) ||
  mattersOf(claim).includes('intake') ||
  claim.terms.some((term) => about(term, 'health')) ||
  namesPet(claim.terms);

const namesPet = (terms: Term[]) => about(terms[0], 'pet') && terms[1]?.link === 'called';
const isFigure = (term: Term) => (isMeasure(term) || isTime(term)) && term.key !== '1';

/** Not "Redis for rate limiting" after "Redis for sessions", nor the cleaner's day after the cleaner's name. */
function givesOtherValue(a: Claim, b: Claim): boolean {
  const [fresh, old] = [ownTerms(a, b), ownTerms(b, a)];
  const keepsValue =
    ![...old, ...fresh].some(isValue) &&
    b.terms.some((term) => isValue(term) && term.role === 'value' && !isTime(term));
  const onlyFigures =
    fresh.some(isFigure) && fresh.every((term) => isFigure(term) || term.loose || term.role !== 'value');
  return fresh.length > 0 && old.length > 0 && !keepsValue && !(onlyFigures && !b.terms.some(isFigure));
}

/** Two things of one sort: "audit logs" and "debug logs", staging and production, service 1 and service 2. */
function isSibling(a: Claim, b: Claim): boolean {
  const labels = ({ terms }: Claim) => terms.filter(({ kind }) => kind === 'label');
  const [onlyA, onlyB] = [telling(ownTerms(a, b)), telling(ownTerms(b, a))];
  const bothHave = (test: (term: Term) => boolean) => onlyA.some(test) && onlyB.some(test);
  // In "Larkmoor pharmacy" the qualifier is itself the value, and nothing follows.
  const qualified = (own: Term[], { terms }: Claim) =>
    own.flatMap((term) => {
      const at = terms.indexOf(term) + 1;
      return terms[at]?.clause === term.clause && terms.slice(at + 1).some(isValue) ? terms[at]! : [];
    });
  const rivalHeads = qualified(onlyA, a).filter((head) => among(head, qualified(onlyB, b)));
  return (
    !agree(labels(a), labels(b)) ||
    bothHave((term) => about(term, 'setting')) ||
    bothHave((term) => term.role === 'purpose') ||
    rivalHeads.some((head) => !head.loose && !about(head, 'relative'))
  );
}

/** "My phone case" and "the editor theme" are not the phone and the editor. */
function isPart(a: Claim, b: Claim): boolean {
  return telling(ownTerms(a, b)).some((term) => {
    const front = a.terms[a.terms.indexOf(term) - 1];
    const plain = !term.loose && !isValue(term) && !WHOLE.has(term.key) && !about(term, 'measure');
    if (!plain || front?.phrase !== term.phrase || front.loose || isFigure(front)) return false;
    return (among(front, b.terms) || mattersOf(b).includes(front.namesKind ?? '')) && !b.terms.some(isFigure);
  });
}

/** A mere "now" may tell of something new beside the old: one more language, or shirts from another shop than shoes. */
function mayAdd(later: Reading, earlier: Reading): boolean {
  const [a, b] = [later.claim, earlier.claim];
  if (b.stance === 'has' || (about(b.terms[0], 'many') && without(b.terms.slice(1, 2), a.terms).length > 0))
    return true;
  const hasOwnTopic = (x: Claim, y: Claim) => without(topicOf(x), y.terms).length > 0;
  return !sharesMatter(a, b) && !oneSlotChanged(later, earlier) && hasOwnTopic(a, b) && hasOwnTopic(b, a);
}
