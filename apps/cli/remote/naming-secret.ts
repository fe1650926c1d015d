import { createHmac } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiKey } from './credentials.js';
import { dataFolder } from './data-folder.js';

/**
 * Keys the ids that an import makes from messages' text: a plain hash would let a guess at a redacted secret be checked.
 * It comes from the first API key that is used, and is kept so that the ids stay the same once that key is replaced.
 */
export function namingSecret(): string {
  const file = join(dataFolder(), 'import.key');
  const kept = existsSync(file) && readFileSync(file, 'utf8');
  if (kept) return kept;
  const secret = createHmac('sha256', apiKey()).update('import').digest('base64url');
  try {
    mkdirSync(dataFolder(), { recursive: true });
    writeFileSync(file, secret, { mode: 0o600 });
  } catch {
    // A container may have no folder to write to. The same key still gives the same secret there.
  }
  return secret;
}
