import { createHash } from 'node:crypto';
import { ownedBy, run } from '#libs/memory/index.js';
import { type Database, type OwnerKey, Prisma, type Query } from '#libs/platform/database/index.js';
import type { Item } from './render.js';

const REMEMBERED = 2000;

/** Covers the text, so that a changed note or summary counts as new. */
export function fingerprint({ source, id, text, labels }: Item): string {
  // Each time of a recurring event is news, and so is an alarm that comes due, though the words stay the same.
  const time = labels.repeats ? `\n${labels.date}` : '';
  const due = labels.status === 'due' ? '\ndue' : '';
  return createHash('sha256').update(`${source}\n${id}\n${text}${time}${due}`).digest('base64url').slice(0, 8);
}

export async function loadGiven(query: Query, owner: OwnerKey, sessionId?: string): Promise<Set<string>> {
  if (!sessionId) return new Set();
  const [row] = await run<{ ids: string[] }>(
    query,
    Prisma.sql`SELECT item_ids AS ids FROM given_items g WHERE ${ownedBy('g', { ...owner, team: false })} AND session_id = ${sessionId}`,
  );
  return new Set(row?.ids);
}

/** Losing this in a crash only repeats an item, so it does not wait for the disk. */
export async function saveGiven(
  database: Database,
  { tenantId, ownerId }: OwnerKey,
  sessionId: string,
  given: Set<string>,
  now: Date,
): Promise<void> {
  // The owner is looked for first: an insert would wait for any writer that holds its row, even to do nothing.
  const save = Prisma.sql`
    WITH new_owner AS (
      INSERT INTO owners (tenant_id, owner_id) SELECT ${tenantId}::uuid, ${ownerId}::text
      WHERE NOT EXISTS (SELECT FROM owners o WHERE ${ownedBy('o', { tenantId, ownerId, team: false })}) ON CONFLICT DO NOTHING
    )
    INSERT INTO given_items (tenant_id, owner_id, session_id, item_ids, updated_at)
    VALUES (${tenantId}::uuid, ${ownerId}, ${sessionId}, ${[...given].slice(-REMEMBERED)}::text[], ${now})
    ON CONFLICT (tenant_id, owner_id, session_id) DO UPDATE SET item_ids = excluded.item_ids, updated_at = excluded.updated_at`;
  await database.transaction({ tenantId, ownerId }, (tx) => tx.$executeRaw(save), { durable: false });
}
