import { Capture } from './capture.js';
import { Sessions } from './sessions.js';

export { Capture, captureIn, type CaptureRequest, EARLIER_TURNS, requireNotFarAhead } from './capture.js';
export * from './limits.js';
export { findSession, Sessions } from './sessions.js';
export { type IncomingMessage, isInstruction, madeSafe, MESSAGE_ROLES, safeText, turnsOf } from './turns.js';

export const CAPTURE_SERVICES = [Capture, Sessions];
