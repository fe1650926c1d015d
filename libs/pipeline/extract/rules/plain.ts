import { cuesIn, hasPlainShape, isOrder, withoutFalseCues, type Cue } from '#libs/language/clauses/index.js';
import { sizeOf, type Clause } from './clauses.js';
import type { Odds } from './odds.js';

const LONGEST_TURN = 3;
const LONGEST_STATEMENT = 12;
/** The chance of lasting that a plain statement needs. It is lower where a false cue has misled the classifier. */
const NEEDED = { usually: 0.17, misled: 0.04 };
const DOUBTFUL = new Set<Cue>(['passing', 'trouble', 'mood', 'wanting', 'unsure', 'pointing', 'listener', 'laughter']);

/** The classifier is least sure of short, bare statements, which give it few words to go on. Their form decides. */
export function isPlainStatement(clause: Clause, { lasting, event }: Odds): boolean {
  const { bare, sentence, turn } = clause;
  const alone = sentence.every((other) => other === clause || other.ruledOut === 'noise');
  if (!alone || turn.length > LONGEST_TURN || sizeOf(clause) > LONGEST_STATEMENT) return false;
  if (event > lasting || isOrder(bare.folded)) return false;
  const words = withoutFalseCues(bare.folded);
  if (cuesIn(words).some((cue) => DOUBTFUL.has(cue)) || !hasPlainShape(words)) return false;
  return lasting >= (words === bare.folded ? NEEDED.usually : NEEDED.misled);
}
