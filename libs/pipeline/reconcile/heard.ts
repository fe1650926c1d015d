import { type Held, settle } from '#libs/memory/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import type { Settings } from '#libs/tenancy/index.js';
import { type Match, type Verdict, withVerdict } from './match.js';
import { append, type Entry, matchEntry, propose, type Reconciling } from './remember.js';

/** A candidate from a conversation. `project` is its session's. */
export interface Heard extends Entry {
  /** Whether the key that sent it may propose team memory. */
  team: boolean;
  verdict?: Verdict;
}

/** What became of a candidate. */
export interface Reconciled extends Match {
  heard: Heard;
  memoryId: string;
  proposed: boolean;
}

export function passesGate({ confidence }: Pick<Heard, 'confidence'>, settings: Settings): boolean {
  return confidence >= settings.min_confidence;
}

/** What is about the person follows them across projects. */
export function projectOf({ reading, project }: Pick<Heard, 'reading' | 'project'>): string | null {
  return reading.personal ? null : project;
}

export const isRule = ({ type }: Pick<Heard['reading'], 'type'>) => type === 'convention' || type === 'decision';

export function isProposed(heard: Pick<Heard, 'reading' | 'project' | 'team'>, settings: Settings): boolean {
  return isRule(heard.reading) && heard.team && projectOf(heard) !== null && settings.sharing !== 'off';
}

/** A new value is at least as confident as the one that it replaces. */
export function inheritedConfidence(
  heard: Heard,
  rivals: Pick<Memory, 'status' | 'mergedInto' | 'confidence' | 'lastSeenAt'>[],
): number {
  const replaced = rivals.filter(
    (rival) => (rival.status === 'active' || rival.mergedInto) && rival.lastSeenAt <= heard.source.saidAt,
  );
  return Math.max(heard.confidence, ...replaced.map((rival) => rival.confidence));
}

/** Reconciles one batch's candidates with the user's memories, and proposes a project's rules to the team. */
export async function reconcileHeard(held: Held, candidates: Heard[], using: Reconciling): Promise<Reconciled[]> {
  const { settings, embedded } = using;
  const counted = new Set<string>();
  const reconciled: Reconciled[] = [];
  for (const heard of candidates.filter((each) => passesGate(each, settings))) {
    const entry = { ...heard, project: projectOf(heard) };
    const match = await matchHeard(held, entry, using);
    // Saying a thing twice in one turn is one piece of evidence.
    if (counted.has(`${match.same?.id} ${heard.source.messageId}`)) continue;
    const { id } = await append(held, { ...entry, confidence: inheritedConfidence(heard, match.rivals) }, match);
    counted.add(`${id} ${heard.source.messageId}`);
    await settle(held, [id], embedded);

    const proposed = isProposed(heard, settings);
    reconciled.push({ ...match, memoryId: id, proposed, heard });
    if (!proposed) continue;
    const proposal = { ...entry, source: { ...entry.source, authorId: held.key.ownerId } };
    const rule = await held.asTeam((team) =>
      propose(team, proposal, using, settings.sharing === 'open' ? 'open' : null),
    );
    await held.tx.memory.updateMany({ where: { ...held.key, id }, data: { teamRuleId: rule.id } });
  }
  return reconciled;
}

/** A model's verdict reaches only the user's own memories in the entry's project. */
async function matchHeard(held: Held, entry: Heard, using: Reconciling): Promise<Match> {
  const match = await matchEntry(held, entry, using);
  const { verdict, reading, project } = entry;
  const ids = [...(verdict?.replaces ?? []), verdict?.repeats ?? []].flat();
  if (!verdict || !ids.length) return match;
  const judged = await held.tx.memory.findMany({ where: { ...held.key, id: { in: ids }, project } });
  return withVerdict(match, reading, verdict, judged);
}
