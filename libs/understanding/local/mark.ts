import type { Reader } from '#libs/platform/models/index.js';
import type { Turn } from '../conversation.js';
import { openEnvelope } from '../envelope.js';
import { decode, type Span } from './decode.js';
import { type Said, windowsFor } from './window.js';

/** A turn's context is cut to a few hundred letters anyway. */
const TURNS_BEFORE = 4;

const CODE_OR_MARKUP = /```[^]*?(?:```|$)|^#+ |\*\*/gm;

/** What the model reads of a turn: what the user typed, or the assistant's prose. */
export function saidIn(turn: Pick<Turn, 'role' | 'content' | 'automated'>): Said {
  if (turn.role === 'user') return { role: 'user', text: openEnvelope(turn).typed };
  return { role: 'assistant', text: turn.content.replace(CODE_OR_MARKUP, '').trim() };
}

/** The spans of each turn that is `wanted`, read in the light of the turns before it. The others get none. */
export async function markTurns(reader: Reader, turns: Said[], wanted: (index: number) => boolean): Promise<Span[][]> {
  const windows = turns.map((turn, index) =>
    wanted(index) ? windowsFor(turn, turns.slice(Math.max(0, index - TURNS_BEFORE), index)) : [],
  );
  const scores = await reader.read(windows.flat().map(({ passages }) => passages));
  return windows.map((own) => own.flatMap((window) => decode(window, scores.shift()!)));
}
