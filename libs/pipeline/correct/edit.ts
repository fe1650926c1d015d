import { readingOf, type Source } from '#libs/memory/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import type { MemoryType, Reading } from '#libs/understanding/index.js';
import { type Entry, type Written, writtenEntry } from '../reconcile/index.js';

export interface Edit extends Partial<Written> {
  project?: string | null;
  timezone?: string;
  pinned?: boolean;
  expiresAt?: Date | null;
}

export function differs(memory: Memory, edit: Edit): boolean {
  return Object.entries(edit).some(
    ([field, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(memory[field as keyof Memory]),
  );
}

export const typeAfter = (old: Memory, edit: Edit) =>
  edit.type ?? (edit.eventAt || edit.recurrence || edit.alarm ? 'event' : (old.type as MemoryType));

/** The memory with the edit applied, which `retimed` has completed. `read` is of its wording. */
export function versionEntry(old: Memory, edit: Edit, source: Source, read: Reading = readingOf(old)): Entry {
  const written = { ...edit, content: edit.content ?? old.content, type: typeAfter(old, edit) };
  const project = edit.project === undefined ? old.project : edit.project;
  return writtenEntry(written, read, project, { ...source, timezone: edit.timezone ?? source.timezone });
}

/** A pin ends dormancy, and a later end takes back an expiry that the earlier one brought. */
export function wakes(memory: Memory, { pinned, expiresAt }: Edit, now: Date): boolean {
  if (memory.resting === 'dormant') return pinned === true;
  const lapsed = memory.resting === 'expired' && memory.expiresAt !== null && memory.expiresAt <= now;
  return lapsed && expiresAt !== undefined && (expiresAt === null || expiresAt > now);
}
