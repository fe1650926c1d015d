export * from './by-key.js';
export { type ItemFilter, ownedBy, run } from './filter.js';
export * from './keywords.js';
export * from './nearest.js';
export { loadTermCounts, type PostingsRead, type TermCount } from './postings.js';
