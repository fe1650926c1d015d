import { Socket } from 'node:net';
import type { Client, PoolConfig } from 'pg';
import { MINUTE, SECOND } from '../clock.js';
import type { Log } from '../log.js';
import { QuietClient } from './quiet-client.js';

const TICK = SECOND / 2;
/** Counted in ticks and not in time, so that a stall of this process is not taken for the server's. */
const SILENT_TICKS = 8;
/** A process that freezes or is cut off in a transaction loses its locks after this. */
const ABANDONED_AFTER = MINUTE;

/**
 * Makes a Postgres server that hangs fail as quickly as one that has stopped. A time limit on queries could not, since
 * some rightly take minutes. So a connection of its own keeps asking, and while that gets no answer, all are cut.
 */
export class Watchdog {
  /** For every pool on this server. */
  readonly connection: Omit<PoolConfig, 'password'>;
  private readonly sockets = new Set<Socket>();
  private readonly timer = setInterval(() => this.tick(), TICK).unref();
  private probe: { client: Client; socket: Socket } | undefined;
  private silentFor: number | null = null;
  private hanging = false;

  constructor(
    private readonly url: string,
    private readonly log: Log,
  ) {
    this.connection = {
      connectionString: url,
      stream: () => this.socket(),
      keepAlive: true,
      keepAliveInitialDelayMillis: 10 * SECOND,
      // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, which its types do not say.
      onConnect: (client) => client.query(`SET idle_in_transaction_session_timeout = ${ABANDONED_AFTER}`),
    };
  }

  /** End the pools first. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    this.dropProbe();
    for (const socket of this.sockets) socket.unref();
  }

  private socket(): Socket {
    const socket = new Socket().once('close', () => this.sockets.delete(socket));
    this.sockets.add(socket);
    // The driver has begun to connect by then, and so hears of it.
    if (this.hanging) process.nextTick(() => socket.destroy());
    return socket;
  }

  private tick(): void {
    if (this.silentFor === null) return void this.ask();
    if (++this.silentFor < SILENT_TICKS) return;
    if (!this.hanging) this.log.warn('the database does not answer; calls fail at once until it does');
    this.hanging = true;
    this.dropProbe();
    for (const socket of this.sockets) socket.destroy();
  }

  /** A refusal is an answer too: the other connections get theirs as quickly. */
  private async ask(): Promise<void> {
    this.silentFor = 0;
    const isNew = !this.probe;
    const probe = (this.probe ??= this.newProbe());
    try {
      if (isNew) await probe.client.connect();
      await probe.client.query('SELECT');
      if (this.hanging) this.log.info('the database answers again');
    } catch {
      if (probe !== this.probe) return;
      this.dropProbe();
    }
    this.silentFor = null;
    this.hanging = false;
  }

  private newProbe() {
    const socket = new Socket();
    const client = new QuietClient({ connectionString: this.url, stream: () => socket });
    // Signing in takes several exchanges, which a busy process may spread over many ticks.
    client.connection.on('message', () => (this.silentFor &&= 0));
    return { client, socket };
  }

  private dropProbe(): void {
    this.probe?.socket.destroy();
    this.probe = undefined;
    this.silentFor = null;
  }
}
