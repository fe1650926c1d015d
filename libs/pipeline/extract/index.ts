import { ExtractTask } from './extract-task.js';
import { Extractor } from './extractor.js';
import { Failures } from './failures.js';
import { Previews } from './previews.js';
import { Progress } from './progress.js';

export type { TenantStatus } from './progress.js';
export { firstTurns, loadBatch, type StoredBatch } from './batch.js';
export type { Outcome } from './extractor.js';
export { modelWait } from './model-wait.js';
export { heardIn } from './store-extraction.js';
export { Extractor, ExtractTask, Failures, Previews, Progress };
export type { Failure } from './failures.js';
export type { Preview } from './previews.js';

export const EXTRACT_SERVICES = [Extractor, ExtractTask, Failures, Previews, Progress];
