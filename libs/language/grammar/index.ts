export { tag } from './tag.js';
export type { PartOfSpeech, Token } from './token.js';
export { valuesIn } from './values.js';
export { roleKey, type Whom, whomAbout } from './whom.js';
