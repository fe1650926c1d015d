// An edit that keeps a memory's words, such as a new type, project or time, makes a version whose statement quotes nobody.
// Such a copy lasts only as long as a statement of somebody's own words stands behind it.
import { stillSays } from '#libs/language/merge/index.js';
import type { Held } from '#libs/memory/index.js';
import { byId, type Memory, type Prisma } from '#libs/platform/database/index.js';
import { wordsOf } from '#libs/understanding/index.js';

type Which = Prisma.StatementWhereInput;

const OF_A_COPY = { kind: 'said', origin: 'direct', quote: null };

/** The date that Kinmem puts after an event's words changes with its time, and is nobody's wording. */
export const haveSameWords = (one: string, other: string) => wordsOf({ content: one }) === wordsOf({ content: other });

/** The versions that would have nothing behind their words once these statements were erased, and the edits that made them. */
export async function editedCopies(held: Held, erased: Which): Promise<{ copies: Memory[]; edits: Which }> {
  const { tx, key } = held;
  const copies = new Map<string, Memory>();
  const stated = await tx.statement.findMany({ where: { ...erased, ...key, kind: 'said' } });
  const hasEdits = stated.length > 0 && (await tx.statement.findFirst({ where: { ...key, ...OF_A_COPY } }));
  const waiting = hasEdits
    ? await tx.memory.findMany({ where: { ...key, id: { in: stated.map(({ memoryId }) => memoryId) } } })
    : [];
  const going = new Set(stated.map(byId));
  const seen = new Set<string>();
  for (const memory of waiting) {
    if (seen.has(memory.id)) continue;
    const { alike, wholes } = await versionsWorded(held, memory);
    for (const { id } of alike) seen.add(id);
    const where = { ...key, memoryId: { in: alike.map(byId) }, kind: 'said' };
    const left = (await tx.statement.findMany({ where })).filter(({ id }) => !going.has(id));
    if (left.some(({ origin, quote }) => origin !== OF_A_COPY.origin || quote !== null)) continue;
    for (const each of alike) if (left.some(({ memoryId }) => memoryId === each.id)) copies.set(each.id, each);
    waiting.push(...wholes);
  }
  return { copies: [...copies.values()], edits: { ...OF_A_COPY, memoryId: { in: [...copies.keys()] } } };
}

/** `alike` is the memory and its versions in the same words. `wholes` hold those words in a longer sentence, as a merge does. */
async function versionsWorded({ tx, key }: Held, memory: Memory): Promise<{ alike: Memory[]; wholes: Memory[] }> {
  const [alike, wholes] = [[memory], [] as Memory[]];
  for (const { id, mergedInto } of alike) {
    const rivalries = await tx.rivalry.findMany({ where: { ...key, memoryId: id } });
    const ids = [...rivalries.map(({ rivalId }) => rivalId), ...(mergedInto ? [mergedInto] : [])];
    for (const next of await tx.memory.findMany({ where: { ...key, id: { in: ids, notIn: alike.map(byId) } } })) {
      // An edit that moves a merged memory makes the new version a rival of each part.
      const isMovedWhole = () => next.project !== memory.project && stillSays(next.content, memory.content);
      if (haveSameWords(next.content, memory.content)) alike.push(next);
      else if (next.id === mergedInto || isMovedWhole()) wholes.push(next);
    }
  }
  return { alike, wholes };
}
