import { DOUBTED, type Held, unmerge } from '#libs/memory/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import { byId, type Memory } from '#libs/platform/database/index.js';
import { openReview } from '../reconcile/index.js';

const FLIPS_COUNT_FOR = 30 * DAY;
/** One return to an old value is somebody moving back. */
const RETURNS_THAT_FLAG = 2;
const CORRECTIONS_THAT_FLAG = 3;

type Value = Pick<Memory, 'id' | 'assertedAt' | 'reviewedAt'>;

/** Whether rival values keep coming back. What an admin has already ruled on does not count again. */
export function keepsFlipping(values: Value[], now: Date): boolean {
  const since = Math.max(...[later(now, -FLIPS_COUNT_FOR), ...values.map((each) => each.reviewedAt)].map(Number));
  const held = values
    .flatMap(({ id, assertedAt }) => assertedAt.map((at) => ({ id, at: at.getTime() })))
    .filter(({ at }) => at >= since)
    .sort((a, b) => a.at - b.at)
    .map(byId)
    .filter((id, index, all) => id !== all[index - 1]);
  return held.length - new Set(held).size >= RETURNS_THAT_FLAG;
}

function keepsBeingCorrected(corrected: number, all: number): boolean {
  return corrected >= CORRECTIONS_THAT_FLAG && 2 * corrected >= all;
}

/** Opens reviews for what these changes of a user's memories cast suspicion on, and returns how many. */
export async function flagPollution(held: Held, changed: Memory[]): Promise<number> {
  const { tx, key } = held;
  const suspects = new Map(
    [...(await flipping(held, changed)), ...(await inBadSessions(held, changed))].map((each) => [each.id, each]),
  );
  const open = await tx.review.findMany({ where: { ...key, memoryId: { in: [...suspects.keys()] } } });
  for (const { memoryId } of open) suspects.delete(memoryId);
  for (const { id, mergedInto } of suspects.values()) {
    if (mergedInto) await unmerge(held, mergedInto);
    await openReview(held, id, 'pollution');
  }
  return suspects.size;
}

const isInForce = ({ status, verdict, mergedInto }: Memory) => status === 'active' || (mergedInto !== null && !verdict);

async function flipping({ tx, key, now }: Held, changed: Memory[]): Promise<Memory[]> {
  const current = changed.filter(isInForce).filter(({ type }) => type !== 'task');
  const rivalries = await tx.rivalry.findMany({ where: { ...key, memoryId: { in: current.map(byId) } } });
  const rivals = await tx.memory.findMany({
    // A chore that is done and then due again, week after week, is no sign of pollution.
    where: { ...key, id: { in: [...new Set(rivalries.map((each) => each.rivalId))] }, type: { not: 'task' } },
    select: { id: true, assertedAt: true, reviewedAt: true },
  });
  return current.filter((memory) => {
    const own = new Set(rivalries.filter((each) => each.memoryId === memory.id).map((each) => each.rivalId));
    return keepsFlipping([memory, ...rivals.filter(({ id }) => own.has(id))], now);
  });
}

/** The memories that rest on nothing but a session whose other memories were doubted, rejected or rewritten by hand. */
async function inBadSessions({ tx, key }: Held, changed: Memory[]): Promise<Memory[]> {
  const faulted = changed.filter((memory) => !isInForce(memory) || memory.confidence <= DOUBTED);
  if (!faulted.length) return [];
  const sessions = await tx.$queryRaw<{ corrected: number; total: number; unvouched: string[] | null }[]>`
    WITH own AS NOT MATERIALIZED (SELECT * FROM statements WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId})
    SELECT count(*) FILTER (WHERE corrected)::int AS corrected, count(*)::int AS total,
      array_agg(id::text) FILTER (WHERE NOT corrected AND NOT vouched) AS unvouched
    FROM (
      SELECT said.session_id, m.id,
        m.verdict IS NOT NULL OR m.confidence <= ${DOUBTED} OR m.merged_into IS NULL AND EXISTS (
          SELECT FROM own s WHERE s.memory_id = m.superseded_by AND s.kind = 'said' AND s.origin = 'direct') AS corrected,
        m.reviewed_at IS NOT NULL OR EXISTS (
          SELECT FROM own s WHERE s.memory_id = m.id AND s.session_id IS DISTINCT FROM said.session_id) AS vouched
      FROM (
        SELECT DISTINCT session_id, memory_id FROM own
        WHERE session_id IN (SELECT session_id FROM own WHERE memory_id = ANY (${faulted.map(byId)}::uuid[]))
      ) said
      JOIN memories m ON m.tenant_id = ${key.tenantId}::uuid AND m.owner_id = ${key.ownerId} AND m.id = said.memory_id
    ) judged GROUP BY session_id`;
  const ids = sessions
    .filter(({ corrected, total }) => keepsBeingCorrected(corrected, total))
    .flatMap((each) => each.unvouched ?? []);
  return (await tx.memory.findMany({ where: { ...key, id: { in: ids } } })).filter(isInForce);
}
