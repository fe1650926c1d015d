import { abridge, mayBeRequest } from '#libs/language/text/index.js';
import { later, MINUTE, SECOND } from '#libs/platform/clock.js';
import type { IncomingTurn } from './turns.js';

const MOST_TURNS = 20;
const LONGEST_WAIT = 5 * MINUTE;
/** A request stands at either end of a long turn. */
const CHARACTERS_SEARCHED = 2000;

/** What is to be forgotten must not be served meanwhile, and a reminder may be due before the session falls silent. */
export const cannotWait = ({ role, automated, content }: IncomingTurn) =>
  role === 'user' && !automated && mayBeRequest(abridge(content, CHARACTERS_SEARCHED));

/** When a session's waiting turns are extracted: after a silence, or sooner if it never falls silent. */
export function extractionDue(waiting: { count: number; since: Date }, now: Date, idleSeconds: number): Date {
  if (waiting.count >= MOST_TURNS) return now;
  const [afterSilence, latest] = [later(now, idleSeconds * SECOND), later(waiting.since, LONGEST_WAIT)];
  return afterSilence < latest ? afterSilence : latest;
}
