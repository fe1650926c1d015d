import {
  addItems,
  columnsOf,
  type Embedded,
  type Held,
  isIndexed,
  standingOf,
  statusOf,
  unsaid,
} from '#libs/memory/index.js';
import { TEAM } from '#libs/platform/database/index.js';
import { type Placed, type Placements, wordingOf } from './place-memories.js';
import { badLine } from './records.js';

/** Inserts and indexes new memories in bulk, each as its own statements have it, before rivals and merges count. */
export async function addMemories(
  held: Held,
  fresh: Placed[],
  team: Placements,
  embedded: Embedded | null,
): Promise<void> {
  const { tx, key, now } = held;
  const forTeam = key.ownerId === TEAM;
  const data = fresh.map((memory) => {
    const { id, project, teamRuleId, lastUsedAt, keptApart, reviewedAt } = memory.value;
    const { reading, ...derived } = standingOf(memory.statements, forTeam) ?? awaitingParts(memory);
    return {
      ...key,
      id,
      project,
      lastUsedAt,
      keptApart,
      reviewedAt,
      mergedInto: memory.mergedInto,
      teamRuleId: teamRuleId && !forTeam ? team.storedId(teamRuleId) : null,
      ...columnsOf(reading, derived.timezone),
      ...derived,
      status: statusOf({ verdict: derived.verdict, supersededBy: null, resting: null }),
      updatedAt: now,
    };
  });
  const added = await tx.memory.createManyAndReturn({ data, select: { id: true }, skipDuplicates: true });
  const taken = fresh.find(({ id }) => !added.some((each) => each.id === id));
  if (taken) throw badLine(taken, "id: is the id of another owner's memory in this tenant");

  const indexed = data.filter((memory) => isIndexed(memory, forTeam));
  const items = indexed.map(({ id, project, content }) => ({ id, project, text: content }));
  await addItems(held, 'memory', items, embedded);
}

/** Nobody said a merged sentence. It gets its standing from its parts, when it is settled. */
const awaitingParts = (memory: Placed) => ({ reading: wordingOf(memory), ...unsaid(memory.statements[0]!) });
