import { abridge, mentions } from '#libs/language/text/index.js';
import type { Held } from '#libs/memory/index.js';
import type { Database, OwnerKey } from '#libs/platform/database/index.js';
import { type Batch, type Extraction, isUsers, neverQuoted, topicOf } from '#libs/understanding/index.js';

const RECENT_TURNS = 3;
const CHARACTERS_A_TURN = 1000;
const TEXTS_A_PROJECT = 100;
const MOST_TEXTS = 600;
/** The weight of words that only the other project has, from which a match is clear. */
const CLEAR = 3;
/** Chinese terms overlap, since each pair of characters is one. */
const HAN_WEIGHT = 0.75;
const NAME_WEIGHT = 2;

/** What the session itself has stored is left out, or its drift would soon count for its own project. */
const PROJECT_TEXTS = `
  SELECT project, text FROM (
    SELECT *, row_number() OVER (PARTITION BY project ORDER BY at DESC) AS place FROM (
      SELECT project, left(content, 300) AS text, last_seen_at AS at FROM memories m
      WHERE tenant_id = $1 AND owner_id = $2 AND project IS NOT NULL AND status = 'active' AND EXISTS (
        SELECT FROM statements s
        WHERE (s.tenant_id, s.owner_id, s.memory_id) = (m.tenant_id, m.owner_id, m.id) AND s.session_id IS DISTINCT FROM $3)
      UNION ALL SELECT project, left(goal || ' ' || progress, 300), said_at FROM summaries
      WHERE tenant_id = $1 AND owner_id = $2 AND project IS NOT NULL AND session_id <> $3
    ) texts
  ) placed WHERE place <= ${TEXTS_A_PROJECT} ORDER BY place LIMIT ${MOST_TEXTS}`;

export interface ProjectText {
  project: string;
  text: string;
}

/** The project that the talk clearly fits better than it does the current one, and better than any third. */
export function driftedTo(talk: string, current: string, texts: ProjectText[]): string | null {
  const projects = [...new Set(texts.map(({ project }) => project))].filter((project) => project !== current);
  if (!projects.length) return null;
  const said = [...topicOf(talk)];
  const matchedBy = (name: string) => {
    const known = topicOf(texts.flatMap(({ project, text }) => (project === name ? [text] : [])).join('\n'));
    return said.filter((term) => known.has(term));
  };
  const weigh = (name: string, matched: string[], shared: string[]) =>
    matched
      .filter((term) => !shared.includes(term))
      .reduce(
        (sum, term) => sum + (/\p{Script=Han}/u.test(term) ? HAN_WEIGHT : 1),
        mentions(talk, [name]) ? NAME_WEIGHT : 0,
      );

  const here = matchedBy(current);
  const [best, second] = projects
    .map((project) => {
      const there = matchedBy(project);
      return { project, away: weigh(project, there, here), home: weigh(current, here, there) };
    })
    .sort((a, b) => b.away - a.away);
  const { project, away, home } = best!;
  return away >= CLEAR && away >= 2 * home && away > (second?.away ?? 0) ? project : null;
}

export async function findDrift(
  database: Database,
  { sessionId, ...key }: OwnerKey & { sessionId: string },
  { project, earlier, turns }: Batch,
  extraction: Extraction,
): Promise<string | null> {
  if (project === null) return null;
  const notOwn = neverQuoted(extraction);
  const talk = [...earlier, ...turns]
    .filter((turn) => isUsers(turn) && !notOwn.has(turn.id))
    .slice(-RECENT_TURNS)
    .map(({ content }) => abridge(content, CHARACTERS_A_TURN));
  const texts = await database.read(key, (query) =>
    query<ProjectText>(PROJECT_TEXTS, [key.tenantId, key.ownerId, sessionId]),
  );
  return driftedTo(talk.join('\n'), project, texts);
}

/** Nothing changes if the session has moved to another project meanwhile. */
export async function storeDrift(
  { tx, key }: Held,
  sessionId: string,
  project: string | null,
  suggestedProject: string | null,
): Promise<void> {
  if (project !== null)
    await tx.session.updateMany({ where: { ...key, id: sessionId, project }, data: { suggestedProject } });
}
