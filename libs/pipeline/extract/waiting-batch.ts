import { type Message, type OwnerKey, type Transaction } from '#libs/platform/database/index.js';
import { loadSettings, type Settings } from '#libs/tenancy/index.js';
import { EARLIER_TURNS } from '../capture/index.js';
import type { Batch, Turn } from './candidate.js';

export const MOST_TURNS = 40;
/** In the user's turns. */
const LONGEST_ROLE_PLAY = 100;

export interface WaitingBatch extends Batch {
  messages: Message[];
  /** The owner's epoch when the messages were read. */
  epoch: bigint;
  settings: Settings;
  /** More of the session waits behind this batch. */
  more: boolean;
}

/** The session's oldest waiting messages, as far as they share a project, and an assistant to count tokens against. */
export async function loadWaitingBatch(
  tx: Transaction,
  key: OwnerKey,
  sessionId: string,
): Promise<WaitingBatch | null> {
  // The epoch is read first, so that a delete between the two reads shows as a changed epoch.
  const owner = await tx.owner.findUnique({ where: { pk: key } });
  const where = { ...key, sessionId };
  const waiting = await tx.message.findMany({
    where: { ...where, extraction: 'pending' },
    orderBy: { position: 'asc' },
    take: MOST_TURNS + 1,
  });
  const [first] = waiting;
  if (!owner || !first) return null;

  const change = waiting.findIndex(
    ({ project, assistant }) => project !== first.project || assistant !== first.assistant,
  );
  const messages = waiting.slice(0, change < 0 ? MOST_TURNS : change);
  const earlier = first.position ? await loadEarlier(tx, where, first.position) : [];
  return {
    turns: messages.map(turnOf),
    earlier: earlier.map(turnOf),
    project: first.project,
    messages,
    epoch: owner.epoch,
    settings: await loadSettings(tx, key.tenantId),
    more: messages.length < waiting.length,
  };
}

/** The few turns before a position. No turn of a role play is quotable, so a run of such turns is followed back to its opening. */
async function loadEarlier(
  tx: Transaction,
  session: OwnerKey & { sessionId: string },
  position: number,
): Promise<Message[]> {
  const orderBy = { position: 'desc' } as const;
  const recent = await tx.message.findMany({
    where: { ...session, position: { lt: position } },
    orderBy,
    take: EARLIER_TURNS,
  });
  if (recent.length < EARLIER_TURNS || recent.some(({ role, quotable }) => role === 'user' && quotable))
    return recent.reverse();

  const before = { lt: recent.at(-1)!.position };
  const users = { ...session, role: 'user' };
  const sincere = await tx.message.findFirst({
    where: { ...users, position: before, quotable: true },
    orderBy,
    select: { position: true },
  });
  const run = await tx.message.findMany({
    where: { ...users, position: { ...before, gt: sincere?.position } },
    orderBy,
    take: LONGEST_ROLE_PLAY,
  });
  return [...recent, ...run].reverse();
}

/** The batch's first turns. The rest wait for the next run. */
export function firstTurns(batch: WaitingBatch, count: number): WaitingBatch {
  const more = batch.more || count < batch.turns.length;
  return { ...batch, turns: batch.turns.slice(0, count), messages: batch.messages.slice(0, count), more };
}

export function turnOf({
  id,
  role,
  name,
  content,
  saidAt,
  timezone,
}: Pick<Message, 'id' | 'role' | 'name' | 'content' | 'saidAt' | 'timezone'>): Turn {
  return { id, role: role as Turn['role'], name, content, at: saidAt, timezone };
}
