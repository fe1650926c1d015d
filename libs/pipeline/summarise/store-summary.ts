import type { Digest } from '#libs/understanding/index.js';
import { addItems, type Held, removeItems, summaryText } from '#libs/memory/index.js';
import { newId } from '#libs/platform/database/index.js';
import type { SummaryTurn, Unsummarised } from './unsummarised.js';

export interface Written {
  summary: Digest | null;
  /** `rules`, or the language model's name. */
  writtenBy: string;
  /** The last turn that it covers. */
  through: SummaryTurn;
  /** The ids of other sessions' summaries whose task is now finished. */
  closes: string[];
}

/** False if some of the owner's text was deleted since the turns were read. */
export async function storeSummary(held: Held, read: Unsummarised, written: Written): Promise<boolean> {
  if (held.epoch !== read.epoch) return false;
  const { tx, key } = held;
  const { sessionId, project } = read;
  const { summary, writtenBy, through, closes } = written;
  if (closes.length) {
    await tx.summary.updateMany({
      where: { ...key, id: { in: closes }, taskStatus: { not: 'done' } },
      data: { taskStatus: 'done', closedBySession: sessionId },
    });
  }
  if (!summary) return true;

  const old = await tx.summary.findFirst({ where: { ...key, sessionId } });
  const id = old?.id ?? newId();
  const data = { ...summary, project, writtenBy, throughPosition: through.position, saidAt: through.saidAt };
  if (old) {
    const closedBySession = summary.taskStatus === 'done' ? old.closedBySession : null;
    await tx.summary.updateMany({ where: { ...key, id }, data: { ...data, closedBySession } });
    await removeItems(held, 'summary', [id]);
  } else await tx.summary.createMany({ data: { ...key, id, sessionId, ...data } });
  await addItems(held, 'summary', [{ id, project, text: summaryText(summary) }]);
  return true;
}

/** For a rollback: what these sessions said no longer counts, so the tasks that they closed are open again. */
export async function reopenTasksClosedBy({ tx, key }: Held, sessionIds: string[]): Promise<void> {
  await tx.summary.updateMany({
    where: { ...key, closedBySession: { in: sessionIds } },
    data: { taskStatus: 'open', closedBySession: null },
  });
}
