import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands in front of Postgres or Redis, so that a test can take the server away from one Kinmem and from no other. */
export class TcpRelay {
  url!: string;
  private state: 'passing' | 'stopped' | 'hanging' = 'passing';
  private readonly links = new Map<Socket, Socket | null>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));

  private constructor(private readonly target: URL) {}

  static async before(url: string): Promise<TcpRelay> {
    const relay = new TcpRelay(new URL(url));
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = relay.server.address() as AddressInfo;
    relay.url = Object.assign(new URL(url), { host: `127.0.0.1:${port}` }).href;
    return relay;
  }

  /** Resets every connection, old and new. */
  stop(): void {
    this.state = 'stopped';
    for (const socket of this.links.keys()) socket.resetAndDestroy();
  }

  /** Swallows what is sent. These connections stay silent for good, as after a failover. */
  hang(): void {
    this.state = 'hanging';
    for (const [socket, upstream] of this.links) {
      upstream?.unpipe().removeAllListeners('close').destroy();
      socket.unpipe().resume();
    }
  }

  resume(): void {
    this.state = 'passing';
  }

  close(): void {
    this.stop();
    this.server.close();
  }

  private accept(socket: Socket): void {
    socket.on('error', () => undefined);
    if (this.state === 'stopped') return void socket.resetAndDestroy();
    const { hostname: host, port } = this.target;
    const upstream = this.state === 'passing' ? connect({ host, port: Number(port), noDelay: true }) : null;
    this.links.set(socket, upstream);
    socket.on('close', () => {
      this.links.delete(socket);
      upstream?.destroy();
    });
    if (!upstream) return void socket.resume();
    upstream.on('error', () => undefined).on('close', () => socket.destroy());
    socket.pipe(upstream).pipe(socket);
  }
}
