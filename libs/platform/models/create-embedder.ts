import type { Logger } from 'pino';
import type { Embedder, EmbeddingPurpose, LoadedModel } from './embedder.js';
import { KeptLoaded } from './kept-loaded.js';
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

class BackgroundEmbedder extends KeptLoaded<LoadedModel> implements Embedder {
  constructor(
    readonly model: string,
    log: Logger,
    load: (signal: AbortSignal) => Promise<LoadedModel>,
  ) {
    super({ name: 'embedding model', meanwhile: 'search uses keywords', log, load });
  }

  async embed(texts: string[], purpose: EmbeddingPurpose, signal?: AbortSignal): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    if (!this.ready) throw new Error('The embedding model is not ready');
    return this.loaded!.embed(texts, purpose, signal);
  }
}
