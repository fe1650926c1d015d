import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Config } from '#libs/platform/config.js';
import { hashKey } from './key-secret.js';

const derive = (key: string, purpose: string) => createHmac('sha256', key).update(purpose).digest();
const given = (keys: (string | undefined)[]) => keys.filter((key) => key !== undefined);

/** The installation's own secrets. Each may have a second, accepted but never used, so that it can be rotated. */
export class ServiceKeys {
  /** The first signs. They are derived and never stored, so a copy of the database cannot forge a token. */
  readonly tokenSecrets: Buffer[];
  readonly idSalt: string;
  /** For the hashes of a session's redacted secrets. The first hashes, and any may match. */
  readonly hashKeys: Buffer[];
  private readonly operatorHashes: Buffer[];

  constructor(operatorKey: string, config: Config) {
    const { KINMEM_SECOND_ADMIN_KEY, KINMEM_SIGNING_KEY, KINMEM_SECOND_SIGNING_KEY } = config;
    const operators = given([operatorKey, KINMEM_SECOND_ADMIN_KEY]);
    const signing = given([...(KINMEM_SIGNING_KEY ? [KINMEM_SIGNING_KEY] : operators), KINMEM_SECOND_SIGNING_KEY]);
    this.operatorHashes = operators.map((key) => Buffer.from(hashKey(key)));
    this.tokenSecrets = signing.map((key) => derive(key, 'kinmem user tokens'));
    this.idSalt = derive(signing[0]!, 'kinmem derived ids').toString('hex');
    this.hashKeys = signing.map((key) => derive(key, 'kinmem redacted secrets'));
  }

  isOperators(credential: string): boolean {
    const hash = Buffer.from(hashKey(credential));
    return this.operatorHashes.some((known) => timingSafeEqual(hash, known));
  }
}
