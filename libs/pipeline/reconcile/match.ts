import type { Reading, Relation } from '#libs/language/claims/claim.js';
import { announcesChange, findPredecessor, relate } from '#libs/language/claims/index.js';
import { readingOf, type Related } from '#libs/memory/index.js';
import type { Memory } from '#libs/platform/database/index.js';

export interface Match {
  /** The memory that the sentence repeats. */
  same: Memory | undefined;
  rivals: Memory[];
}

export function isVerbatim(reading: Reading, memory: Memory): boolean {
  const start = reading.event ? Date.parse(reading.event.start) : undefined;
  return reading.content === memory.content && start === memory.eventAt?.getTime();
}

export interface Matching {
  duplicateAbove: number;
  saidAt: Date;
  /** The tagger's log odds for the memories that it weighed against this sentence, if there is a tagger. One stored since goes by its words. */
  weighed?: Map<string, number>;
}

export function matchReading(
  reading: Reading,
  related: Related[],
  { duplicateAbove, saidAt, weighed }: Matching,
): Match {
  const judged = related.map(({ memory, similarity }) => ({
    memory,
    relation: isVerbatim(reading, memory) ? 'same' : relate(reading, readingOf(memory), { similarity, duplicateAbove }),
  }));
  const having = (relation: Relation) => judged.filter((each) => each.relation === relation).map((each) => each.memory);
  const repeats = having('same');
  // An edit leaves two wordings of one claim. A repeat belongs to the one in force, or it would undo the edit.
  const same =
    repeats.find((each) => !each.supersededBy || each.mergedInto) ??
    repeats.find((each) => isVerbatim(reading, each)) ??
    repeats[0];
  const rivals = having('conflict');
  const others = related.filter(({ memory }) => memory !== same);
  const successors = !same || saidAt < same.firstSeenAt ? inferSuccessors(reading, others, rivals, saidAt) : [];
  // A sentence with a plain rival has told what it replaces, and one said again has had its effect on what preceded it.
  const explained = rivals.some((each) => !each.supersededBy || each.mergedInto);
  const inferred = explained ? [] : inferReplaced(reading, others, { saidAt, weighed });
  const replaced = inferred.filter(({ firstSeenAt }) => !same || firstSeenAt > same.lastSeenAt);
  return { same, rivals: [...new Set([...rivals, ...successors, ...replaced])] };
}

export const isReplaceable = ({ memory }: Related) => memory.status !== 'superseded' && memory.status !== 'rejected';

/** One that was said again afterwards counts, and then outlasts the announcement. One said in the same breath does not. */
const precedes = ({ firstSeenAt, lastSeenAt }: Memory, time: Date) => firstSeenAt < time && +lastSeenAt !== +time;

/** The one memory from before an announcement that it most likely replaces, with that memory's earlier versions. */
function inferReplaced(
  reading: Reading,
  related: Related[],
  { saidAt, weighed }: Pick<Matching, 'saidAt' | 'weighed'>,
): Memory[] {
  if (!announcesChange(reading)) return [];
  const known = related
    .filter(isReplaceable)
    .filter(({ memory }) => precedes(memory, saidAt))
    .map(({ memory }) => ({ memory, reading: readingOf(memory), tagged: weighed?.get(memory.content) }));
  const predecessor = findPredecessor(reading, known);
  const versions = new Set(predecessor ? [predecessor.memory] : []);
  for (const { id } of versions) {
    for (const { memory } of related) if (memory.supersededBy === id) versions.add(memory);
  }
  return [...versions];
}

/**
 * For a sentence that arrives late: the announcements said after it that replace it. One that has replaced something
 * else is spent, unless that was an earlier value, which this sentence would have replaced first.
 */
function inferSuccessors(reading: Reading, related: Related[], rivals: Memory[], saidAt: Date): Memory[] {
  const outdated = new Set(rivals.filter(({ lastSeenAt }) => lastSeenAt <= saidAt));
  const others = related.filter(({ memory }) => !outdated.has(memory));
  const spent = new Set(others.map(({ memory }) => memory.supersededBy));
  return others
    .map(({ memory }) => memory)
    .filter((later) => {
      if (later.lastSeenAt <= saidAt || spent.has(later.id) || !announcesChange(readingOf(later))) return false;
      const announcedAt = later.firstSeenAt > saidAt ? later.firstSeenAt : later.lastSeenAt;
      const before = others.filter(
        (each) => each.memory !== later && isReplaceable(each) && precedes(each.memory, announcedAt),
      );
      const known = [{ reading }, ...before.map(({ memory }) => ({ reading: readingOf(memory) }))];
      return findPredecessor(readingOf(later), known) === known[0];
    });
}

/** The ids of the memories that a language model says a sentence repeats or replaces. */
export interface Verdict {
  repeats: string | null;
  replaces: string[];
}

/** Adds a verdict on the `judged` memories to what the rules found. Conflict comes before duplication, whoever saw it. */
export function withVerdict(match: Match, reading: Reading, verdict: Verdict, judged: Memory[]): Match {
  const replaced = judged.filter((memory) => verdict.replaces.includes(memory.id) && !isVerbatim(reading, memory));
  const rivals = [...new Map([...match.rivals, ...replaced].map((memory) => [memory.id, memory])).values()];
  const repeated = judged.find((memory) => memory.id === verdict.repeats && mayRepeat(reading, readingOf(memory)));
  const same = [match.same, repeated].find((memory) => memory && !rivals.some(({ id }) => id === memory.id));
  return { same, rivals };
}

/** A wrong "repeat" would swallow a new value, so the figures, the date and the negation must agree. */
function mayRepeat(a: Reading, b: Reading): boolean {
  const figures = ({ content }: Reading) => (content.match(/\d+/g) ?? []).sort().join();
  return a.claim.negated === b.claim.negated && a.event?.start === b.event?.start && figures(a) === figures(b);
}
