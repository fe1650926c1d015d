import { DateTime } from 'luxon';
import type { SourcedMemory } from '#libs/memory/index.js';
import type { Searched } from '#libs/pipeline/recall/index.js';
import { showMemory } from '../memories/memories.wire.js';
import { showResult } from '../recall/recall.wire.js';

/** Only what a model can use, since every field costs it tokens. */
const BRIEF = [
  'source',
  'id',
  'content',
  'type',
  'status',
  'visibility',
  'project',
  'confidence',
  'event_at',
  'task_status',
];
const REMINDERS_SHOWN = 200;

type Dated = Pick<SourcedMemory, 'eventAt' | 'allDay' | 'timezone'>;

const brief = (shown: object) =>
  Object.fromEntries(Object.entries(shown).filter(([name, value]) => BRIEF.includes(name) && value !== null));

export const briefMemory = (memory: SourcedMemory) => brief({ ...showMemory(memory), event_at: localTime(memory) });

export function briefSearch({ results, degraded }: Searched) {
  return {
    results: results.map((result) =>
      result.source === 'memory'
        ? { source: result.source, ...briefMemory(result.memory) }
        : brief(showResult(result, false)),
    ),
    ...(degraded && { degraded }),
  };
}

export function briefReminders(reminders: (Dated & { memoryId: string; eventAt: Date })[]) {
  const soonest = reminders.toSorted((a, b) => a.eventAt.getTime() - b.eventAt.getTime()).slice(0, REMINDERS_SHOWN);
  const leftOut = reminders.length - soonest.length;
  return {
    reminders: soonest.map((each) => brief({ ...each, id: each.memoryId, event_at: localTime(each) })),
    ...(leftOut > 0 && { left_out: leftOut }),
  };
}

/** In UTC, an all-day event east of Greenwich would seem to be on the day before. */
function localTime({ eventAt, allDay, timezone }: Dated): string | null {
  const local = eventAt && DateTime.fromJSDate(eventAt, { zone: timezone });
  return local && (allDay ? local.toISODate() : local.toISO({ suppressMilliseconds: true }));
}
