import { Capture } from './capture.js';
import { ExpireSecretsTask } from './session-secrets.js';
import { Sessions } from './sessions.js';

export { Capture, captureIn, type CaptureRequest, EARLIER_TURNS, requireNotFarAhead } from './capture.js';
export * from './limits.js';
export { eraseSecrets, ExpireSecretsTask } from './session-secrets.js';
export { findSession, Sessions } from './sessions.js';
export { type IncomingMessage, isInstruction, madeSafe, MESSAGE_ROLES, safeText, turnsOf } from './turns.js';

export const CAPTURE_SERVICES = [Capture, Sessions, ExpireSecretsTask];
