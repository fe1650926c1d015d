import { asksAboutSelf, clauses, deniesKnowledge, isOfListener, isOfSpeaker } from '#libs/language/grammar/index.js';
import { isNegated, sentences, terms } from '#libs/language/text/index.js';
import type { MemoryRecord } from '#libs/memory/index.js';
import { cut } from './outdated.js';

/** In bytes. A denial this short says nothing else, beyond an apology or a question back. */
const LONGEST_BARE_DENIAL = 160;
const LONGEST_PLAIN_QUESTION = 240;
const ASKS_BACK = /[?？]\s*$/;

export interface Reply {
  content: string;
  saidAt: Date;
  /** The user's turn before it, if the search found that too. */
  question?: string;
}

type Answer = Pick<MemoryRecord, 'id' | 'content' | 'lastSeenAt'>;

/**
 * An assistant's reply without its "I have no record of that", which is untrue once a memory says what it lacked.
 * `memories` match the query, and those in `ahead` match it better than the reply does. Empty if it says nothing else.
 */
export function withoutDenials(
  { content, saidAt, question = '' }: Reply,
  memories: Answer[],
  ahead: ReadonlySet<string>,
): string {
  if (!memories.length) return content;
  const later = memories.filter(({ lastSeenAt }) => lastSeenAt > saidAt);
  const isOnLater = (text: string) => {
    const said = new Set(terms(text));
    return later.some((memory) => terms(memory.content).some((term) => said.has(term)));
  };
  const isBare = Buffer.byteLength(content) <= LONGEST_BARE_DENIAL;
  // Whatever its words, a reply lacked the answer if it says no, or asks back, to a question that a later memory answers.
  const isAnsweredNow =
    Buffer.byteLength(question) <= LONGEST_PLAIN_QUESTION &&
    asksAboutSelf(question) &&
    (isOnLater(question) ||
      later.some(({ id }) => ahead.has(id)) ||
      (later[0] === memories[0] && !isOfListener(content)));
  if (isAnsweredNow && isBare && (isNegated(content) || ASKS_BACK.test(content))) return '';

  const isDenial = (clause: string) => {
    if (isAnsweredNow) return deniesKnowledge(clause) || (isNegated(clause) && isOfSpeaker(clause));
    if (!deniesKnowledge(clause)) return false;
    return isOfSpeaker(clause) ? isBare || isOfListener(clause) : isBare && isOnLater(clause);
  };
  return cut(sentences(content).flatMap(clauses), isDenial);
}
