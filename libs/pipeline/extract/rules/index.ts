import { isOrder, POINTS_AT_PROPOSAL, soundsStanding, source } from '#libs/language/clauses/index.js';
import type { Tagger } from '#libs/platform/models/index.js';
import { type Batch, type Candidate, droppedFrom, type DropReason, type Extraction } from '../candidate.js';
import { candidatesFrom } from './candidates.js';
import type { Clause } from './clauses.js';
import { readConversation, type UserTurn } from './conversation.js';
import { judge } from './judge.js';
import type { Odds } from './odds.js';
import { statementsIn, type Statement } from './statements.js';

/** Extracts memories with no language model. Rejects if the tagger fails. */
export async function extractByRules(batch: Batch, tagger?: Tagger): Promise<Extraction> {
  const { turns, odds } = await judge(batch, tagger);
  const results = turns.map((turn) => extractTurn(turn, odds));
  return {
    candidates: results.flatMap(({ candidates }) => candidates),
    working: results.flatMap(({ working }) => working),
    dropped: results.flatMap(({ dropped }) => dropped),
  };
}

/** Only greetings, acknowledgements and the like, none of which accepts a proposal. */
export function isNoise(batch: Batch): boolean {
  return readConversation(batch).every(
    ({ clauses, pasted, implied }) =>
      !implied && pasted.length === 0 && clauses.every(({ ruledOut, requested }) => ruledOut === 'noise' && !requested),
  );
}

function extractTurn(read: UserTurn, odds: Map<Clause, Odds>): Extraction {
  const { turn, clauses, pasted } = read;
  const confirmed = confirmedBy(read, odds);
  const repeatsImplied = ({ words }: Statement) =>
    !!read.implied &&
    (POINTS_AT_PROPOSAL.test(words.folded) || confirmed.some(({ content }) => content.includes(words.text)));
  const statements = statementsIn(clauses, odds).filter((statement) => !repeatsImplied(statement));
  const kept = new Set(statements.flatMap((statement) => statement.clauses));
  const drop = (text: string, reason: DropReason) => droppedFrom(turn.id, text, reason);
  return {
    candidates: [
      ...confirmed,
      ...statements.flatMap((statement) => candidatesFrom(statement, turn, source(turn.content, statement.words))),
    ],
    working: clauses.flatMap(({ setting }) => (setting ? [{ turnId: turn.id, ...setting }] : [])),
    dropped: [
      ...(read.inRole && !clauses.length ? [drop(turn.content, 'role_play')] : []),
      ...pasted.map((text) => drop(text, 'pasted')),
      ...clauses
        .filter((clause) => !kept.has(clause) && !clause.setting)
        .map(({ said, bare, ruledOut }) =>
          drop(said.text, ruledOut ?? (isOrder(bare.folded) ? 'instruction' : 'transient')),
        ),
    ],
  };
}

function confirmedBy({ turn, clauses, implied }: UserTurn, odds: Map<Clause, Odds>): Candidate[] {
  if (!implied) return [];
  if (clauses.some(({ bare, requested }) => requested || soundsStanding(bare.folded))) {
    for (const clause of implied.clauses) clause.requested = true;
  }
  return statementsIn(implied.clauses, odds).flatMap((statement) => candidatesFrom(statement, turn, implied.quote));
}
