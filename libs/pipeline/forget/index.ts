import { Forgotten } from './forgotten.js';

export { forget, type ForgetRequest } from './forget.js';
export { type Forgetting, undoForgetting } from './forgotten.js';
export { Forgotten };

export const FORGET_SERVICES = [Forgotten];
