import type { Reading } from '#libs/understanding/index.js';
import { type Memory, type OwnerKey, Prisma, type Transaction } from '#libs/platform/database/index.js';
import { readingOf } from './reading.js';
import { DOUBTED, type Standing, type Told } from './standing.js';

// A merged memory, the whole, is a view of its parts. They keep their statements and rivals, so whatever is said later
// is matched against them, and the whole lasts only while it is true of them all. Once its user has rewritten it, it
// is a memory like any other, which still stands in for the parts that it names.

/** The parts `p` of a merged memory `m`. What was said of them was said of it. */
export const PARTS = Prisma.sql`FROM memories p WHERE p.tenant_id = m.tenant_id AND p.owner_id = m.owner_id AND p.merged_into = m.id`;

export function partsOf(tx: Transaction, { tenantId, ownerId }: OwnerKey, wholeIds: string[]): Promise<Memory[]> {
  return tx.memory.findMany({ where: { tenantId, ownerId, mergedInto: { in: wholeIds } }, orderBy: { id: 'asc' } });
}

/** Whether a memory that has parts is in maintenance's words, and not its user's. */
export function isUnsaid(whole: Memory): boolean {
  return whole.lastAssertionId === null;
}

export function mergedReading(content: string, parts: Memory[]): Reading {
  return {
    ...readingOf(parts[0]!),
    content,
    personal: parts.some((part) => part.personal),
    profile: parts.some((part) => part.profile),
  };
}

/** It has no assertions, so `as_of` answers with the parts, as they were said. */
export function mergedStanding(reading: Reading, parts: Memory[], own: Told[]): Standing {
  const { tier, verdict, timezone } = parts[0]!;
  const said = own.filter(({ kind }) => kind === 'said');
  const seen = [...parts.flatMap((part) => [part.firstSeenAt, part.lastSeenAt]), ...said.map((each) => each.saidAt)];
  seen.sort((a, b) => a.getTime() - b.getTime());
  return {
    reading,
    tier,
    verdict,
    timezone,
    confidence: Math.min(...parts.map((part) => part.confidence)),
    weight: Math.max(...parts.map((part) => part.weight)),
    seenCount: parts.reduce((sum, part) => sum + part.seenCount, said.length),
    unconfirmed: false,
    assertedAt: [],
    lastAssertionId: null,
    firstSeenAt: seen[0]!,
    lastSeenAt: seen.at(-1)!,
  };
}

const isDoubted = ({ confidence }: Memory) => confidence <= DOUBTED;

/** The parts that `whole` can no longer stand in for. Maintenance's sentence needs them all, so it loses all or none. */
export function partsLeaving(whole: Memory, parts: Memory[]): Memory[] {
  const hasOwnFate = (part: Memory) =>
    part.supersededBy !== whole.id ||
    part.pinned ||
    part.expiresAt !== null ||
    (whole.expiresAt !== null && part.lastSeenAt >= whole.expiresAt);
  if (isUnsaid(whole)) {
    const standings = new Set(parts.map((part) => `${part.verdict} ${part.tier} ${isDoubted(part)}`));
    return parts.length < 2 || standings.size > 1 || parts.some(hasOwnFate) ? parts : [];
  }
  if (whole.verdict || whole.supersededBy) return parts;
  return parts.filter((part) => hasOwnFate(part) || part.verdict || isDoubted(part) !== isDoubted(whole));
}

/** The parts that a rival of the whole contradicts: those whose own words it has, or else all. */
export function partsAtIssue(rival: Memory, parts: Memory[]): Memory[] {
  const shared = (key: string) => parts.every((part) => part.keys.includes(key));
  const named = parts.filter((part) => part.keys.some((key) => rival.keys.includes(key) && !shared(key)));
  return named.length ? named : parts;
}
