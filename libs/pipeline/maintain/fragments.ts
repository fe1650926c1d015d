import { joinListings, readListing, topicOf } from '#libs/language/merge/index.js';
import { DOUBTED, isUnsaid } from '#libs/memory/index.js';
import { byId, type Memory, type OwnerKey, type Transaction } from '#libs/platform/database/index.js';
import type { Settings } from '#libs/tenancy/index.js';

/** Past this a sentence is a heap, and a query for one item would bring too much else along. */
const MOST_PARTS = 5;
const MOST_COMPARED = 1000;

/** Fragments that could become one sentence. Some may be the parts of a whole, which would then grow. */
export type Group = Memory[];

/** What has a fate of its own, such as an end, a pin, a link or a team rule to follow, stays by itself. */
function isPlain(memory: Memory, settings: Settings): boolean {
  const trusted = memory.confidence > DOUBTED && memory.confidence >= settings.dormancy_confidence;
  const ownFate =
    memory.pinned || memory.expiresAt || memory.teamRuleId || memory.keptApart || memory.linked.length > 0;
  return memory.tier === 'long' && !memory.verdict && trusted && !ownFate;
}

/** The owner's fragments that share a topic and a project with any of the changed ones. */
export async function findKindred(
  tx: Transaction,
  key: OwnerKey,
  changed: Memory[],
  settings: Settings,
): Promise<Memory[][]> {
  const kinOf = (memory: Memory) => {
    const topic = isPlain(memory, settings) && topicOf(memory.content);
    return topic ? JSON.stringify([memory.project, memory.type, topic]) : null;
  };
  const wanted = new Set(changed.filter(({ status }) => status === 'active').flatMap((each) => kinOf(each) ?? []));
  if (!wanted.size) return [];

  const long = { ...key, tier: 'long', type: { in: ['preference', 'fact'] } };
  const active = await tx.memory.findMany({
    where: { ...long, status: 'active' },
    orderBy: [{ examined: 'asc' }, { id: 'desc' }],
    take: MOST_COMPARED,
  });
  const parts = await tx.memory.findMany({ where: { ...key, mergedInto: { in: active.map(byId) } } });
  const wholes = new Set(parts.map((part) => part.mergedInto));
  const growing = new Set(active.filter((each) => isUnsaid(each) && isPlain(each, settings)).map(byId));
  const reviewed = new Set((await tx.review.findMany({ where: key })).map((review) => review.memoryId));
  const fragments = [
    ...active.filter(({ id }) => !wholes.has(id) && !reviewed.has(id)),
    ...parts.filter((part) => growing.has(part.mergedInto!)),
  ];
  return sortedBy(fragments, (each) => (wanted.has(kinOf(each) ?? '') ? kinOf(each) : null));
}

/** Fills up the wholes that have room, then groups the rest. A whole is never split or joined to another. */
export function groupsOf(kindred: Memory[]): Group[] {
  const loose = kindred.filter((each) => !each.mergedInto);
  const groups = sortedBy(kindred, (each) => each.mergedInto).map((parts) => [
    ...parts,
    ...loose.splice(0, Math.max(0, MOST_PARTS - parts.length)),
  ]);
  while (loose.length) groups.push(loose.splice(0, MOST_PARTS));
  return groups.filter((group) => group.length > 1 && group.some((each) => !each.mergedInto));
}

export interface Merge {
  parts: Group;
  content: string;
  /** `rules`, or the language model's name. */
  origin: string;
}

/** Joins the fragments that differ only in one item. */
export function joinByRules(kindred: Memory[]): Merge[] {
  const frameOf = (memory: Memory) => readListing(memory.content)?.frame ?? null;
  const siblings = (part: Memory) => kindred.filter(({ mergedInto }) => mergedInto && mergedInto === part.mergedInto);
  const joinable = kindred.filter((each) => siblings(each).every((sibling) => frameOf(sibling) === frameOf(each)));
  return sortedBy(joinable, frameOf)
    .flatMap(groupsOf)
    .map((parts) => ({
      parts,
      content: joinListings(parts.map((part) => readListing(part.content)!)),
      origin: 'rules',
    }));
}

/** Sorts memories into sets by a name, each oldest first. Those with no name are left out. */
function sortedBy(memories: Memory[], nameOf: (memory: Memory) => string | null): Memory[][] {
  const sets = new Map<string, Memory[]>();
  for (const memory of memories.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const name = nameOf(memory);
    if (name) sets.set(name, [...(sets.get(name) ?? []), memory]);
  }
  return [...sets.values()];
}
