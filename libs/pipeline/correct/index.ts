import { Changeable } from './changeable.js';
import { Corrections } from './corrections.js';
import { Deletion } from './deletion.js';
import { Erasure } from './erasure.js';
import { Reviews } from './reviews.js';
import { Rollback } from './rollback.js';

export { Corrections, Deletion, Erasure, Reviews, Rollback };

export const CORRECT_SERVICES = [Changeable, Corrections, Deletion, Erasure, Reviews, Rollback];

export { removeUser } from './erasure.js';
export { lastArrival } from './last-arrival.js';
export { removeSession, type Sent, undoSent } from './rollback.js';
export { withdrawProposals, withdrawStatements } from './withdraw.js';
