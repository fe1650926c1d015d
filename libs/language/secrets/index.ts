import { foldAligned } from '#libs/language/text/aligned.js';
import { findAnnounced } from './announced.js';
import { findAssignments } from './assignments.js';
import { findCandidates } from './candidates.js';
import { asAscii, withoutInvisible } from './characters.js';
import { findConfidential } from './confidential.js';
import { type Expectation, TURNS_REMEMBERED, expectationAfter, findExpected } from './conversation.js';
import { findCues } from './cues.js';
import { findDictations } from './dictation.js';
import { findEmails } from './emails.js';
import type { HashedSecrets } from './hashed.js';
import { findCardDetails, findNumbers } from './numbers.js';
import { findPairs } from './pairs.js';
import { KnownSecrets } from './repeats.js';
import { findShapes } from './shapes.js';
import { type Span, maskPlaceholders, placeholders, replaceSpans } from './spans.js';

export { HashedSecrets, type SecretHash } from './hashed.js';

export interface RedactionRules {
  /** Also redact phone numbers and personal email addresses. */
  contactDetails: boolean;
  confidentialTerms: string[];
}

export interface Turn {
  role: string;
  content: string;
}

/** Ordinary text settles in two or three passes. */
const MOST_PASSES = 12;

function findSecrets(original: string, rules: RedactionRules, known: KnownSecrets, expected?: Expectation): Span[] {
  const folded = foldAligned(maskPlaceholders(original));
  const text = asAscii(folded);
  const dictations = findDictations(text);
  const cues = findCues(text);
  const candidates =
    cues.length > 0 || expected?.cues.length || expected?.given ? findCandidates(text, dictations) : [];
  const isWanted = ({ kind }: Span) => rules.contactDetails || kind !== 'phone';
  const answers = expected ? findExpected(text, candidates, expected) : [];
  const spans = [
    ...findShapes(text),
    ...findAssignments(text),
    ...(cues.length > 0 ? [...findPairs(text), ...findAnnounced(text, cues, candidates)] : []),
    ...findNumbers(text, dictations),
    ...answers,
    ...(rules.contactDetails ? findEmails(text) : []),
    ...findConfidential(folded, rules.confidentialTerms),
  ].filter(isWanted);
  known.learn(text, spans, dictations, new Set(expected?.role === 'user' ? [] : answers));
  const cards = spans.filter(({ kind }) => kind === 'card');
  return [...spans, ...findCardDetails(text, cards), ...known.find(text, dictations)];
}

/** Removing one secret can bring another within reach of a cue, so passes repeat until one changes nothing. */
function settle(text: string, rules: RedactionRules, known: KnownSecrets, expected?: Expectation): string {
  const visible = withoutInvisible(text);
  let current = visible;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = replaceSpans(current, findSecrets(current, rules, known, pass === 0 ? expected : undefined));
    if (next === current) return current === visible ? text : current;
    current = next;
  }
  return '[redacted:private]';
}

/**
 * Replaces each secret with a placeholder such as `[redacted:password]`. Redacting the result changes nothing.
 * Repeats of the `session`'s secrets go too, and it gains the new ones.
 */
export function redact(text: string, rules: RedactionRules, session?: HashedSecrets): string {
  const known = new KnownSecrets(session);
  const redacted = settle(text, rules, known);
  known.keep();
  return redacted;
}

/**
 * Redacts a batch as a conversation: answers to a request for a secret, read-backs and bare repeats go too.
 * `earlier` is the last few stored turns, already redacted.
 */
export function redactTurns(
  turns: Turn[],
  rules: RedactionRules,
  earlier: Turn[] = [],
  session?: HashedSecrets,
): string[] {
  const known = new KnownSecrets(session);
  const history = earlier.slice(-TURNS_REMEMBERED).map(({ content }) => foldAligned(content.slice(-2000)));
  const redacted = turns.map(({ role, content }) => {
    const expected = expectationAfter(history.slice(-TURNS_REMEMBERED), role);
    const result = settle(content, rules, known, expected);
    history.push(foldAligned(result.slice(-2000)));
    return result;
  });
  // A secret may have been said bare before the turn that showed it to be one.
  const settled = known.isEmpty
    ? redacted
    : redacted.map((text, index) => (index < turns.length - 1 ? settle(text, rules, known) : text));
  known.keep();
  return settled;
}

export function hasRedaction(text: string): boolean {
  return placeholders(text).length > 0;
}
