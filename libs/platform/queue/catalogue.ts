/** Each lane is a queue with its own workers, so that slow work of one sort never holds up another. */
export const LANE_CONCURRENCY = { extract: 4, embed: 1, prompt: 4, deliver: 64, maintain: 1 } as const;
export type Lane = keyof typeof LANE_CONCURRENCY;

/** Every kind of task. The worker must have a handler for each, or it does not compile. */
export const TASK_LANES = {
  /** Subject: a session id. */
  extract: 'extract',
  /** Subject: a session id. */
  summarise: 'extract',
  /** Subject: a memory's id and then, if it was compared with those up to some other, that one's id. */
  compare: 'extract',
  /** Subject: a removal's id and then, if only one session is to be read, that session's id. */
  sweep: 'extract',
  /** Subject: the id of a forgetting that can no longer be undone. */
  erase: 'prompt',
  /** No subject: whatever of the owner's lacks a vector. */
  embed: 'embed',
  /** Subject: a team rule that has ended or returned, whose private copies follow it. */
  retire: 'prompt',
  /** Subject: a reminder's id. */
  remind: 'prompt',
  /** Subject: a session id. */
  expireSecrets: 'prompt',
  /** Subject: a webhook delivery's id. */
  deliver: 'deliver',
  /** The team's task, for the whole tenant. */
  maintain: 'maintain',
  /** The team's task, for the whole tenant. */
  rejudge: 'maintain',
} as const satisfies Record<string, Lane>;
export type TaskKind = keyof typeof TASK_LANES;

export interface RunningTask {
  tenantId: string;
  ownerId: string;
  subject: string;
  /** Counts this run, and those before it that failed or died. */
  attempts: number;
}

export interface TaskHandler {
  /** Returns when to run again, or null when done. A throw retries with back-off. It may run twice. */
  run(task: RunningTask): Promise<Date | null>;
}

/** The subject of a `sweep` task. */
export const sweepOf = (removalId: string, sessionId?: string) =>
  sessionId === undefined ? removalId : `${removalId} ${sessionId}`;
