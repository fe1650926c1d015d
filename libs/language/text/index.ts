export { stem } from 'porter2';
export { foldForModel } from './aligned.js';
export { BLOCK_CLOSE, BLOCK_OPEN, withoutInjectedBlocks } from './block.js';
export { cleanText, cutToBytes } from './clean.js';
export { fold, languageOf, type Language } from './fold.js';
export { jieba } from './jieba.js';
export { DELETED_MARK, inPieces, isDistinctive, mentionPattern, mentions } from './mentions.js';
export { sentences } from './sentences.js';
export { terms } from './terms.js';
