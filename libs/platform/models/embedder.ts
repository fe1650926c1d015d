import type { Loaded } from './kept-loaded.js';

/** Queries are served ahead of documents, because someone is waiting for them. */
export type EmbeddingPurpose = 'query' | 'document';

export interface Embedder {
  /** Recorded with each vector. Vectors of different models are never compared. */
  readonly model: string;
  /** False while the model downloads or cannot be reached; `embed` then rejects at once. */
  readonly ready: boolean;
  /** The last attempt to load the model failed. False while it downloads or loads. */
  readonly unreachable: boolean;
  /** Resolves once the model is loaded. Rejects when the current attempt fails, or at once between attempts. */
  whenReady(): Promise<void>;
  /** One unit-length vector for each text, in order. */
  embed(texts: string[], purpose: EmbeddingPurpose, signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** A model that has loaded, here or behind an endpoint. */
export type LoadedModel = Loaded & Pick<Embedder, 'embed'>;
