// Every threshold on what a turn yields.
import type { Span } from './decode.js';

const CHANCES = {
  /** A statement as faint as this is kept only if it surely replaces something known. */
  faint: 0.3,
  /** From here it waits in short-term memory, until it is said in a second session. */
  kept: 0.42,
  /** For a setting of the session, a step of its work, or the end of a role play. */
  likely: 0.5,
  lasting: 0.75,
  /** Most of what is said of a project concerns the task in hand, and a wrong rule reaches the whole team. */
  lastingInProject: 0.92,
  /** For a mark that hides or undoes something: a joke, pasted text, a role play or a retraction. */
  insincere: 0.8,
};

export const isFaint = ({ chance }: Span) => chance >= CHANCES.faint;
export const isLikely = ({ chance }: Span) => chance >= CHANCES.likely;
export const isKept = ({ chance, asked }: Span) => asked || chance >= CHANCES.kept;
export const isSure = ({ chance }: Span) => chance >= CHANCES.insincere;

export function lasts({ kind, chance, owner, foreign }: Span, project: string | null): boolean {
  const bar = project !== null && owner === 'work' ? CHANCES.lastingInProject : CHANCES.lasting;
  return kind !== 'event' && !foreign && chance >= bar;
}

/** Only the user's own word, by feedback or a direct write, makes a memory certain. */
export const confidenceOf = ({ asked, chance }: Span) => (asked ? 0.95 : Math.round(60 + 30 * chance) / 100);
