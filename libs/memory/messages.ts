import { byId, type Message, type OwnerKey, Prisma, type Transaction } from '#libs/platform/database/index.js';

export interface MessageRange {
  which: Prisma.Sql;
  /** By session and position. */
  direction: 'asc' | 'desc';
  mostRows: number;
  /** The message that reaches this is the last. */
  mostBytes: number;
}

/** A message may have megabytes, so whatever reads many is bounded by their size as well as their number. */
export async function readMessages(
  tx: Transaction,
  key: OwnerKey,
  range: MessageRange,
): Promise<{ messages: Message[]; more: boolean }> {
  const { which, direction, mostRows, mostBytes } = range;
  const order = Prisma.raw(`session_id ${direction}, position ${direction}`);
  const found = await tx.$queryRaw<{ id: string; fits: boolean }[]>`
    SELECT id, sum(bytes) OVER (ORDER BY ${order}) - bytes < ${mostBytes} AS fits FROM (
      SELECT id, session_id, position, octet_length(content) AS bytes FROM messages
      WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId} AND ${which}
      ORDER BY ${order} LIMIT ${mostRows + 1}
    ) following ORDER BY ${order}`;
  const taken = found.slice(0, mostRows).filter((each) => each.fits);
  if (!taken.length) return { messages: [], more: false };
  const messages = await tx.message.findMany({
    where: { ...key, id: { in: taken.map(byId) } },
    orderBy: [{ sessionId: direction }, { position: direction }],
  });
  // An empty page would end a list, although these were only deleted between the two queries.
  return messages.length ? { messages, more: found.length > taken.length } : readMessages(tx, key, range);
}
