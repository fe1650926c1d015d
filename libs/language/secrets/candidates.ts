import type { Cue } from './cues.js';
import type { Dictation } from './dictation.js';
import { type Range, MASK, before, matches } from './spans.js';
import { OTHER_LABEL, REFERENCE, TECHNICAL_NAME, UNIT } from './vocabulary.js';

/** A stretch of text that is no ordinary word, and so could be the value that a cue announces. */
export interface Candidate extends Range {
  typed: string;
  /** `striking` is the mix of cases, digits and symbols that little but a password has. */
  form: 'number' | 'mixed' | 'striking' | 'placeholder';
  /** The words around it say that it is something else: a port, an order, an amount. */
  explained: boolean;
}

const CHUNK = new RegExp(`${MASK}+|[!-~]{4,}`, 'g');
const OPENING = /^(?:[a-z_]{1,32}[:=]|(?:pin|cvv|otp)#?(?=\d)|\*\*|[("'`[<:=,])+/i;
const CLOSING = new Set('.,;:?)"\'`]>');
const EMAIL = /^[\w.+-]+@[\w-]+\.[a-z.]{2,}$/i;

/** Drops the punctuation of the sentence from the end of a value. */
export function withoutClosing(chunk: string): string {
  let end = chunk.length;
  while (end > 0 && CLOSING.has(chunk[end - 1]!)) end--;
  return chunk.slice(0, chunk.endsWith('**', end) ? end - 2 : end);
}

export function formOf(word: string): Candidate['form'] | undefined {
  if (word.length > 512) return 'mixed';
  if (TECHNICAL_NAME.test(word) || REFERENCE.test(word) || EMAIL.test(word)) return undefined;
  if (/^[*#]?\d+[#*!]?$/.test(word)) return 'number';
  if (!/[a-z]/i.test(word)) return undefined;
  const hasDigit = /\d/.test(word);
  const hasSymbol = /[!@#$%^&*+?][a-z\d]|[@#$%^&]$/i.test(word);
  const hasBothCases = /[a-z]/.test(word) && /[A-Z]/.test(word);
  if (hasDigit && word.length >= 7 && (hasSymbol || hasBothCases || word.endsWith('!'))) return 'striking';
  return hasDigit ||
    hasSymbol ||
    /^(?:[A-Za-z]{20,}|[A-Z]{16,}|[A-Z]{4,6}(?:-[A-Z]{4,6})+|[a-z]{4}(?:-[a-z]{4}){2,}|[a-z]{5}-[a-z]{5})$/.test(word)
    ? 'mixed'
    : undefined;
}

function chunks(text: string): Omit<Candidate, 'explained'>[] {
  return matches(CHUNK, text).flatMap(({ 0: chunk, index }) => {
    if (chunk.length < 16 && /^[a-z]+[.,]?$/i.test(chunk)) return [];
    const opening = OPENING.exec(chunk.slice(0, 64))?.[0].length ?? 0;
    const typed = withoutClosing(chunk.slice(opening));
    const form = chunk[0] === MASK ? 'placeholder' : formOf(typed);
    return form ? { start: index + opening, end: index + opening + typed.length, typed, form } : [];
  });
}

/** In order, and not overlapping. */
export function findCandidates(text: string, dictations: Dictation[]): Candidate[] {
  const dictated = dictations
    .filter(({ start, end }) => {
      const isDateOrVersion =
        /\D/.test(text.slice(start, end)) &&
        /^\d{4}-\d\d?-\d\d?(?!\d)|^\d+\.\d{1,2}(?!\d)|^\d\d?-\d\d$|^\d{1,3}(?:,\d{3})+$/.test(text.slice(start, end));
      return !isDateOrVersion && !/\w[/_.]$|[$¥£€]$/.test(before(text, start, 2));
    })
    .map(({ start, end, typed }) => ({ start, end, typed, form: /^\d+x?$/.test(typed) ? 'number' : 'mixed' }) as const);
  const candidates: Candidate[] = [];
  for (const found of [...chunks(text), ...dictated].sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = candidates.at(-1);
    if (last && found.start < last.end) {
      last.end = Math.max(last.end, found.end);
      continue;
    }
    candidates.push({ ...found, explained: isExplained(text, found) });
  }
  return candidates;
}

export function isExplained(text: string, { start, end, typed, form }: Omit<Candidate, 'explained'>): boolean {
  const lead = before(text, start);
  const isAmount = form === 'number' && typed.length < 11 && UNIT.test(text.slice(end, end + 12));
  const isYear =
    /^(?:19|20)\d\d$/.test(typed) &&
    /\b(?:in|of|until|by|before|after|(?:jan|febr)uary|march|april|may|june|july|august|[a-z]+ber) $/i.test(lead);
  return isAmount || isYear || OTHER_LABEL.test(lead);
}

export function fits({ typed, form }: Candidate, { accepts, shortest, loose }: Cue): boolean {
  if (form === 'placeholder') return true;
  if (typed.length < shortest) return false;
  return (
    accepts !== 'number' || (typed.length < 200 && typed.replace(/\D/g, '').length >= typed.length / (loose ? 2 : 3))
  );
}
