export * from './claim.js';
export { readSentence, type Said } from './read.js';
export { relate, type Evidence } from './relate.js';
export { announcesChange, findPredecessor, mayReplace } from './succession/index.js';
