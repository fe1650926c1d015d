import { ErasureReplay } from './erasure-replay.js';

export { ErasureReplay };

export const RESTORE_SERVICES = [ErasureReplay];
