import { type Collection, type FoundRecord, rarity, strength, type TermCount } from '#libs/memory/index.js';
import type { AskedTerm, Question } from './question.js';
import type { Weights } from './weights.js';

/** The query's terms, each weighed by how rare it is among the owner's items. */
export type WeighedTerms = Map<string, AskedTerm & { known: boolean }>;

export interface Match {
  /** BM25, as a share of what a text with all of the terms that the owner ever used would score. */
  keywords: number;
  /** Its similarity to the query, or most of that of the question before it or the reply after it. */
  meaning: number;
  /** The share of the query's subject that it holds itself, and that it holds with the help of the turns around it. */
  coverage: number;
  coverageInContext: number;
  /** How much it holds itself, counted in words that no other item has. */
  evidence: number;
}

/** No one text holds all of a long prompt. So many rare words count as the whole of it, against the floor. */
const MOST_COVERED = 3;

export function weighTerms(question: Question, counts: TermCount[], collection: Collection): WeighedTerms {
  const holders = new Map<string, number>();
  for (const count of counts) holders.set(count.term, (holders.get(count.term) ?? 0) + count.holders);
  return new Map(
    [...question.terms].map(([term, { weight, role, share }]) => [
      term,
      { role, share, weight: weight * rarity(holders.get(term) ?? 0, collection), known: holders.has(term) },
    ]),
  );
}

/**
 * An answer often leaves out the words of its question. So a turn borrows each term that it lacks, at a discount, from
 * a turn beside it or from its session.
 */
export function matchAll(found: FoundRecord[], terms: WeighedTerms, collection: Collection, weights: Weights): Match[] {
  const all = [...terms].map(([term, asked]) => ({ term, ...asked }));
  const known = all.filter((each) => each.known);
  const total = (some: { weight: number }[]) => some.reduce((sum, { weight }) => sum + weight, 0);
  const fullScore = total(known.filter(({ role }) => role !== 'synonym')) || total(known) || 1;
  const subject = all.reduce((sum, each) => sum + (each.role === 'word' ? partOfSubject(each) : 0), 0) || 1;
  const coverable = Math.min(subject, MOST_COVERED * rarity(1, collection));
  const strengths = found.map(({ frequencies, length }) =>
    known.map(({ term }) => strength(frequencies.get(term) ?? 0, length, collection)),
  );
  const lendersOf = lenders(found, strengths, weights);

  return found.map((each, index) => {
    const { others, lentMeaning } = lendersOf(each);
    const meaning = Math.max(0, each.similarity ?? 0, lentMeaning);
    const match = { meaning, keywords: 0, coverage: 0, coverageInContext: 0, evidence: 0 };
    known.forEach((term, place) => {
      const own = strengths[index]![place]!;
      let best = own;
      let held = own ? 1 : 0;
      for (const { lent, share } of others) {
        if (!lent[place]) continue;
        best = Math.max(best, lent[place] * share);
        held = Math.max(held, share);
      }
      match.keywords += (term.weight * best) / fullScore;
      if (term.role === 'hint') return;
      match.coverage += own ? partOfSubject(term) / subject : 0;
      match.coverageInContext += (partOfSubject(term) * held) / coverable;
    });
    match.evidence = (match.coverage * subject) / rarity(1, collection);
    return match;
  });
}

const partOfSubject = ({ weight, share = 1 }: AskedTerm) => weight * share;

/** For each of the query's known terms. */
type Strengths = number[];

interface Lender {
  lent: Strengths;
  share: number;
}

interface Turn {
  own: Strengths;
  similarity: number | null;
  asks: boolean;
}

interface Session {
  best: Strengths;
  turns: Map<number, Turn>;
}

function lenders(
  found: FoundRecord[],
  strengths: Strengths[],
  weights: Weights,
): (each: FoundRecord) => { others: Lender[]; lentMeaning: number } {
  const sessions = new Map<string, Session>();
  found.forEach(({ source, record, similarity }, index) => {
    if (source !== 'message') return;
    const own = strengths[index]!;
    const session: Session = sessions.get(record.sessionId) ?? { best: own, turns: new Map() };
    sessions.set(record.sessionId, session);
    session.turns.set(record.position, { own, similarity, asks: /[?？]/.test(record.content) });
    session.best = session.best.map((value, place) => Math.max(value, own[place]!));
  });

  return ({ source, record }) => {
    if (source !== 'message') return { others: [], lentMeaning: 0 };
    const { best, turns } = sessions.get(record.sessionId)!;
    const turn = (offset: number) => turns.get(record.position + offset);
    const question = turn(-1)?.asks ? turn(-1) : undefined;
    const others = [
      { lent: turn(-1)?.own, share: weights.previousTurn },
      { lent: turn(-2)?.own, share: weights.twoTurnsBack },
      { lent: turn(1)?.own, share: weights.nextTurn },
      { lent: best, share: weights.sameSession },
    ];
    const lentMeaning = Math.max(
      (question?.similarity ?? 0) * weights.meaningOfQuestion,
      (turn(1)?.similarity ?? 0) * weights.meaningOfReply,
    );
    return { others: others.filter((lender): lender is Lender => lender.lent !== undefined), lentMeaning };
  };
}
