import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

export interface Loaded {
  /** Settles if the model stops working and has to be loaded again. */
  readonly lost?: Promise<Error>;
  close(): Promise<void>;
}

interface Loading<Model> {
  /** How the log names it, as in "embedding model". */
  name: string;
  /** What the log says happens until it loads. */
  meanwhile: string;
  log: Logger;
  load: (signal: AbortSignal) => Promise<Model>;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** Loads a model in the background, and tries again until it has loaded, and whenever it stops. */
export class KeptLoaded<Model extends Loaded> {
  /** The last attempt to load the model failed. False while it downloads or loads. */
  unreachable = false;
  protected loaded?: Model;
  private attempt!: Promise<Model>;
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  constructor(private readonly loading: Loading<Model>) {
    this.running = this.keepLoaded(this.closing.signal);
  }

  get ready(): boolean {
    return this.loaded !== undefined && !this.closing.signal.aborted;
  }

  /** Resolves once the model is loaded. Rejects when the current attempt fails, or at once between attempts. */
  async whenReady(): Promise<void> {
    await this.attempt;
    this.closing.signal.throwIfAborted();
  }

  close(): Promise<void> {
    this.closing.abort(new Error(`The ${this.loading.name} is closed`));
    return this.running;
  }

  private async keepLoaded(signal: AbortSignal): Promise<void> {
    const { name, meanwhile, log, load } = this.loading;
    const closed = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
    let failures = 0;
    while (!signal.aborted) {
      try {
        this.unreachable = false;
        this.attempt = load(signal);
        const loaded = (this.loaded = await this.attempt);
        failures = 0;
        log.info(`The ${name} is ready`);
        const lost = await (loaded.lost ? Promise.race([loaded.lost, closed]) : closed);
        this.loaded = undefined;
        if (lost) log.error(`The ${name} stopped and is loading again: ${lost.message}`);
        else await loaded.close();
      } catch (error) {
        if (signal.aborted) return;
        this.unreachable = true;
        log[failures === 0 ? 'warn' : 'debug'](
          `The ${name} is unavailable, so ${meanwhile} until it loads. ${(error as Error).message}`,
        );
        const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
        await sleep(delay, undefined, { signal }).catch(() => {});
      }
    }
  }
}
