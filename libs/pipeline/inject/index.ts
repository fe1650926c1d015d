import { Contexts } from './contexts.js';

export { type Context, type ContextPreview, Contexts } from './contexts.js';
export { REASONS } from './explain.js';

export const INJECT_SERVICES = [Contexts];
