import type { Said } from './conversation.js';
import type { NewMessage } from './routes.js';

const MOST_SESSIONS = 1000;

/** What each session's latest run stored, so that a turn that is run again does not count as said twice. */
export class LatestRuns {
  readonly #bySession = new Map<string, Said>();

  unstored(session: string, { after, messages }: Said): NewMessage[] {
    const latest = this.#bySession.get(session);
    const stored = latest?.after === after ? latest.messages : [];
    return messages.filter((message, place) => JSON.stringify(message) !== JSON.stringify(stored[place]));
  }

  record(session: string, said: Said): void {
    this.#bySession.delete(session);
    this.#bySession.set(session, said);
    const [oldest] = this.#bySession.keys();
    if (this.#bySession.size > MOST_SESSIONS) this.#bySession.delete(oldest!);
  }
}
