import { DateTime } from 'luxon';
import { movedRule } from '#libs/language/dates/recurrence/index.js';
import { readingOf, type Source } from '#libs/memory/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import { eventTimeIn, type MemoryType, type Reading } from '#libs/understanding/index.js';
import { type Entry, type Written, writtenEntry } from '../reconcile/index.js';

export interface Edit extends Partial<Written> {
  project?: string | null;
  pinned?: boolean;
  expiresAt?: Date | null;
}

export function differs(memory: Memory, edit: Edit): boolean {
  return Object.entries(edit).some(
    ([field, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(memory[field as keyof Memory]),
  );
}

/** The memory with the edit applied. An event keeps its time, unless the edit or the new wording gives another. `read` is of that wording. */
export function versionEntry(old: Memory, edit: Edit, source: Source, read: Reading = readingOf(old)): Entry {
  const type = edit.type ?? (edit.eventAt || edit.recurrence || edit.alarm ? 'event' : (old.type as MemoryType));
  const written = { ...edit, content: edit.content ?? old.content, type };
  const project = edit.project === undefined ? old.project : edit.project;
  const timedAnew = () =>
    written.content !== old.content && eventTimeIn(written.content, { at: source.saidAt, timezone: source.timezone });
  const keepsTime = old.eventAt && edit.eventAt === undefined && type === old.type && !timedAnew();
  const oldTime = {
    eventAt: old.eventAt,
    eventEnd: edit.eventEnd === undefined ? old.eventEnd : edit.eventEnd,
    allDay: edit.allDay ?? old.allDay,
  };
  const staysDated = old.eventAt && edit.eventAt !== null && type === old.type;
  const keepsRule = staysDated && (keepsTime || edit.eventAt) && edit.recurrence === undefined && old.recurrence;
  const kept = {
    ...(keepsTime && oldTime),
    ...(keepsRule && { recurrence: ruleFrom(old, keepsRule, edit.eventAt) }),
    ...(staysDated && { alarm: edit.alarm ?? old.alarm }),
  };
  // A rule is read in its own zone, also after its user has travelled.
  const zoned = old.recurrence && (keepsTime || edit.eventAt) ? { ...source, timezone: old.timezone } : source;
  return writtenEntry({ ...written, ...kept }, read, project, zoned);
}

/** A series that is given a new start follows it: a class on Tuesdays that now starts on a Thursday is on Thursdays. */
function ruleFrom({ eventAt, timezone }: Memory, rule: string, start: Date | null | undefined): string {
  if (!start || +start === +eventAt!) return rule;
  const day = DateTime.fromJSDate(start, { zone: timezone });
  return movedRule({ rule, start: eventAt!, timezone }, { day, time: { hour: day.hour, minute: day.minute } });
}

/** A pin ends dormancy, and a later end takes back an expiry that the earlier one brought. */
export function wakes(memory: Memory, { pinned, expiresAt }: Edit, now: Date): boolean {
  if (memory.resting === 'dormant') return pinned === true;
  const lapsed = memory.resting === 'expired' && memory.expiresAt !== null && memory.expiresAt <= now;
  return lapsed && expiresAt !== undefined && (expiresAt === null || expiresAt > now);
}
