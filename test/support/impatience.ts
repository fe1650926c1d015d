import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { onTestFinished } from 'vitest';

/** Past the shortened limits, whose timers tick about once a second. */
export const LONG_SILENCE_MS = 2500;

/** Shortens the five minutes for which fetch bears a silent server, until the test ends. */
export function makeFetchImpatient(): void {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 500, bodyTimeout: 500 }));
  onTestFinished(() => setGlobalDispatcher(usual));
}
