import type { ErasureEntry } from '#libs/platform/erasures/index.js';

/**
 * The ids of the entries that belong to a forgetting which was undone. One that a deletion had reached into is not among
 * them: its undo brought back less than it took, and the record does not say what.
 */
export function undoneEntries(entries: ErasureEntry[]): Set<string> {
  const undone = new Set(entries.flatMap((entry) => (entry.kind === 'undo' ? entry.details.forgetting : [])));
  const records = entries.filter((entry) => entry.kind === 'records');
  for (const id of records.flatMap(({ details }) => details.forgettings ?? [])) undone.delete(id);
  return new Set(records.filter(({ details }) => undone.has(details.heldBy ?? '')).map(({ id }) => id));
}
