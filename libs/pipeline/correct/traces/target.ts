import { sentences } from '#libs/language/text/index.js';
import { keysOf } from '#libs/memory/index.js';
import { type OwnerKey, Prisma, type Transaction } from '#libs/platform/database/index.js';
import { factOf, keysIn, type Wording } from './fact.js';
import { needlesFor, TraceFinder } from './finder.js';

/** A word in more of an owner's messages than this is part of their everyday talk. */
const COMMON_FROM = 12;
/** A text of this length does not turn up by chance. */
export const LONG_PASSAGE = 200;
const MOST_FACTS = 60;

/** A message, as a statement names it. */
export interface Turn {
  sessionId: string;
  externalId: string;
}

export const isSameTurn = (a: Turn, b: Turn) => a.sessionId === b.sessionId && a.externalId === b.externalId;

/** When a turn was said and received, in RFC 3339, and its place in its session. */
export interface Moment {
  sessionId: string;
  position: number;
  saidAt: string;
  receivedAt: string;
}

/** What a removal is after. It is stored as JSON. */
export interface Target {
  wordings: Wording[];
  /** Long texts, which go wherever they are repeated word for word. */
  passages: string[];
  /** The turns that said it. */
  sources: Turn[];
  /** When it was deleted or forgotten, in RFC 3339. */
  at: string;
  /** A key that is limited to some projects changes no other's texts. */
  projects?: string[] | null;
  /** The turn that asked to forget. `alone` says that it held nothing else. */
  request?: Turn & Moment & { alone: boolean };
}

/** Whether something was said after the request. */
export function isAfter(
  said: { sessionId: string | null; position?: number; saidAt: Date; receivedAt: Date },
  request: Moment,
): boolean {
  if (said.sessionId === request.sessionId && said.position !== undefined) return said.position > request.position;
  const since = said.saidAt.getTime() - Date.parse(request.saidAt);
  return since > 0 || (since === 0 && said.receivedAt.getTime() > Date.parse(request.receivedAt));
}

/** Each sentence of a long memory is a fact of its own. */
export function bySentence(wordings: Wording[]): Wording[] {
  const all = wordings.flatMap((wording) =>
    sentences(wording.content).map((content) => ({ ...wording, content: content.trim() })),
  );
  const distinct = new Map(all.filter(({ content }) => content).map((each) => [each.content, each]));
  return [...distinct.values()].slice(0, MOST_FACTS);
}

export function holdsAny(text: string, needles: string[]): Prisma.Sql {
  return Prisma.sql`EXISTS (
    SELECT FROM lower(${Prisma.raw(text)}) lowered, unnest(${needles}::text[]) needle WHERE strpos(lowered, needle) > 0)`;
}

export interface KeptMemory {
  id: string;
  content: string;
  lastSeenAt: Date;
}

/** A finder that knows what else the owner has, and the memories that share a value. `leaving` count as gone. */
export async function loadFinder(
  tx: Transaction,
  { tenantId, ownerId }: OwnerKey,
  { wordings, passages }: Pick<Target, 'wordings' | 'passages'>,
  leaving: string[] = [],
): Promise<{ finder: TraceFinder; kept: KeptMemory[] }> {
  const facts = wordings.map(factOf).filter(({ words }) => words.some(({ part }) => part === 'value'));
  const kept = await tx.$queryRaw<KeptMemory[]>`
    SELECT id, content, last_seen_at "lastSeenAt" FROM memories
    WHERE tenant_id = ${tenantId}::uuid AND owner_id = ${ownerId} AND id <> ALL (${leaving}::uuid[])
      AND ${holdsAny('content', needlesFor(facts, passages))} ORDER BY id`;
  const term = { in: facts.flatMap(({ text }) => keysOf(text)) };
  const common = await tx.termCount.findMany({
    where: { tenantId, ownerId, term, source: 'message', holders: { gt: COMMON_FROM } },
    select: { term: true },
  });
  const background = {
    common: new Set(common.map((row) => row.term)),
    kept: kept.map(({ content }) => keysIn(content)),
  };
  return { finder: new TraceFinder(facts, passages, background), kept };
}
