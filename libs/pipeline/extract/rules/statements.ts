import {
  affirms,
  introduces,
  isConsequence,
  isOrder,
  isTrailing,
  join,
  needsAntecedent,
  slice,
  standsAlone,
  trim,
  type Cue,
  type Wording,
} from '#libs/language/clauses/index.js';
import { isOwn, sizeOf, type Clause } from './clauses.js';
import { isTelling } from './features.js';
import { chanceOf, type Odds } from './odds.js';
import { isPlainStatement } from './plain.js';

/** Neighbouring clauses that say one thing worth keeping. */
export interface Statement {
  clauses: Clause[];
  words: Wording;
  kind: keyof Odds;
  chance: number;
  requested: boolean;
}

/** One clause must reach this for a statement to be kept. */
const KEEP = 0.5;
/** A clause next to a kept one goes with it from here. */
const ACCOMPANY = 0.4;
/** From here, a clause is kept if its form or its place speaks for it. */
const PLAUSIBLE = 0.2;
const BY_FORM = 0.7;

export function statementsIn(clauses: Clause[], odds: Map<Clause, Odds>): Statement[] {
  const worthOf = (clause: Clause) => chanceGiven(clause, odds.get(clause));
  const groups: Clause[][] = [];
  for (const [index, clause] of clauses.entries()) {
    const [group, previous] = [groups.at(-1), clauses[index - 1]];
    const follows = previous && group?.at(-1) === previous;
    const completes = follows && !clause.ruledOut && isIntroducedBy(clause, previous);
    if (worthOf(clause) < ACCOMPANY && !completes) continue;
    const hasReason =
      previous && isConsequence(clause.said) && (worthOf(previous) >= PLAUSIBLE || isOwnState(previous));
    const leansOn = previous && !previous.ruledOut && (hasReason || needs(clause, previous));
    if (follows && (leansOn || continues(clause, previous))) group.push(clause);
    else if (!isTrailing(clause.bare.folded)) groups.push(leansOn ? [previous, clause] : [clause]);
  }
  return groups.flatMap((group) => {
    const chance = Math.max(...group.map(worthOf));
    if (chance < KEEP || (group.length === 1 && !group.some(hasSubstance))) return [];
    const strongest = (kind: keyof Odds) => Math.max(...group.map((clause) => odds.get(clause)?.[kind] ?? 0));
    const kind = strongest('event') > strongest('lasting') ? 'event' : 'lasting';
    return [{ clauses: group, words: wordsOf(group), kind, chance, requested: group.some(isAskedFor) }];
  });
}

function chanceGiven(clause: Clause, odds?: Odds): number {
  if (!odds) return 0;
  if (isAskedFor(clause)) return 1;
  const chance = chanceOf(odds);
  const jesting = clause.turn.some(({ cues }) => cues.includes('laughter'));
  const plain = (clause.form === 'vital' && chance >= PLAUSIBLE) || isPlainStatement(clause, odds);
  const byForm = clause.form === 'introduction' || (plain && !jesting);
  return byForm ? Math.max(chance, BY_FORM) : chance;
}

/** In "remember I'm vegan, and find me a recipe", the order is not part of what is to be kept. */
function isAskedFor({ requested, ruledOut, bare, sentence }: Clause): boolean {
  return requested && !ruledOut && (bare === sentence[0]?.bare || !isOrder(bare.folded));
}

/** Whether a clause would be unclear or untrue without the one before it. */
function needs(clause: Clause, previous: Clause): boolean {
  const { bare, sentence } = clause;
  const changes = sentence.some(({ cues }) => cues.includes('change') || cues.includes('henceforth'));
  const rules = changes || clause.cues.includes('obligation');
  return (rules && needsAntecedent(bare.folded)) || affirms(bare.folded) || isIntroducedBy(clause, previous);
}

const PASSING_CUES = new Set<Cue>(['passing', 'trouble', 'mood', 'wanting', 'unsure']);
const isOwnState = (clause: Clause) => isOwn(clause) && !clause.cues.some((cue) => PASSING_CUES.has(cue));

const isIntroducedBy = (clause: Clause, previous: Clause) =>
  clause.sentence === previous.sentence && introduces(previous.bare.folded);

function continues(clause: Clause, previous: Clause): boolean {
  const fragment = !clause.form && Math.min(sizeOf(clause), sizeOf(previous)) <= 3;
  const close = clause.sentence === previous.sentence || fragment;
  return close && !standsAlone(clause, previous.said);
}

const SUBSTANTIAL_CUES = new Set<Cue>(['health', 'self', 'group']);

/** One word is a fragment, as are two beside other clauses and three in a long turn, unless they are as telling as "diabetic" or "I row". */
function hasSubstance(clause: Clause): boolean {
  if (clause.form) return true;
  const size = sizeOf(clause);
  if (size <= 1)
    return clause.cues.includes('health') || (clause.cues.includes('occupation') && clause === clause.turn[0]);
  const specific = isTelling(clause) || isOwn(clause) || /.[A-Z]|\d/.test(clause.bare.text);
  if (size === 2 && clause.turn.length > 1 && !specific && !isAskedFor(clause)) return false;
  return (
    size > 3 || clause.turn.length < 6 || isAskedFor(clause) || clause.cues.some((cue) => SUBSTANTIAL_CUES.has(cue))
  );
}

/** From the first clause's bare start to the last one's bare end. */
function wordsOf(group: Clause[]): Wording {
  const whole = join(group.map(({ said }) => said));
  const [first, last] = [group[0]?.bare.offsets[0] ?? 0, group.at(-1)?.bare.offsets.at(-1) ?? 0];
  return trim(slice(whole, whole.offsets.indexOf(first), whole.offsets.indexOf(last) + 1));
}
