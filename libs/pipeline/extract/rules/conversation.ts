import {
  answerTo,
  asksForAssent,
  isAcceptance,
  OUT_OF_ROLE,
  passages,
  proposalIn,
  source,
  splitSentences,
  TAKES_BACK,
  TEXT_COMES_NEXT,
  trim,
  wording,
} from '#libs/language/clauses/index.js';
import { MINUTE } from '#libs/platform/clock.js';
import type { Batch, DropReason, Turn } from '../candidate.js';
import { readClauses, ruleOut, type Clause, type TurnParts } from './clauses.js';

export interface UserTurn extends TurnParts {
  turn: Turn;
  /** A role play is under way as the turn begins. */
  inRole: boolean;
  /** What the turn says by accepting the assistant's proposal or answering its question, written out. */
  implied: { text: string; clauses: Clause[]; quote: string } | null;
}

/** How much of a turn's end is read for a proposal or a hand-over. */
const CLOSING_LENGTH = 400;

/** After a longer silence, a role play is over and "just kidding" no longer points at the turn before. */
const LONGEST_PAUSE = 30 * MINUTE;

const SINCERE = new Set<DropReason>(['noise', 'instruction']);

/** Reads the user's turns of a batch, each in the light of the turns around it, and any earlier one that they take back. */
export function readConversation(
  { earlier, turns }: Batch,
  partsOf: (text: string) => TurnParts = readClauses,
): UserTurn[] {
  const read: UserTurn[] = [];
  const inQuestion = new Set(turns);
  let previous: Turn | undefined;
  let [playing, textComes] = [false, false];
  for (const turn of [...earlier, ...turns]) {
    if (turn.role !== 'user' && turn.role !== 'assistant') continue;
    if (turn.role === 'user') {
      playing &&= follows(turn, read.at(-1)!);
      const current: UserTurn = { turn, ...partsOf(turn.content), inRole: playing, implied: null };
      const leaves = current.clauses.findIndex(({ said }) => OUT_OF_ROLE.test(said.folded));
      if (playing) ruleOut(leaves < 0 ? current.clauses : current.clauses.slice(0, leaves), 'role_play');
      else if (textComes) ruleOut(current.clauses, 'pasted');
      else if (previous?.role === 'assistant') {
        const implied = impliedBy(previous, current);
        current.implied = implied && { ...implied, clauses: partsOf(implied.text).clauses };
      }
      if (current.clauses.length)
        playing = current.clauses.slice(Math.max(leaves, 0)).some(({ ruledOut }) => ruledOut === 'role_play');

      const last = read.findLast((other) => other.turn.name === turn.name);
      if (last && follows(turn, last) && opensWithRetraction(current.clauses)) {
        ruleOut(last.clauses, 'joke');
        last.implied = null;
        if (turns.includes(turn)) inQuestion.add(last.turn);
      }
      read.push(current);
      textComes = false;
    }
    textComes ||= TEXT_COMES_NEXT.test(wording(turn.content.slice(-CLOSING_LENGTH)).folded);
    previous = turn;
  }
  return read.filter(({ turn }) => inQuestion.has(turn));
}

const follows = ({ at }: Turn, before: UserTurn) => at.getTime() - before.turn.at.getTime() <= LONGEST_PAUSE;

/** Parses each text once. It hands out copies, since `readConversation` rules on the clauses that it is given. */
export function clauseReader(): (text: string) => TurnParts {
  const parsed = new Map<string, TurnParts>();
  return (text) => {
    const parts = parsed.get(text) ?? readClauses(text);
    parsed.set(text, parts);
    const turn: Clause[] = [];
    for (const original of new Set(parts.clauses.map((clause) => clause.sentence))) {
      const sentence: Clause[] = [];
      sentence.push(...original.map((clause) => ({ ...clause, sentence, turn })));
      turn.push(...sentence);
    }
    return { clauses: turn, pasted: parts.pasted };
  };
}

function opensWithRetraction(clauses: Clause[]): boolean {
  const index = clauses.findIndex(({ said }) => TAKES_BACK.test(said.folded));
  return index >= 0 && clauses.slice(0, index).every(({ bare }) => bare.text.length <= 5);
}

function impliedBy(assistant: Turn, reply: UserTurn): { text: string; quote: string } | null {
  const closing = assistant.content.slice(-CLOSING_LENGTH);
  const passage = passages(closing).at(-1);
  if (!passage || passage.pasted || reply.turn.content.length > CLOSING_LENGTH) return null;
  const sentences = splitSentences(wording(passage.text, passage.start)).filter(({ text }) => text.trim());
  const refersBack = sentences.length > 1 && asksForAssent(sentences.at(-1)!);
  const sentence = sentences.at(refersBack ? -2 : -1);
  if (!sentence || reply.clauses.some(({ ruledOut }) => ruledOut && !SINCERE.has(ruledOut))) return null;
  const said = wording(reply.turn.content);
  const proposal = isAcceptance(said) ? proposalIn(sentence, refersBack) : null;
  if (proposal) return { text: proposal, quote: source(closing, trim(sentence)) };
  const answer = reply.clauses.some(({ ruledOut }) => !ruledOut) ? answerTo(sentence, said) : null;
  return answer ? { text: answer, quote: trim(said).text } : null;
}
