import { SECOND } from '#libs/platform/clock.js';
import { ReaderUnavailable } from '#libs/platform/models/index.js';
import { ModelPaused, PAUSE_LENGTH } from '#libs/tenancy/index.js';

const LOOK_FOR_READER_AGAIN = 5 * SECOND;

/** How long a batch waits for a model that is paused or not loaded, which is no failed attempt. Null for any other error. */
export function modelWait(error: unknown): number | null {
  if (error instanceof ModelPaused) return PAUSE_LENGTH;
  return error instanceof ReaderUnavailable ? LOOK_FOR_READER_AGAIN : null;
}
