export { type ChatMessage, type Reply, withoutMedia } from './conversation.js';
export { type ErrorCode, KinmemError } from './errors.js';
export { Kinmem } from './kinmem.js';
export type { Answer, Fields, Item, ListRoute, Memory, NewMessage, Route, Schemas } from './routes.js';
export type { CallOptions, ClientOptions } from './transport.js';
export { type Respond, type Turn, type TurnOptions, Turns } from './turns.js';
