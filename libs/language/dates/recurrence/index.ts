export { findRecurrence, type RecurrenceOptions } from './find.js';
export { movedRule } from './move.js';
export { faultInRule, LONGEST_RULE, isWithinDay, partsOf } from './rule.js';
export * from './series.js';
export { clockAt } from './times.js';
