import { RejudgeTask } from './rejudge-task.js';
import { Rejudgings } from './rejudgings.js';

export { RejudgeTask, Rejudgings };
export type { RejudgingState } from './rejudgings.js';

export const REJUDGE_SERVICES = [RejudgeTask, Rejudgings];
