// Who a clause is about, read from pronouns, conjunctions and modal verbs alone. A tagger would be too slow for a context.
import { fold, isNegated } from '#libs/language/text/index.js';

const SECOND_PERSON = /\byou(?:r(?:s|self)?)?\b|(?<!迷)[你您]/i;
const FIRST_PERSON = /\b(?:i|me|my|mine|we|our)\b|[我咱]/i;

export const isOfListener = (text: string) => SECOND_PERSON.test(text);
export const isOfSpeaker = (text: string) => FIRST_PERSON.test(text);

const CLAUSE_BOUNDARY =
  /(?<=,\s|[，：]|:\s|—|\s[–-]\s)|(?<=\w\s)(?=(?:so|but|(?:since|because|given|as|now that) your?)\b)/i;

/** The pieces keep their spacing, so they join back into the sentence. */
export const clauses = (sentence: string) => sentence.split(CLAUSE_BOUNDARY);

const OPENING = String.raw`^[\s*_>"“-]*(?:(?:and|but|so|well|also)\s+|不过|但是?|而且|那么?)?`;
const opening = (pattern: string) => new RegExp(`${OPENING}(?:${pattern})`, 'i');

const GIVES_A_GROUND = opening(
  String.raw`(?:since|as|given(?: that)?|considering(?: that)?|seeing (?:as|that)|now that|knowing(?: that)?|based on|with) your?\b|(?:既然|鉴于|考虑到|根据|结合|以|像)[你您]`,
);
/** It leaves out its subject, which is the one who is advised. */
const GIVES_A_ROLE = opening(String.raw`(?:as|being) (?:an?|someone)\b(?! (?:result|rule|ai)\b)|[你您]?(?:作为|身为)`);
const SAYS_WHO = opening(String.raw`you(?:['’]re| are) an?\b|[你您]是`);
/** It may be reported, or given as a cause: "I remember you…", "because you…". */
const HAS_LISTENER_AS_SUBJECT = opening(
  String.raw`(?:i (?:\w+ )?\w+ (?:that )?|because (?:of )?|我?记得|我知道|因为|由于)?(?:your?\b|[你您])`,
);
const ADVISES =
  /\byou(?:['’](?:ll|d)| (?:can|could|should|may|might|must|will|would|need|want|have to))\b|[你您][也还就]?(?:可以|可能|应该|不妨|最好|需要|[要能会先再])/i;

/**
 * What a clause says of the listener. A `premise` takes something about them as known, and a `statement` has them or
 * something of theirs as its subject. Advice is neither.
 */
export function claimIn(written: string): 'premise' | 'statement' | null {
  const clause = fold(written);
  if (GIVES_A_GROUND.test(clause) || GIVES_A_ROLE.test(clause) || SAYS_WHO.test(clause)) return 'premise';
  return HAS_LISTENER_AS_SUBJECT.test(clause) && !ADVISES.test(clause) ? 'statement' : null;
}

const ASKS = /[?？]\s*$|^\W*(?:what|where|when|who|which|do|did|am|tell me|remind me)\b|什么|哪|几|多少|多大|谁|吗/i;
const ASKS_FOR_ADVICE =
  /\b(?:should|shall|(?:can|could|may|must) (?:i|we)|why|how (?:to|do|can)|best)\b|怎么|如何|为什么|[该能]|可以|推荐/i;

/** "Where do I live?" asks for a fact about the speaker. "Where should I live?" does not. */
export function asksAboutSelf(written: string): boolean {
  const text = fold(written);
  return ASKS.test(text) && isOfSpeaker(text) && !ASKS_FOR_ADVICE.test(text);
}

const OF_KNOWLEDGE = /\b(?:know|record|saved|stored|memory|remember|information|told me)|知道|记[录忆得]|信息|告诉/i;

export const deniesKnowledge = (clause: string) => isNegated(clause) && OF_KNOWLEDGE.test(fold(clause));
