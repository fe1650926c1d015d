import { type MemoryRecord, occurrenceAt } from '#libs/memory/index.js';
import type { Agenda } from './agenda.js';
import type { Period } from './question.js';
import type { Ranked } from './rank.js';

/** When the event falls in one of the periods: its first time there that is still to come, or else its first. */
function timeWithin(event: MemoryRecord, periods: Period[], now: Date): Date | undefined {
  for (const { start, end } of periods) {
    for (const from of now > start ? [now, start] : [start]) {
      const time = occurrenceAt(event, from);
      if (time && time.start < end && (time.end > from || time.start >= from)) return time.start;
    }
  }
  return undefined;
}

/** Puts the events of the time asked for ahead of all else, in the order in which they fall. */
export function withAgendaFirst(ranked: Ranked[], agenda: Agenda | null, now: Date): Ranked[] {
  if (!agenda) return ranked;
  const listed: (Ranked & { source: 'memory' })[] = [];
  const others: Ranked[] = [];
  for (const each of ranked) {
    const isEvent = each.source === 'memory' && each.record.eventAt !== null;
    const askedTime = isEvent && timeWithin(each.record, agenda.periods, now);
    if (askedTime) listed.push({ ...each, record: { ...each.record, askedTime } });
    else if (!isEvent || !agenda.isAll) others.push(each);
  }
  const best = others[0]?.score ?? 0;
  const inOrder = listed.sort((a, b) => +a.record.askedTime! - +b.record.askedTime!);
  const scored = inOrder.map((each, place) => {
    const score = best + 1 + 1 / (place + 1);
    return { ...each, relevance: 1, coverage: 1, score, factors: { match: score } };
  });
  return [...scored, ...others];
}
