// The what and the when of an event, a reminder or a to-do, where a span has only one of the two.
import { terms } from '#libs/language/text/index.js';
import type { Turn } from '../conversation.js';
import { datesIn, eventTimeIn, type Moment } from '../event-time.js';
import { tidied } from './clauses.js';
import type { Span } from './decode.js';

/** Word that something is off or done. It says nothing by itself, and is kept only if it ends a known event or to-do. */
export const isClosing = ({ kind }: Pick<Span, 'kind'>) => kind === 'cancel' || kind === 'done';

/** A sentence without its dates. */
export function whatOf(words: string, moment: Moment): string {
  const bare = datesIn(words, moment).reduce((text, date) => text.replace(date.text, ''), words);
  return tidied(bare.replace(/\s+/g, ' ').replace(/\b(?:is |are )?(?:on|at|for)\s*$/, ''));
}

/** The span with the clauses beside it, if it is an event or reminder that lacks what they have: a time, or all else. */
export function completed(span: Span, turn: Turn): Span {
  if (span.kind !== 'event' && span.kind !== 'remind') return span;
  const hasTime = (words: string) => eventTimeIn(words, turn) !== undefined;
  const hasWhat = (words: string) => terms(whatOf(words, turn)).length > 0;
  const lacks = !hasTime(span.words) ? hasTime : !span.lead && !hasWhat(span.words) ? hasWhat : null;
  const { before, after } = span.neighbours;
  if (lacks?.(before))
    return { ...span, quote: before + span.quote, words: before + span.words, neighbours: { before: '', after } };
  if (lacks?.(after))
    return { ...span, quote: span.quote + after, words: span.words + after, neighbours: { before, after: '' } };
  return span;
}

/**
 * A reminder with no time is a to-do, unless it only asks to be reminded of an event that was just told, which has a
 * reminder anyway.
 */
export function withToDos(spans: Span[], turn: Turn, previous: Turn | undefined): Span[] {
  const isTimed = ({ words }: Span) => eventTimeIn(words, turn) !== undefined;
  const tellsEvent = spans.some((span) => span.kind === 'event' && isTimed(span));
  return spans.flatMap((span) => {
    if (span.kind !== 'remind' || isTimed(span)) return span;
    const pointsBack = span.lead !== null && previous !== undefined && datesIn(previous.content, previous).length > 0;
    return tellsEvent || pointsBack ? [] : { ...span, kind: 'task' };
  });
}
