import { setTimeout as sleep } from 'node:timers/promises';
import type { EmbeddingPurpose } from './embedder.js';
import { KeptLoaded } from './kept-loaded.js';
import type { LocalOptions } from './local/local-model.js';
import type { LoadedReader, Passage, TokenScores } from './passages.js';

export const READER_STATES = ['ready', 'loading', 'unavailable'] as const;

export class ReaderUnavailable extends Error {
  constructor() {
    super('The extraction model is not loaded yet. GET /v1/status shows its state.');
  }
}

/** Kinmem's own trained model, which scores each token of a text. It runs here, whatever embeds. */
export class Reader extends KeptLoaded<LoadedReader> {
  /** `options.model` is the embedding model's setting, which may name a folder that spares a download. */
  constructor(options: LocalOptions) {
    const load = async (signal: AbortSignal) => (await import('./local/local-model.js')).loadReader(options, signal);
    super({ name: 'extraction model', meanwhile: 'new messages wait to be judged', log: options.log, load });
  }

  get state(): (typeof READER_STATES)[number] {
    return this.ready ? 'ready' : this.unreachable ? 'unavailable' : 'loading';
  }

  /** Waits for the attempt under way, if there is one. */
  async readyWithin(ms: number): Promise<boolean> {
    if (!this.ready) await Promise.race([this.whenReady().catch(() => {}), sleep(ms, undefined, { ref: false })]);
    return this.ready;
  }

  async read(inputs: Passage[][], purpose: EmbeddingPurpose = 'document'): Promise<TokenScores[]> {
    if (!inputs.length) return [];
    if (!this.ready) throw new ReaderUnavailable();
    return this.loaded!.read(inputs, purpose);
  }
}
