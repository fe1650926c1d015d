import type { Held } from '#libs/memory/index.js';

/** When the owner, or one of their sessions, last got anything. */
export async function lastArrival({ tx, key }: Held, sessionId?: string): Promise<Date> {
  const where = { ...key, sessionId };
  const times = [
    (await tx.message.aggregate({ where, _max: { receivedAt: true } }))._max.receivedAt,
    (await tx.statement.aggregate({ where, _max: { receivedAt: true } }))._max.receivedAt,
    (await tx.workingNote.aggregate({ where, _max: { writtenAt: true } }))._max.writtenAt,
  ];
  return new Date(Math.max(...times.map((time) => time?.getTime() ?? 0)));
}

/** The time up to which an erasure reaches. Another host, whose clock is ahead, may have stamped something later than now. */
export async function erasedThrough(held: Held, sessionId?: string): Promise<string> {
  const last = await lastArrival(held, sessionId);
  return (last > held.now ? last : held.now).toISOString();
}
