import { Injectable } from '@nestjs/common';
import { type Held, openSession, Owners, readMessages } from '#libs/memory/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import { type Message, Prisma, type Session } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { redactionRules, type UserActor } from '#libs/tenancy/index.js';
import { MOST_MESSAGES, REQUEST_BYTES } from './limits.js';
import { resentTurns } from './overlap.js';
import { keepSecrets, secretsOf } from './session-secrets.js';
import { storeTurns } from './store-turns.js';
import {
  type IncomingMessage,
  type IncomingTurn,
  INSTRUCTING_ROLES,
  isInstruction,
  madeSafe,
  turnsOf,
} from './turns.js';

export const EARLIER_TURNS = 4;
const ZONE_HOLDS_FOR = 7 * DAY;
/** More than one request can bring, since a message can hold two turns, and redaction can lengthen one. */
const TRANSCRIPT = { mostRows: 2 * MOST_MESSAGES, mostBytes: 8 * REQUEST_BYTES };

export interface CaptureRequest {
  sessionId: string;
  project?: string;
  timezone?: string;
  transcript?: boolean;
  messages: IncomingMessage[];
  /** What came just before them. It is not stored, but may show that a message is a secret. */
  preceding?: IncomingMessage[];
  /** The installation's keys for hashing the session's secrets. */
  hashKeys: Buffer[];
}

interface Captured {
  accepted: number;
  duplicates: number;
}

export function requireNotFarAhead(field: string, at: Date | undefined, now: Date): void {
  if (at && at > later(now, DAY))
    throw new KinmemError('invalid_request', `${field}: may not be more than a day ahead`);
}

@Injectable()
export class Capture {
  constructor(private readonly owners: Owners) {}

  /** Stores all of the new messages or none, and has committed when it returns. */
  async capture(actor: UserActor, request: CaptureRequest): Promise<Captured> {
    const turns = turnsOf(request.messages);
    return this.owners.write(actor, (held) => captureIn(held, actor, request, turns));
  }
}

export async function captureIn(
  held: Held,
  actor: UserActor,
  request: CaptureRequest,
  turns = turnsOf(request.messages),
): Promise<Captured> {
  const preceding = turnsOf(request.preceding?.slice(-EARLIER_TURNS) ?? []);
  const rules = redactionRules(actor.settings);
  for (const { at, index } of turns) requireNotFarAhead(`messages.${index}.at`, at, held.now);
  const session = await openSession(held, actor, request.sessionId, request.project);
  const stored = await lastTurns(held, session, request.transcript);
  const dialogue = stored.filter((turn) => !isInstruction(turn));
  const storedSecrets = () => secretsOf(session, request.hashKeys, held.now);
  const redactsLikeLast = (turn: IncomingTurn) =>
    madeSafe([turn], rules, dialogue.slice(-EARLIER_TURNS - 1, -1), storedSecrets())[0]!.content ===
    dialogue.at(-1)?.content;
  const resent = request.transcript ? resentTurns(stored, turns, redactsLikeLast) : new Set<IncomingTurn>();
  const fresh = await newTurns(held, session, turns, resent);

  // Imported history says where the user was, not where they are.
  const isCurrent = !held.timezone || turns.some(({ at }) => !at || at > later(held.now, -ZONE_HOLDS_FOR));
  if (request.timezone && request.timezone !== held.timezone && isCurrent) {
    await held.tx.owner.updateMany({ where: held.key, data: { timezone: request.timezone } });
  }
  if (fresh.length) {
    // The caller's copies of the earlier turns still hold their secrets, which shows up a new turn that repeats one.
    const before = [...preceding, ...turns.slice(0, turns.indexOf(fresh[0]!))];
    const copies = before.filter((turn) => !isInstruction(turn)).slice(-EARLIER_TURNS);
    const earlier = dialogue.slice(0, Math.max(0, dialogue.length - copies.length)).slice(-EARLIER_TURNS);
    const secrets = storedSecrets();
    const safe = madeSafe([...copies, ...fresh], rules, earlier, secrets).slice(copies.length);
    await keepSecrets(held, session, secrets);
    await storeTurns(held, actor, session, safe, request.timezone ?? held.timezone);
  }
  const accepted = new Set(fresh.map((turn) => turn.index)).size;
  return { accepted, duplicates: request.messages.length - accepted };
}

/** The stored turns that new ones are redacted beside, or that a transcript may repeat. Each sort is in its order. */
async function lastTurns(
  { tx, key }: Held,
  session: Session,
  transcript = false,
): Promise<Pick<Message, 'role' | 'content'>[]> {
  if (!session.messageCount) return [];
  if (!transcript) {
    const where = { ...key, sessionId: session.id, role: { notIn: INSTRUCTING_ROLES } };
    const select = { role: true, content: true };
    return (await tx.message.findMany({ where, select, orderBy: { position: 'desc' }, take: EARLIER_TURNS })).reverse();
  }
  // Read apart, so that a long system prompt that changes with every request cannot push the dialogue out of view.
  const latest = async (instructions: boolean) => {
    const which = Prisma.sql`session_id = ${session.id} AND (role = ANY (${INSTRUCTING_ROLES}::text[])) = ${instructions}`;
    return (await readMessages(tx, key, { which, direction: 'desc', ...TRANSCRIPT })).messages.reverse();
  };
  return [...(await latest(true)), ...(await latest(false))];
}

/** A turn with an id is judged by that alone. */
async function newTurns(
  { tx, key }: Held,
  session: Session,
  turns: IncomingTurn[],
  resent: Set<IncomingTurn>,
): Promise<IncomingTurn[]> {
  const ids = turns.flatMap((turn) => turn.id ?? []);
  const where = { ...key, sessionId: session.id, externalId: { in: ids } };
  const known =
    ids.length && session.messageCount ? await tx.message.findMany({ where, select: { externalId: true } }) : [];
  const seen = new Set(known.map((each) => each.externalId));
  return turns.filter((turn) => (turn.id === undefined ? !resent.has(turn) : !seen.has(turn.id) && seen.add(turn.id)));
}
