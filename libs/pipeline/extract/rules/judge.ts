import type { Tagger } from '#libs/platform/models/index.js';
import type { Batch, DropReason, Turn } from '../candidate.js';
import { wordScorer, type WordScorer } from './classifier.js';
import { readClauses, type Clause } from './clauses.js';
import { clauseReader, readConversation, type UserTurn } from './conversation.js';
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

/** Reads the batch by its words and grammar, and then again where the tagger has marked a promising part. */
export async function judge(batch: Batch, tagger: Tagger | undefined): Promise<Judged> {
  const [unmarked, byWords] = [clauseReader(), wordScorer()];
  const first = readConversation(batch, unmarked);
  const marks = tagger ? await markTurns(first, byWords, tagger) : new Map<string, Marks>();
  const marked = (text: string) => (marks.get(text)?.length ? readClauses(text, marks.get(text)) : unmarked(text));
  const turns = [...marks.values()].some(({ length }) => length) ? readConversation(batch, marked) : first;

  const odds = new Map<Clause, Odds>();
  for (const { turn, clauses } of turns.flatMap(textsOf)) {
    const leaning = clauses.length <= SHORT_TURN ? LEANING : 0;
    for (const [clause, own] of byWords(clauses, turn))
      odds.set(clause, clause.tagged ? blend(clause.tagged, own, TAGGER_SHARE, leaning) : own);
  }
  return { turns, odds };
}

/** Tagging is the costly step, so in a long turn the words must show some promise. */
async function markTurns(turns: UserTurn[], byWords: WordScorer, tagger: Tagger): Promise<Map<string, Marks>> {
  const marks = new Map<string, Marks>();
  for (const { turn, text, clauses } of turns.flatMap(textsOf)) {
    const odds = clauses.length > SHORT_TURN ? byWords(clauses, turn) : null;
    const wanted = (clause: Clause) =>
      odds
        ? odds.has(clause) && chanceOf(odds.get(clause)!) >= Math.min(0.02 * clauses.length, 0.3)
        : POROUS.has(clause.ruledOut);
    marks.set(text, await markClauses(clauses, wanted, tagger));
  }
  return marks;
}

/** What a turn says, and what it implies. */
function textsOf({ turn, clauses, implied }: UserTurn): { turn: Turn; text: string; clauses: Clause[] }[] {
  return [{ turn, text: turn.content, clauses }, ...(implied ? [{ turn, ...implied }] : [])];
}
