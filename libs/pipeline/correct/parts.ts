import { stillSays } from '#libs/language/merge/index.js';
import { addRivals, addRuling, type Held, partsOf, type Source } from '#libs/memory/index.js';
import { byId, type Memory } from '#libs/platform/database/index.js';
import type { Entry } from '../reconcile/index.js';

// What a correction of a merged memory means for its parts. Both return the further memories to settle.

/** A verdict on the whole is one on each part, and a wrong part makes the whole wrong. */
export async function passOnRuling(
  held: Held,
  memory: Memory,
  verdict: 'confirm' | 'doubt' | 'wrong',
  source: Source,
): Promise<string[]> {
  const parts = (await partsOf(held.tx, held.key, [memory.id])).map(byId);
  const whole = verdict === 'wrong' && memory.mergedInto ? [memory.mergedInto] : [];
  for (const id of [...parts, ...whole]) await addRuling(held, id, verdict, source);
  return parts;
}

/**
 * The new version stands in for the parts that it still says. The others are marked wrong, and not made its rivals,
 * so that one said again later comes back beside it.
 */
export async function passOnEdit(held: Held, old: Memory, versionId: string, entry: Entry): Promise<string[]> {
  const { tx, key } = held;
  const parts = await partsOf(tx, key, [old.id]);
  if (!parts.length) return [];
  const moved = entry.project !== old.project;
  if (moved) await addRivals(held, versionId, parts.map(byId));
  for (const part of parts) {
    const other = !moved && part.id !== versionId;
    const kept = other && stillSays(entry.reading.content, part.content);
    if (other && !kept) await addRuling(held, part.id, 'wrong', entry.source);
    await tx.memory.updateMany({ where: { ...key, id: part.id }, data: { mergedInto: kept ? versionId : null } });
  }
  return [old.id, ...parts.map(byId)];
}
