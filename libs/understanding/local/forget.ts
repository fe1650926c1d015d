// Finds what a request to forget means, among the words of a conversation and among stored memories.
import { isSmallTalk, fold, matterOf, terms } from '#libs/language/text/index.js';
import type { Reader } from '#libs/platform/models/index.js';
import { type Batch, isSpoken, isUsers, previousOf, type Turn } from '../conversation.js';
import { type Evidence, type Forget, type Known, overlap } from '../operations.js';
import { wordsOf } from '../wording.js';
import { clausesOf } from './clauses.js';
import { isStatement, type Span } from './decode.js';
import { isFaint } from './gate.js';
import { pairOf } from './heads.js';
import { markTurns, saidIn } from './mark.js';
import { relationsIn } from './relate.js';

/** From this chance that the request is about it, a text is meant. */
const CHANCES = { nearby: 0.6, sharingWord: 0.3, stored: 0.8 };
/** The cosine under which a stored text that shares no word with the request is not meant, whatever the model says. */
const LEAST_SIMILARITY = 0.2;
/** How many of the user's turns, and how many pieces of them, a request is compared with. Each piece costs a pass of the model. */
const MOST = { turns: 4, pieces: 24 };

/** A stretch of a turn that may be meant by itself. `text` is how it reads with its subject. */
interface Piece extends Evidence {
  text: string;
}

/** The turn's statements, and the clauses that are left beside them. */
function piecesOf(turn: Turn, spans: Span[]): Piece[] {
  const stating = spans.filter((span) => isStatement(span) && isFaint(span));
  const known = [...stating, ...spans.filter(({ kind }) => kind === 'forget')];
  const rest = known.reduce((text, { quote }) => text.replace(quote, '\n'), saidIn(turn).text);
  return [
    ...stating.map(({ quote, lead }) => ({ quote, text: lead ? `${lead}: ${quote}` : quote })),
    ...clausesOf(rest).map((quote) => ({ quote, text: quote })),
  ]
    .filter(({ quote }) => terms(quote).length > 0 && !isSmallTalk(fold(quote)))
    .map((piece) => ({ ...piece, turnId: turn.id }));
}

const evidenceOf = ({ turnId, quote }: Evidence): Evidence => ({ turnId, quote });

/** For each text: the chance that the request is about it, and whether the two share a word. */
async function weigh(reader: Reader, request: string, texts: string[]) {
  const matter = new Set(matterOf(request));
  const read = await reader.read(texts.map((text) => pairOf(text, request)));
  return texts.map((text, at) => ({
    chance: relationsIn(read[at]!).forgets,
    sharesWord: terms(text).some((term) => matter.has(term)),
  }));
}

/** What the request means in the user's latest turns, up to its own. */
export async function forgetFor(reader: Reader, request: Span, turn: Turn, batch: Batch): Promise<Forget> {
  const spoken = [...batch.earlier, ...batch.turns.slice(0, batch.turns.indexOf(turn) + 1)].filter(isSpoken);
  const own = spoken.filter((each) => isUsers(each) && each.name === turn.name).slice(-MOST.turns);
  const marked = await markTurns(reader, spoken.map(saidIn), (at) => own.includes(spoken[at]!));
  const pieces = own.flatMap((each) => piecesOf(each, marked[spoken.indexOf(each)]!)).slice(-MOST.pieces);
  const asking = { kind: 'forget' as const, turnId: turn.id, quote: request.quote, memories: [] };
  const { lead } = request;
  const pointedAt = lead && pieces.findLast((piece) => overlap(piece, { turnId: piece.turnId, quote: lead }));

  if (!matterOf(request.quote).length) {
    // "Forget that" means all that was last said: in its own turn if that tells anything, and else in the one before.
    const beside = marked.at(-1)!.some((span) => isStatement(span) && isFaint(span));
    const meant = pointedAt ? pointedAt.turnId : beside ? turn.id : previousOf(turn, batch)?.id;
    return { ...asking, said: pieces.filter(({ turnId }) => turnId === meant).map(evidenceOf) };
  }
  const weights = await weigh(
    reader,
    request.quote,
    pieces.map(({ text }) => text),
  );
  const named = pieces.filter(
    (_, at) => weights[at]!.chance >= (weights[at]!.sharesWord ? CHANCES.sharingWord : CHANCES.nearby),
  );
  return { ...asking, said: [...new Set([...named, ...(pointedAt ? [pointedAt] : [])])].map(evidenceOf) };
}

/** What was stored before the conversation, and is near the request in words or meaning. */
export interface Stored {
  memories: Known[];
  turns: { turn: Turn; similarity: number | null }[];
}

/** The request with the stored memories and older words that it means too. Nothing points at these, so more is asked of them. */
export async function withStored(reader: Reader, request: Forget, { memories, turns }: Stored): Promise<Forget> {
  const pieces = [];
  for (const { turn, similarity } of turns) {
    const [spans] = await markTurns(reader, [saidIn(turn)], () => true);
    pieces.push(...piecesOf(turn, spans!).map((piece) => ({ ...piece, similarity })));
  }
  const meantAmong = async <Text extends { text: string; similarity: number | null }>(all: Text[]) => {
    const weights = await weigh(
      reader,
      request.quote,
      all.map(({ text }) => text),
    );
    return all.filter(({ similarity }, at) => {
      const { chance, sharesWord } = weights[at]!;
      return sharesWord ? chance >= CHANCES.nearby : chance >= CHANCES.stored && (similarity ?? 1) >= LEAST_SIMILARITY;
    });
  };
  const known = await meantAmong(memories.map((each) => ({ ...each, text: wordsOf(each.reading) })));
  const said = await meantAmong(pieces.slice(0, MOST.pieces));
  return {
    ...request,
    memories: [...request.memories, ...known.map(({ id }) => id)],
    said: [...request.said, ...said.map(evidenceOf)],
  };
}
