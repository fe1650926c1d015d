import type { Said } from './conversation.js';
import type { NewMessage } from './routes.js';

const MOST_SESSIONS = 1000;

interface Run extends Said {
  /** It follows the reply that was stored before it, so the app passes its history. */
  inHistory: boolean;
}

const continues = (said: Said, latest: Run) => said.follows !== undefined && said.follows === latest.reply;

/** Without history, or after a reply that repeats the one before it, the same words may be the user saying them again. */
const reruns = (said: Said, latest: Run) =>
  said.start === latest.start &&
  said.follows === latest.follows &&
  (latest.reply === undefined || (latest.inHistory && !continues(said, latest)));

/** What each session's latest run stored, so that a turn that is run again does not count as said twice. */
export class LatestRuns {
  readonly #bySession = new Map<string, Run>();

  unstored(session: string, said: Said): NewMessage[] {
    const latest = this.#bySession.get(session);
    const stored = latest && reruns(said, latest) ? latest.messages : [];
    const first = said.messages.findIndex((each, place) => JSON.stringify(each) !== JSON.stringify(stored[place]));
    return first < 0 ? [] : said.messages.slice(first);
  }

  record(session: string, said: Said): void {
    const latest = this.#bySession.get(session);
    const inHistory = !!latest && (reruns(said, latest) ? latest.inHistory : continues(said, latest));
    this.#bySession.delete(session);
    this.#bySession.set(session, { ...said, inHistory });
    const [oldest] = this.#bySession.keys();
    if (this.#bySession.size > MOST_SESSIONS) this.#bySession.delete(oldest!);
  }
}
