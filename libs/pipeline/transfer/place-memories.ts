import type { Reading } from '#libs/understanding/index.js';
import { type Held, standingOf } from '#libs/memory/index.js';
import { byId, type Memory, TEAM } from '#libs/platform/database/index.js';
import { type Comparison, matchEntry, NOT_COMPARED } from '../reconcile/index.js';
import type { WholeMemory } from './batches.js';

export interface Placed extends WholeMemory {
  /** The stored memory that takes its statements. */
  id: string;
  isNew: boolean;
  mergedInto: string | null;
  /** The owner's earlier memories that it contradicts. */
  contradicts: string[];
  /** Those that it may contradict. */
  mayContradict: string[];
  /** The owner has other memories, and no model was there to compare it with them. */
  uncompared: boolean;
}

/** Where one owner's memories have gone so far. How those stand to each other is for the export to say. */
export class Placements {
  private readonly stored = new Set<string>();
  private readonly moved = new Map<string, string>();

  get size(): number {
    return this.stored.size;
  }

  add(exportedId: string, storedId: string): void {
    this.stored.add(storedId);
    if (storedId !== exportedId) this.moved.set(exportedId, storedId);
  }

  has(storedId: string): boolean {
    return this.stored.has(storedId);
  }

  storedId(exportedId: string): string {
    return this.moved.get(exportedId) ?? exportedId;
  }
}

export function wordingOf({ statements, value }: WholeMemory): Reading {
  const merged = statements.find((each) => each.kind === 'merge');
  return merged?.reading ?? standingOf(statements, value.ownerId === TEAM)!.reading;
}

/** A memory goes where its id or its statements already are, else to an earlier one that it repeats, else in as new. */
export async function placeMemories(
  held: Held,
  families: WholeMemory[][],
  { own: placements, hadMemories }: { own: Placements; hadMemories: boolean },
  comparisons: Map<string, Comparison>,
): Promise<Placed[]> {
  const { tx, key } = held;
  const all = families.flat();
  const ids = all.map(({ value }) => value.id);
  const present = new Set(
    (await tx.memory.findMany({ where: { ...key, id: { in: ids } }, select: { id: true } })).map(byId),
  );
  const told = await tx.statement.findMany({
    where: { ...key, id: { in: all.flatMap((each) => each.statements.map(byId)) } },
    select: { id: true, memoryId: true },
  });
  const homes = new Map(told.map((each) => [each.id, each.memoryId]));
  const hasOthers = hadMemories || (await tx.memory.count({ where: key })) > placements.size;
  for (const id of present) placements.add(id, id);

  async function place(memory: WholeMemory): Promise<Placed> {
    const { value, statements } = memory;
    const home = present.has(value.id) ? value.id : statements.map(({ id }) => homes.get(id)).find(Boolean);
    const entry = {
      reading: wordingOf(memory),
      project: value.project,
      comparison: comparisons.get(value.id) ?? NOT_COMPARED,
    };
    const match = !home && hasOthers ? await matchEntry(held, entry) : null;
    const repeated = match?.same && !placements.has(match.same.id) ? match.same.id : undefined;
    const earlier = (memories: Memory[] = []) => memories.map(byId).filter((id) => !placements.has(id));
    const ties = {
      contradicts: earlier(match?.rivals),
      mayContradict: earlier(match?.linked),
      uncompared: match !== null && entry.comparison === NOT_COMPARED,
    };
    const id = home ?? repeated ?? value.id;
    placements.add(value.id, id);
    for (const statement of statements) homes.set(statement.id, homes.get(statement.id) ?? id);
    present.add(id);
    return { ...memory, id, isNew: !home && !repeated, mergedInto: null, ...ties };
  }

  const placed: Placed[] = [];
  for (const family of families) {
    const members: Placed[] = [];
    for (const memory of family) members.push(await place(memory));
    placed.push(...withMerge(members));
  }
  return placed;
}

/**
 * Maintenance's sentence holds only for parts that are all new and uncontested. Otherwise they stand alone, to be
 * merged again. A sentence that its user wrote takes whichever parts are new.
 */
function withMerge(family: Placed[]): Placed[] {
  const isIntact = family.length > 1 && family.every((each) => each.isNew && !each.contradicts.length);
  const linked = family.map((memory, index) => {
    const { mergedInto, project } = memory.value;
    const whole = family.slice(0, index).find(({ value }) => value.id === mergedInto && value.project === project);
    const holds = whole && (isIntact || !whole.statements.some(({ kind }) => kind === 'merge'));
    return { ...memory, mergedInto: holds ? whole.id : null };
  });
  return linked.flatMap((memory) => {
    if (isIntact && linked.some((part) => part.mergedInto === memory.id)) return memory;
    const statements = memory.statements.filter(({ kind }) => kind !== 'merge');
    return memory.isNew && !statements.some(({ kind }) => kind === 'said') ? [] : { ...memory, statements };
  });
}
