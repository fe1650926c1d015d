import type { Token } from './token.js';

const PAUSE = /^[,，;；:：—–…(（|]$/;
const SUBJECT = /^(?:i|we|you|he|she|they|我|我们|你|您|他|她)$/;
const QUESTION_WORD = /^(?:what|whats|how|why|where|when|which|who)$/;

const isVerb = (token?: Token) => token?.pos === 'VERB' || token?.pos === 'AUX';
const isHan = ({ text }: Token) => /\p{Script=Han}/u.test(text);

/** Splits a sentence's words into clauses: at pauses and conjunctions and, since dictation has neither, at a new subject. */
export function clausesOf(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  tokens.forEach((token, at) => {
    if (PAUSE.test(token.text)) return void clauses.push([]);
    const open = clauses.at(-1)!;
    if (open.length && startsClause(open, token, tokens.slice(at + 1, at + 4))) clauses.push([token]);
    else open.push(token);
  });
  return clauses.filter((clause) => clause.some(({ text }) => /[\p{L}\p{N}]/u.test(text)));
}

function startsClause(open: Token[], token: Token, next: Token[]): boolean {
  const last = open.at(-1)!;
  // Chinese has no spaces of its own, so one there is a pause.
  if (isHan(last) && isHan(token) && last.index + last.text.length < token.index) return true;
  if (!open.some(isVerb)) return false;
  if (token.pos === 'CCONJ') return true;
  // After a verb or a preposition, a pronoun or a question is its object.
  if (isVerb(last) || ['ADP', 'SCONJ', 'CCONJ'].includes(last.pos) || QUESTION_WORD.test(last.lemma)) return false;
  if (token.pos === 'SCONJ' || token.lemma === 'so' || QUESTION_WORD.test(token.lemma)) return true;
  if (token.pos === 'AUX') return last.pos !== 'PRON' && ['PRON', 'DET'].includes(next[0]?.pos ?? '');
  if (token.lemma === 'my') return next.some(isVerb);
  return SUBJECT.test(token.lemma) && next[0]?.text !== '的' && (isHan(token) || next.slice(0, 2).some(isVerb));
}
