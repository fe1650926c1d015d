// Chooses the known memories that an extractor reads beside a batch.
import { sentences } from '#libs/language/text/index.js';
import type { Embedded } from '#libs/memory/index.js';
import { dot } from '#libs/platform/models/index.js';
import { type Batch, isUsers, type Known, openEnvelope, type Statement } from '#libs/understanding/index.js';
import { MOST_COMPARED, nearest } from '../reconcile/index.js';

const MOST_SHOWN = 20;
/** Each costs an embedding and a search. Of more, runs of neighbouring sentences are searched together. */
const MOST_SEARCHES = 24;

type Placed = Statement & { saidAt: Date; timezone: string; heard: string; project: string | null };

/** For the local extractor: each statement's nearest, among the stored memories and the statements of earlier turns. */
export function knownForStatements(statements: Placed[], stored: Known[][], embedded: Embedded | null): Known[][] {
  const vectorOf = ({ reading }: Placed) => embedded?.vectors.get(reading.content);
  return statements.map((statement, index) => {
    const vector = vectorOf(statement);
    // What is said in one breath, such as the items of a list, all holds.
    const earlier = statements
      .slice(0, index)
      .filter(({ turnId, project }) => turnId !== statement.turnId && project === statement.project)
      .map((each) => ({ ...each, current: true, similarity: vector ? dot(vector, vectorOf(each)!) : null }));
    return nearest(statement.heard, [...earlier.reverse(), ...stored[index]!], MOST_COMPARED);
  });
}

/** For the language model: the texts to search by, which are the sentences that the user typed. */
export function searchTextsIn({ turns }: Batch): string[] {
  const typed = turns.filter(isUsers).flatMap((turn) => sentences(openEnvelope(turn).typed));
  const said = typed.map((each) => each.trim()).filter(Boolean);
  const run = Math.ceil(said.length / MOST_SEARCHES);
  return said.flatMap((_, index) => (index % run ? [] : said.slice(index, index + run).join(' ')));
}

/** For the language model: every text's nearest memory in force, then every one's next, and so on. Oldest first. */
export function knownForTexts(texts: string[], stored: Known[][]): Known[] {
  const ranked = texts.flatMap((text, index) => {
    const current = stored[index]!.filter((each) => each.current);
    // One that seems far is still shown if there is room, since the model may see what a change implies.
    const inOrder = new Set([...nearest(text, current, MOST_SHOWN), ...current]);
    return [...inOrder].map((known, rank) => ({ known, rank }));
  });
  const distinct = new Map(ranked.sort((a, b) => a.rank - b.rank).map(({ known }) => [known.id, known]));
  return [...distinct.values()].slice(0, MOST_SHOWN).sort((a, b) => (a.id < b.id ? -1 : 1));
}
