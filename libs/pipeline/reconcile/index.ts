import { DirectWrites } from './direct-writes.js';
import { Retirement } from './retirement.js';

export { DirectWrites, EMBEDDING_WAIT } from './direct-writes.js';
export { type Heard, isProposed, isRule, passesGate, projectOf, type Reconciled, reconcileHeard } from './heard.js';
export type { Verdict } from './match.js';
export { appendVersion, type Entry, matchEntry, openReview, type Reconciling } from './remember.js';
export { type Weighed, weighReplacements } from './replacements.js';
export { Retirement } from './retirement.js';
export { directSource, safeContent, type Written, writtenEntry } from './written.js';

export const RECONCILE_SERVICES = [DirectWrites, Retirement];
