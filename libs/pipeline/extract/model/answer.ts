import { hasRedaction, type RedactionRules } from '#libs/language/secrets/index.js';
import { mentions } from '#libs/language/text/index.js';
import { safeText } from '../../capture/index.js';
import {
  type Batch,
  droppedFrom,
  type DropReason,
  type Extraction,
  NEVER_QUOTED,
  type WorkingNote,
} from '../candidate.js';
import { candidateOf, groundedContent } from './candidates.js';
import { type Evidence, findEvidence } from './evidence.js';
import type { Known } from './known.js';
import type { Answer } from './request.js';

const LONGEST_NOTE = 200;

export interface Asked {
  batch: Batch;
  known: Known[];
  /** What the rules make of the same batch. */
  byRules: Extraction;
  rules: RedactionRules;
}

/** Takes from the model's answer what the conversation bears out. */
export function extractionFrom(answer: Answer, asked: Asked): Extraction {
  const { batch, known, byRules, rules } = asked;
  const extraction: Extraction = { candidates: [], working: workingNotes(answer, asked), dropped: [] };
  const drop = (turnId: string, text: string, reason: DropReason) =>
    extraction.dropped.push(droppedFrom(turnId, text, reason));

  // The model sees too few earlier turns to know of a role play that began before them.
  const played = byRules.dropped.filter(({ reason }) => reason === 'role_play');
  const isPlayed = ({ turn, quote }: Evidence) =>
    played.some(({ turnId, text }) => turnId === turn.id && (text.includes(quote) || quote.includes(text)));

  for (const proposed of answer.memories) {
    const written = safeText(proposed.content, rules).trim();
    const evidence = findEvidence(proposed, batch);
    const content = evidence && groundedContent(written, evidence);
    const turnId = (evidence?.turn ?? batch.turns[proposed.turn - 1] ?? batch.turns[0]!).id;
    if (!content) drop(turnId, written, 'unsupported');
    else if (isPlayed(evidence)) drop(turnId, written, 'role_play');
    else if (hasRedaction(written) || hasRedaction(content)) drop(turnId, written, 'secret');
    else extraction.candidates.push(candidateOf(proposed, content, evidence, known));
  }

  for (const { turn: place, reason } of answer.left_out) {
    const turn = batch.turns[place - 1];
    if (turn?.role === 'user') drop(turn.id, turn.content, reason);
  }
  // A turn is not quoted if either the rules or the model doubt it.
  const flagged = new Set(extraction.dropped.map(({ turnId, reason }) => `${turnId} ${reason}`));
  for (const { turnId, text, reason } of byRules.dropped)
    if (NEVER_QUOTED.includes(reason) && !flagged.has(`${turnId} ${reason}`)) drop(turnId, text, reason);
  return extraction;
}

/** Where the rules find a setting in a turn, theirs is the one kept. */
function workingNotes({ working }: Answer, { batch, byRules, rules }: Asked): WorkingNote[] {
  const ruled = new Set(byRules.working.map(({ turnId }) => turnId));
  const further = working.flatMap((note) => {
    const turn = batch.turns[note.turn - 1];
    if (turn?.role !== 'user' || ruled.has(turn.id)) return [];
    const [key, value] = [safeText(note.key, rules).trim(), safeText(note.value, rules).trim()];
    const entry = `${key}: ${value}`;
    const sound = key && entry.length <= LONGEST_NOTE && !hasRedaction(safeText(entry, rules));
    return sound && mentions(turn.content, [value]) ? [{ turnId: turn.id, key, value }] : [];
  });
  return [...byRules.working, ...further];
}
