import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Embedder, EmbeddingPurpose, LoadedModel, Tagger } from './embedder.js';
import { connectEmbeddings } from './remote/embeddings.js';

export interface EmbedderOptions {
  /** A hub name or a folder; with `url`, the name that the endpoint knows. */
  model: string;
  /** The base URL of an OpenAI-compatible API. */
  url?: string;
  apiKey?: string;
  cacheDir?: string;
  hubUrl?: string;
  log: Logger;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** Returns at once. The model loads in the background, and is tried again until it does. */
export function createEmbedder(options: EmbedderOptions): Embedder {
  const { model, url, apiKey } = options;
  const log = options.log.child({ model });
  return new BackgroundEmbedder(model, log, async (signal) => {
    if (url) return connectEmbeddings({ model, url, apiKey }, signal);
    const { loadLocalModel } = await import('./local/local-model.js');
    return loadLocalModel({ ...options, log }, signal);
  });
}

class BackgroundEmbedder implements Embedder {
  unreachable = false;
  private loaded?: LoadedModel;
  private attempt!: Promise<LoadedModel>;
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  constructor(
    readonly model: string,
    private readonly log: Logger,
    private readonly load: (signal: AbortSignal) => Promise<LoadedModel>,
  ) {
    this.running = this.keepLoaded(this.closing.signal);
  }

  get ready(): boolean {
    return this.loaded !== undefined && !this.closing.signal.aborted;
  }

  get tagger(): Tagger | undefined {
    return this.loaded?.tagger;
  }

  async whenReady(): Promise<void> {
    await this.attempt;
    this.closing.signal.throwIfAborted();
  }

  async embed(texts: string[], purpose: EmbeddingPurpose, signal?: AbortSignal): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    if (!this.ready) throw new Error('The embedding model is not ready');
    return this.loaded!.embed(texts, purpose, signal);
  }

  close(): Promise<void> {
    this.closing.abort(new Error('The embedder is closed'));
    return this.running;
  }

  private async keepLoaded(signal: AbortSignal): Promise<void> {
    const closed = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
    let failures = 0;
    while (!signal.aborted) {
      try {
        this.unreachable = false;
        this.attempt = this.load(signal);
        const loaded = (this.loaded = await this.attempt);
        failures = 0;
        this.log.info('The embedding model is ready');
        const lost = await (loaded.lost ? Promise.race([loaded.lost, closed]) : closed);
        this.loaded = undefined;
        if (lost) this.log.error(`The embedding model stopped and is loading again: ${lost.message}`);
        else await loaded.close();
      } catch (error) {
        if (signal.aborted) return;
        this.unreachable = true;
        this.log[failures === 0 ? 'warn' : 'debug'](
          `The embedding model is unavailable, so search uses keywords until it loads. ${(error as Error).message}`,
        );
        const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
        await sleep(delay, undefined, { signal }).catch(() => {});
      }
    }
  }
}
