import type { Move, Remark } from './remarks.js';
import { namesTask, sharedTopic, topicOf } from './topics.js';

export const TASK_STATUSES = ['open', 'done', 'blocked'] as const;

export interface Digest {
  goal: string;
  progress: string;
  conclusion: string;
  followUp: string[];
  taskStatus: (typeof TASK_STATUSES)[number];
}

export const MOST_FOLLOW_UPS = 5;
const MOST_STEPS = 3;
/** Talk with no task in it is summarised once this many of the user's turns have a topic. */
const TURNS_OF_A_DISCUSSION = 3;

const having = (remarks: Remark[], ...moves: Move[]) => remarks.filter(({ move }) => moves.includes(move));

/** Carries a summary forward in the speakers' own sentences. Null if there is none, and nothing that deserves one. */
export function digest(previous: Digest | null, remarks: Remark[]): Digest | null {
  const goal = previous?.goal ?? goalIn(remarks)?.text;
  if (goal === undefined) return null;
  const start: Digest = previous ?? { goal, progress: '', conclusion: '', followUp: [], taskStatus: 'done' };
  return remarks.reduce(advance, start);
}

function goalIn(remarks: Remark[]): Remark | undefined {
  const topical = remarks.filter(({ byUser, text }) => byUser && topicOf(text).size >= 2);
  const turns = new Set(topical.map(({ turn }) => turn)).size;
  const unfinished = having(remarks, 'remaining', 'blocked').length > 0;
  const worked = unfinished || having(remarks, 'report', 'confirmed').length > 0;
  const wentOn = worked || turns > 1 || having(remarks, 'finished').length > 0;
  const task = remarks.find(
    ({ move, text }) => (move === 'undertaking' || (move === 'commission' && wentOn)) && topicOf(text).size > 0,
  );
  return task ?? (worked || turns >= TURNS_OF_A_DISCUSSION ? topical[0] : undefined);
}

function advance(summary: Digest, remark: Remark): Digest {
  const { text, move } = remark;
  const isGoal = text === summary.goal;
  const followUp = isGoal ? summary.followUp : [...new Set([...summary.followUp, text])].slice(-MOST_FOLLOW_UPS);
  switch (move) {
    case 'undertaking':
      return { ...(isGoal ? summary : withStep(summary, text)), taskStatus: 'open' };
    case 'remaining':
      return { ...summary, followUp, taskStatus: summary.taskStatus === 'blocked' ? 'blocked' : 'open' };
    case 'blocked':
      return { ...summary, followUp, taskStatus: 'blocked' };
    case 'finished':
    case 'confirmed':
      return finish(summary, remark);
    case 'decided':
      return isGoal ? summary : { ...summary, conclusion: text };
    case 'report':
      return withStep(summary, text);
    default:
      return summary;
  }
}

/** A finish that names no part is about the whole. */
const isOfWhole = ({ move, text }: Remark) => move === 'confirmed' || topicOf(text).size === 0;

function finish(summary: Digest, remark: Remark): Digest {
  const { text } = remark;
  const followUp = summary.followUp.filter((each) => !sharedTopic(text, each));
  const lastPart = summary.followUp.length > 0 && followUp.length === 0;
  if (isOfWhole(remark) || lastPart || namesTask(text, summary.goal))
    return { ...summary, conclusion: text === summary.goal ? '' : text, followUp: [], taskStatus: 'done' };
  return { ...withStep(summary, text), followUp };
}

function withStep(summary: Digest, step: string): Digest {
  const steps = new Set([...summary.progress.split('\n').filter(Boolean), step]);
  return { ...summary, progress: [...steps].slice(-MOST_STEPS).join('\n') };
}

/** The tasks of other sessions that the user calls finished, by name or by finishing a session that took them up. */
export function finishedTasks<Task extends { goal: string }>(
  tasks: Task[],
  remarks: Remark[],
  own: Digest | null,
): Task[] {
  if (own && own.taskStatus !== 'done') return [];
  const finishes = having(remarks, 'finished', 'confirmed');
  const names = finishes.map((remark) => (own && isOfWhole(remark) ? own.goal : remark.text));
  return tasks.filter(({ goal }) => names.some((name) => namesTask(name, goal)));
}
