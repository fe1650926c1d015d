import { Injectable } from '@nestjs/common';
import { type Held, Owners } from '#libs/memory/index.js';
import { Clock } from '#libs/platform/clock.js';
import { Database, type Memory, newId, ownerKey } from '#libs/platform/database/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { ModelFailure, ReaderUnavailable } from '#libs/platform/models/index.js';
import { redactionRules, requireWritableProject, type UserActor, zoneFor } from '#libs/tenancy/index.js';
import {
  forgetsIn,
  withoutForgotten,
  retractedTurns,
  isStating,
  type LeftOutReason,
  type Turn,
  withoutTurns,
} from '#libs/understanding/index.js';
import { type CaptureRequest, madeSafe, requireNotFarAhead, turnsOf } from '../capture/index.js';
import { passesGate, type Reconciled, reconcileHeard } from '../reconcile/index.js';
import { Extractor, type Outcome } from './extractor.js';
import { heardIn } from './store-extraction.js';
import { MOST_TURNS, turnOf } from './batch.js';

export type PreviewRequest = Pick<CaptureRequest, 'project' | 'timezone' | 'messages'>;

/** A memory as a statement meets it. One that the same conversation yields has no id. */
export interface Met {
  id: string | null;
  content: string;
}

/** `message` is a place in the request, from 0. */
export interface Preview {
  extractor: string;
  kept: {
    message: number;
    quote: string;
    memory: Memory;
    repeats: Met | null;
    replaces: Met[];
    linked: Met[];
    proposed: boolean;
  }[];
  working: { message: number; key: string; value: string }[];
  leftOut: { message: number; text: string; reason: LeftOutReason | 'low_confidence' }[];
}

type Unsent = Parameters<typeof heardIn>[1][number] & Parameters<typeof turnOf>[0] & { index: number };

/** Thrown to roll a transaction back, with what it found. */
class Rehearsed extends Error {
  constructor(readonly kept: Preview['kept']) {
    super('A dry run stores nothing');
  }
}

/** The dry run. It reconciles for real and then rolls back, so it cannot disagree with what would be stored. */
@Injectable()
export class Previews {
  constructor(
    private readonly database: Database,
    private readonly owners: Owners,
    private readonly extractor: Extractor,
    private readonly clock: Clock,
  ) {}

  async preview(actor: UserActor, request: PreviewRequest): Promise<Preview> {
    const project = request.project ?? null;
    requireWritableProject(actor, project);
    const messages = await this.asCaptured(actor, request);
    const outcomes = await this.extractAll(actor, messages.map(turnOf), project);
    const kept = await this.owners
      .write(actor, async (held) => {
        throw new Rehearsed(await rehearse(held, actor, outcomes, messages));
      })
      .catch((error: unknown) => {
        if (error instanceof Rehearsed) return error.kept;
        throw error;
      });

    const placed = <Item extends { turnId: string }>({ turnId, ...item }: Item) => ({
      ...item,
      message: placeOf(messages, turnId),
    });
    const leftOut = outcomes.flatMap(({ leftOut: own, operations }) => [
      ...own,
      ...operations
        .filter(isStating)
        .filter((statement) => !passesGate(statement, actor.settings))
        .map(({ turnId, reading }) => ({ turnId, text: reading.content, reason: 'low_confidence' as const })),
    ]);
    return {
      extractor: outcomes[0]!.origin,
      kept,
      working: outcomes
        .flatMap(({ operations }) => operations.filter((operation) => operation.kind === 'note'))
        .map(({ turnId, key, value }) => placed({ turnId, key, value })),
      leftOut: leftOut.map(placed).sort((a, b) => a.message - b.message),
    };
  }

  private async asCaptured(actor: UserActor, request: PreviewRequest): Promise<Unsent[]> {
    const now = this.clock.now();
    const turns = turnsOf(request.messages);
    for (const { at, index } of turns) requireNotFarAhead(`messages.${index}.at`, at, now);
    const owner = await this.database.transaction(actor, (tx) =>
      tx.owner.findUnique({ where: { pk: ownerKey(actor) } }),
    );
    const shared = {
      sessionId: newId(),
      project: request.project ?? null,
      assistant: actor.assistant,
      team: actor.team,
      rolePlay: false,
      receivedAt: now,
    };
    return madeSafe(turns, redactionRules(actor.settings), []).map((turn) => {
      const id = newId();
      const timezone = zoneFor(actor, request.timezone ?? owner?.timezone, turn.at);
      return { ...turn, ...shared, id, externalId: id, saidAt: turn.at ?? now, timezone };
    });
  }

  private async extractAll(actor: UserActor, all: Turn[], project: string | null): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (let from = 0; from < all.length;) {
      const turns = all.slice(from, from + this.extractor.capacity(all.slice(from, from + MOST_TURNS)));
      const earlier = all.slice(0, from);
      const outcome = await this.extractor.extract(actor, { turns, earlier, project }).catch((error: unknown) => {
        const isOutage = error instanceof ModelFailure || error instanceof ReaderUnavailable;
        throw isOutage ? new KinmemError('unavailable', `${error.message}.`) : error;
      });
      for (const each of outcomes) Object.assign(each, withoutTurns(each, retractedTurns(outcome)));
      for (const turn of turns) turn.rolePlay = outcome.inRole.includes(turn.id);
      outcomes.push(outcome);
      for (const each of outcomes) Object.assign(each, withoutForgotten(each, forgetsIn(outcome)));
      from += turns.length;
    }
    return outcomes;
  }
}

const placeOf = (messages: Unsent[], id: unknown) => messages.find((message) => message.id === id)!.index;

async function rehearse(
  held: Held,
  { settings }: UserActor,
  outcomes: Outcome[],
  messages: Unsent[],
): Promise<Preview['kept']> {
  const reconciled: Reconciled[] = [];
  for (const outcome of outcomes)
    reconciled.push(
      ...(await reconcileHeard(held, heardIn(outcome, messages), { settings, embedded: outcome.embedded })),
    );

  const ids = reconciled.flatMap(({ memoryId, rivals }) => [memoryId, ...rivals.map(({ id }) => id)]);
  const rows = await held.tx.memory.findMany({ where: { ...held.key, id: { in: ids } } });
  const settled = new Map(rows.map((memory) => [memory.id, memory]));
  const made = new Set(reconciled.filter(({ same }) => !same).map(({ memoryId }) => memoryId));
  const met = ({ id, content }: Memory): Met => ({ id: made.has(id) ? null : id, content });
  return reconciled.map(({ heard: { source }, memoryId, same, rivals, linked, proposed }) => ({
    message: placeOf(messages, source.messageId),
    quote: source.quote!,
    memory: settled.get(memoryId)!,
    repeats: same ? met(same) : null,
    replaces: rivals
      .filter(({ id, status }) => status !== 'superseded' && settled.get(id)!.status === 'superseded')
      .map(met),
    linked: linked.map(met),
    proposed,
  }));
}
