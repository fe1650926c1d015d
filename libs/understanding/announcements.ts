// "Don't save what I say next" means a turn that may come in a later batch, so it is obeyed when that turn is read.
import { matterOf, mayBeRequest, sentences } from '#libs/language/text/index.js';
import { type Batch, isUsers, previousOf, type Turn } from './conversation.js';
import { openEnvelope } from './envelope.js';
import type { Extraction, Forget, Operation } from './operations.js';

export const POINTS_AHEAD = /\b(?:next|following|about to)\b|下面|接下来|下一[句条段]/i;
/** Unlike "forget it, next one" or 下面这段删掉, which are about the work, it says what is not to happen. */
const WITHHOLDS = /\b(?:not|don['’]?t|never|no|off the record)\b|[别不勿]/i;

/** The turn's last sentence, if it asks not to keep what comes next, names nothing, and is not about text pasted with it. */
function announcementIn(turn: Turn): string | undefined {
  const { typed, setAside } = openEnvelope(turn);
  const last = sentences(typed)
    .findLast((sentence) => sentence.trim())
    ?.trim();
  if (!last || !POINTS_AHEAD.test(last) || setAside.length) return undefined;
  return WITHHOLDS.test(last) && mayBeRequest(last) && !matterOf(last).length ? last : undefined;
}

/** The extraction with each announced turn forgotten. Until then the announcement itself has to stay. */
export function withAnnounced(extraction: Extraction, batch: Batch): Extraction {
  const own = batch.turns.filter(isUsers);
  const waits = (operation: Operation) =>
    operation.kind === 'forget' &&
    own.some((turn) => turn.id === operation.turnId && announcementIn(turn)?.includes(operation.quote));
  const announced = own.flatMap((turn): Forget[] => {
    const previous = previousOf(turn, batch);
    const quote = previous && announcementIn(previous);
    if (!quote || !turn.content.trim()) return [];
    const said = [{ turnId: previous.id, quote }];
    return [{ kind: 'forget', turnId: turn.id, quote: turn.content, memories: [], said }];
  });
  const isCovered = ({ turnId }: Operation) => announced.some((each) => each.turnId === turnId);
  return {
    ...extraction,
    operations: [...extraction.operations.filter((each) => !waits(each) && !isCovered(each)), ...announced],
  };
}
