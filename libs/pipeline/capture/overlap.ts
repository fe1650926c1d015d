import { DELETED_MARK } from '#libs/language/text/index.js';
import { CUT_MARK, isInstruction } from './turns.js';

interface Line {
  role: string;
  content: string;
}

const REMOVED = /\[redacted:[a-z_-]+\]|\[deleted\]/;
/** Twelve times the largest request. Past it, a turn with several gaps counts as new, which keeps the work bounded. */
const SEARCHED_CHARACTERS = 48 * 1024 * 1024;

/** A stored turn with the pieces of text that were left in it. */
interface Stored {
  role: string;
  pieces: string[];
}

type Matches = (stored: Stored | undefined, turn: Line | undefined) => boolean;

/**
 * Which turns of a resent transcript are stored already. Stored text is compared around what was redacted, cut or
 * deleted from it, since no hash of that outlasts the session. Any text would match a last turn that was removed whole, so
 * with no other overlap to go by, `redactsLikeLast` must agree.
 */
export function resentTurns<Turn extends Line>(
  storedLines: Line[],
  incoming: Turn[],
  redactsLikeLast: (turn: Turn) => boolean,
): Set<Turn> {
  const matches = matcher();
  const stored = storedLines.map(({ role, content }) => ({
    role,
    pieces: content.replace(CUT_MARK, DELETED_MARK).split(REMOVED),
  }));
  // A window keeps the system prompt in front of its latest turns, so instructions take no part in the alignment.
  const dialogue = incoming.filter((turn) => !isInstruction(turn));
  const storedDialogue = stored.filter((turn) => !isInstruction(turn));
  const overlap = continuation(storedDialogue, dialogue, matches);
  const unfounded = overlap?.length === 1 && isBlank(storedDialogue.at(-1)) && !redactsLikeLast(overlap[0]!);
  return new Set([
    ...incoming.filter((turn) => isInstruction(turn) && stored.some((each) => matches(each, turn))),
    ...(overlap && !unfounded ? overlap : editedHistory(storedDialogue, dialogue, matches)),
  ]);
}

function isBlank(stored: Stored | undefined): boolean {
  return stored !== undefined && stored.pieces.length > 1 && !/[\p{L}\p{N}]/u.test(stored.pieces.join(''));
}

function matcher(): Matches {
  let searched = 0;
  return (stored, turn) => {
    if (!stored || !turn || stored.role !== turn.role) return false;
    const { pieces } = stored;
    const { content } = turn;
    if (pieces.length === 1) return content === pieces[0];
    const [first, last] = [pieces[0]!, pieces.at(-1)!];
    if (!content.startsWith(first) || !content.endsWith(last)) return false;
    let from = first.length;
    if (pieces.length > 2 && (searched += content.length + pieces.length) > SEARCHED_CHARACTERS) return false;
    for (const piece of pieces.slice(1, -1)) {
      const at = content.indexOf(piece, from);
      if (at < 0) return false;
      from = at + piece.length;
    }
    return content.length - last.length >= from;
  };
}

/** The usual case: the transcript opens with the stored end. */
function continuation<Turn extends Line>(stored: Stored[], incoming: Turn[], matches: Matches): Turn[] | null {
  for (let length = Math.min(stored.length, incoming.length); length > 0; length--) {
    const opening = incoming.slice(0, length);
    if (opening.every((turn, index) => matches(stored[stored.length - length + index], turn))) return opening;
  }
  return null;
}

/**
 * A turn was edited or regenerated, or an old request was retried. The last two turns that were also stored side by
 * side mark where the known part ends; up to there, each stored turn accounts for one that matches it.
 */
function editedHistory<Turn extends Line>(stored: Stored[], incoming: Turn[], matches: Matches): Turn[] {
  const storedAfterItsNeighbour = (turn: Turn, index: number) =>
    index === 0
      ? matches(stored[0], turn) && !isBlank(stored[0])
      : stored.some((each, place) => matches(each, turn) && matches(stored[place - 1], incoming[index - 1]));
  let known = incoming.findLastIndex(storedAfterItsNeighbour) + 1;
  if (known && matches(stored.at(-1), incoming[known])) known++;

  const unused = [...stored];
  return incoming.slice(0, known).filter((turn) => {
    const place = unused.findIndex((each) => matches(each, turn));
    return place >= 0 && unused.splice(place, 1).length > 0;
  });
}
