import { Client } from 'pg';

/**
 * A lost connection fails its query, and would also end the process if nothing listened. A pool listens only to its
 * idle connections.
 */
export class QuietClient extends Client {
  constructor(config?: ConstructorParameters<typeof Client>[0]) {
    super(config);
    this.on('error', () => undefined);
  }
}
