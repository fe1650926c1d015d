import type { Reader } from '#libs/platform/models/index.js';
import type { Turn } from '../conversation.js';
import { openEnvelope } from '../envelope.js';
import { decode, type Span } from './decode.js';
import { isLikely, isPlain } from './gate.js';
import { lengthOf, type Said, type Window, windowsFor } from './window.js';

/** A turn's context is cut to a few hundred letters anyway. */
const TURNS_BEFORE = 4;

const CODE_OR_MARKUP = /```[^]*?(?:```|$)|^#+ |\*\*/gm;

/** What the model reads of a turn: what the user typed, or the assistant's prose. */
export function saidIn(turn: Pick<Turn, 'role' | 'content' | 'automated'>): Said {
  if (turn.role === 'user') return { role: 'user', text: openEnvelope(turn).typed };
  return { role: 'assistant', text: turn.content.replace(CODE_OR_MARKUP, '').trim() };
}

/** In letters. A longer turn gives the model enough to go on, whatever came before it. */
const LONGEST_READ_ALONE = 90;

/** The spans of each turn that is `wanted`, read in the light of the turns before it. The others get none. */
export async function markTurns(reader: Reader, turns: Said[], wanted: (index: number) => boolean): Promise<Span[][]> {
  const earlier = <Item>(items: Item[], index: number) => items.slice(Math.max(0, index - TURNS_BEFORE), index);
  const marked = await spansOf(
    reader,
    turns.map((turn, index) => (wanted(index) ? windowsFor(turn, earlier(turns, index)) : [])),
  );

  // Talk on another matter can drown a short turn out, and a role play that is over can still colour it.
  const isInDoubt = ({ role, text }: Said, index: number) => {
    if (!index || !wanted(index) || role !== 'user' || lengthOf(text) > LONGEST_READ_ALONE) return false;
    const hasLeftRole = earlier(marked, index)
      .flat()
      .some((span) => span.kind === 'leave' && isLikely(span));
    return !marked[index]!.some((span) => isLikely(span) && !(hasLeftRole && span.kind === 'play'));
  };
  const alone = await spansOf(
    reader,
    turns.map((turn, index) => (isInDoubt(turn, index) ? windowsFor(turn, []) : [])),
  );
  return marked.map((spans, index) => (alone[index]!.some(isPlain) ? alone[index]!.filter(isPlain) : spans));
}

async function spansOf(reader: Reader, windows: Window[][]): Promise<Span[][]> {
  const scores = await reader.read(windows.flat().map(({ passages }) => passages));
  return windows.map((own) => own.flatMap((window) => decode(window, scores.shift()!)));
}
