import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import { RRuleTemporal } from 'rrule-temporal';
import { faultInRule, isWithinDay, partsOf, ruleOf } from './rule.js';

/** A rule, with the time from which it runs and the zone in which it is read. */
export interface Series {
  rule: string;
  start: Date;
  timezone: string;
}

/** Enough for a daily rule to skip most of a year. A search that reaches them takes about 0.1 s. */
const LIMITS = { maxIterations: 1200, maxCandidateEvaluations: 20_000 };
const LAST_YEAR = 9999;

/**
 * The library is given wall-clock times as if they were UTC. In a real zone it would leave out a time that the clocks
 * skip, and a dose at 02:30 must still be taken that night. A rule in hours or minutes counts real time.
 */
class Expansion {
  /** The last instant at which it may fall. */
  readonly until: number;
  private readonly zone: string;
  private readonly endless: RRuleTemporal;

  constructor({ rule, start, timezone }: Series) {
    const { COUNT, UNTIL, ...parts } = partsOf(rule);
    this.zone = isWithinDay(parts) ? 'utc' : timezone;
    const first = DateTime.fromJSDate(start, { zone: this.zone }).toFormat("yyyyMMdd'T'HHmmss'Z'");
    const expanded = (count?: string) =>
      new RRuleTemporal({ rruleString: `DTSTART:${first}\nRRULE:${ruleOf({ ...parts, COUNT: count })}`, ...LIMITS });
    this.endless = expanded();
    // Worked out once here, or every search would run to its limit, or count from the start.
    if (this.search(+start - 1000, 'next') === undefined) this.until = -Infinity;
    else if (COUNT) this.until = this.instant(withinLimits(() => expanded(COUNT).all().at(-1))) ?? -Infinity;
    else if (!UNTIL) this.until = Infinity;
    else this.until = +DateTime.fromISO(UNTIL, { zone: timezone }).endOf(UNTIL.includes('T') ? 'second' : 'day');
  }

  after(time: number): number | undefined {
    if (time >= this.until) return undefined;
    const found = this.search(time, 'next');
    return found !== undefined && found <= this.until ? found : undefined;
  }

  upTo(time: number): number | undefined {
    return this.until === -Infinity ? undefined : this.search(Math.min(time, this.until) + 1, 'previous');
  }

  private search(time: number, direction: 'next' | 'previous'): number | undefined {
    const sign = direction === 'next' ? 1 : -1;
    // Around a change of the clocks, the offset of a few hours before may be the one that applies.
    const offsets = [time, time - 3 * 3_600_000].map((each) => DateTime.fromMillis(each, { zone: this.zone }).offset);
    let wall = time + (sign > 0 ? Math.min(...offsets) : Math.max(...offsets)) * 60_000;
    for (;;) {
      const from = new Date(wall);
      const found = withinLimits(() => this.endless[direction](from));
      const instant = this.instant(found);
      if (instant === undefined || sign * (instant - time) > 0) return instant;
      wall = found!.epochMilliseconds;
    }
  }

  private instant(wall: { epochMilliseconds: number } | null | undefined): number | undefined {
    const time = wall && DateTime.fromMillis(wall.epochMilliseconds, { zone: 'utc' });
    if (!time || !(time.year <= LAST_YEAR)) return undefined;
    const instants = time.setZone(this.zone, { keepLocalTime: true }).getPossibleOffsets();
    return Math.min(...instants.map(Number));
  }
}

/** A rule with no time in reach, such as one for 30 February, has ended. */
function withinLimits<T>(search: () => T): T | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof RangeError || (error instanceof Error && error.message.startsWith('Maximum')))
      return undefined;
    throw error;
  }
}

const expansions = new LRUCache<string, Expansion, Series>({
  max: 2000,
  memoMethod: (_key, _stale, { context }) => new Expansion(context),
});
const expansionOf = (series: Series) =>
  expansions.memo(`${series.rule} ${+series.start} ${series.timezone}`, { context: series });

const asDate = (time: number | undefined) => (time === undefined ? undefined : new Date(time));

export const occurrenceAfter = (series: Series, time: Date) => asDate(expansionOf(series).after(+time));

/** The latest that is not after `time`. */
export const occurrenceUpTo = (series: Series, time: Date) => asDate(expansionOf(series).upTo(+time));

/** The earliest that is not before `time`. A rule counts in whole seconds. */
export const occurrenceFrom = (series: Series, time: Date) =>
  occurrenceAfter(series, new Date(Math.floor(+time / 1000) * 1000 - 1));

export const isOccurrence = (series: Series, time: Date) => Number(occurrenceFrom(series, time)) === +time;

/** Null for a series with no end. */
export function lastOccurrence(series: Series): Date | null {
  const expansion = expansionOf(series);
  return expansion.until === Infinity ? null : (asDate(expansion.upTo(expansion.until)) ?? series.start);
}

/** Why the series is refused, if it is. */
export function faultInSeries(series: Series): string | undefined {
  return (
    faultInRule(series.rule) ??
    (occurrenceFrom(series, series.start) ? undefined : 'gives no time from its start, or too few for its COUNT')
  );
}
