import { type Held, SILENCE } from '#libs/memory/index.js';
import { later } from '#libs/platform/clock.js';

/** The session has ended. Its summary waits only for extraction, which decides what may be quoted. */
export async function requestSummary(held: Held, sessionId: string): Promise<void> {
  const waiting = await held.tx.message.count({ where: { ...held.key, sessionId, extraction: 'pending' } });
  const dueAt = waiting ? later(held.now, SILENCE) : held.now;
  await held.schedule({ kind: 'summarise', subject: sessionId, dueAt, urgent: true });
}

/** Call when a session's messages have been extracted. A summary that was requested goes ahead at once. */
export async function summariseAfterSilence(held: Held, sessionId: string, lastHeard: Date): Promise<void> {
  const task = { kind: 'summarise', subject: sessionId } as const;
  const requested = await held.tx.task.count({ where: { ...held.key, ...task, urgent: true } });
  await held.schedule({ ...task, dueAt: requested ? held.now : later(lastHeard, SILENCE) });
}
