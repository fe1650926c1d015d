import { createHmac } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiKey } from './credentials.js';
import { dataFolder } from './data-folder.js';

const secretFile = () => join(dataFolder(), 'import.key');
const keptSecret = () => (existsSync(secretFile()) ? readFileSync(secretFile(), 'utf8').trim() : '');

/**
 * Keys the ids that an import makes from messages' text: a plain hash would let a guess at a redacted secret be checked.
 * It comes from the first API key that works, and is kept so that the ids stay the same once that key is replaced.
 */
export function namingSecret(): string {
  return keptSecret() || createHmac('sha256', apiKey()).update('import').digest('base64url');
}

/** Call it once the service has taken the key. A secret made from a placeholder or a typo must not last. */
export function keepNamingSecret(secret: string): void {
  if (keptSecret()) return;
  try {
    mkdirSync(dataFolder(), { recursive: true });
    writeFileSync(secretFile(), secret, { mode: 0o600 });
  } catch {
    // A container may have no folder to write to. The same key still gives the same secret there.
  }
}
