import type { Tagger } from '#libs/platform/models/index.js';
import type { Batch, DropReason } from '../candidate.js';
import { oddsByWords } from './classifier.js';
import type { Clause } from './clauses.js';
import { readConversation, type UserTurn } from './conversation.js';
import type { Marks } from './marks.js';
import { blend, chanceOf, type Odds } from './odds.js';
import { markClauses } from './tagger.js';

export interface Judged {
  turns: UserTurn[];
  /** For each clause that the rules leave open. */
  odds: Map<Clause, Odds>;
}

/** The tagger's log odds run to extremes, so the smaller share gives it an equal say. */
const TAGGER_SHARE = 0.4;
/** In log odds. Where the two disagree on a short turn, it more often holds a fact than not. A long one is more often a story. */
const LEANING = 0.5;
/** In clauses. */
const SHORT_TURN = 6;
/** A fact can stand inside one of these. */
const POROUS = new Set<DropReason | null>([null, 'question', 'instruction', 'secret']);

/** Reads the batch by its words and grammar, and then again with what the tagger makes of the promising parts. */
export async function judge(batch: Batch, tagger: Tagger | undefined): Promise<Judged> {
  const first = withOdds(readConversation(batch));
  if (!tagger) return first;

  // Tagging is the costly step, so in a long turn the words must show some promise.
  const wanted = (clause: Clause) => {
    if (clause.turn.length <= SHORT_TURN) return POROUS.has(clause.ruledOut);
    const odds = first.odds.get(clause);
    return !!odds && chanceOf(odds) >= Math.min(0.02 * clause.turn.length, 0.3);
  };
  const marks = new Map<string, Marks>();
  for (const { turn, clauses, implied } of first.turns) {
    marks.set(turn.content, await markClauses(clauses, wanted, tagger));
    if (implied) marks.set(implied.text, await markClauses(implied.clauses, wanted, tagger));
  }
  return withOdds(readConversation(batch, marks));
}

function withOdds(turns: UserTurn[]): Judged {
  const odds = new Map<Clause, Odds>();
  for (const { turn, clauses, implied } of turns) {
    for (const clause of [...clauses, ...(implied?.clauses ?? [])].filter(({ ruledOut }) => !ruledOut)) {
      const byWords = oddsByWords(clause, turn);
      const leaning = clause.turn.length <= SHORT_TURN ? LEANING : 0;
      odds.set(clause, clause.tagged ? blend(clause.tagged, byWords, TAGGER_SHARE, leaning) : byWords);
    }
  }
  return { turns, odds };
}
