import { ExtractTask } from './extract-task.js';
import { Extractor } from './extractor.js';
import { Failures } from './failures.js';
import { Previews } from './previews.js';
import { Progress } from './progress.js';

export type { TenantStatus } from './progress.js';
export { ExtractTask, Failures, Previews, Progress };
export type { Failure } from './failures.js';
export type { Preview } from './previews.js';

export const EXTRACT_SERVICES = [Extractor, ExtractTask, Failures, Previews, Progress];
