// Signs in two sentences' structure that the later does not end the earlier, however sure the model is. The two are then linked.
import { tag, valuesIn } from '#libs/language/grammar/index.js';
import { isNegated, mentions } from '#libs/language/text/index.js';
import { hasPause, tidied } from './clauses.js';
import { lengthOf } from './window.js';

/** In letters. A longer sentence with no pause is dictated, and says more than its denial. */
const LONGEST_DENIAL = 50;

/** "I no longer live in Ghent" ends only a memory of Ghent. */
export function deniesAnother(said: string, old: string): boolean {
  if (!isNegated(said) || isNegated(old) || hasPause(tidied(said)) || lengthOf(said) > LONGEST_DENIAL) return false;
  const [denied, held] = [valuesIn(said), valuesIn(old)];
  return denied.specific && held.specific && !mentions(old, denied.phrases) && !mentions(said, held.phrases);
}

/** A figure is replaced by another, or denied. "Moved my tablets to bedtime" says nothing against their dose. */
export function losesFigure(said: string, old: string, outdated: { start: number; end: number } | null): boolean {
  const isOfFigure = outdated !== null && /\d/.test(old.slice(outdated.start, outdated.end));
  const hasFigure = /[\d一二两三四五六七八九十半]/.test(said) || tag(said).some(({ pos }) => pos === 'NUM');
  return isOfFigure && !hasFigure && !isNegated(said);
}

/** "I graduated last week" tells what happened, which later news does not undo. */
export function tellsOfPast(sentence: string): boolean {
  const verb = tag(sentence).find(({ pos }) => pos === 'VERB' || pos === 'AUX');
  return (
    verb?.pos === 'VERB' &&
    /^[a-z]+$/i.test(verb.text) &&
    verb.lemma !== verb.text.toLowerCase() &&
    !/(?:s|ing)$/.test(verb.text)
  );
}
