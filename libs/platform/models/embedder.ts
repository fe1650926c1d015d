/** Queries are served ahead of documents, because someone is waiting for them. */
export type EmbeddingPurpose = 'query' | 'document';

export interface TaggedToken {
  /** Where it ends in the text. It starts where the one before it ends. */
  end: number;
  /** One for each of the tagger's tags. */
  chances: number[];
}

/** Each has its weights in `models/`. */
export type TaggerName = 'statements' | 'replacements';

/** Reads normalised texts of up to 500 characters. */
export type Tagger = (name: TaggerName, texts: string[]) => Promise<TaggedToken[][]>;

export interface Embedder {
  /** Recorded with each vector. Vectors of different models are never compared. */
  readonly model: string;
  /** False while the model downloads or cannot be reached; `embed` then rejects at once. */
  readonly ready: boolean;
  /** The last attempt to load the model failed. False while it downloads or loads. */
  readonly unreachable: boolean;
  /** The taggers are tunings of the default model, so they are there only while that model runs here. */
  readonly tagger?: Tagger;
  /** Resolves once the model is loaded. Rejects when the current attempt fails, or at once between attempts. */
  whenReady(): Promise<void>;
  /** One unit-length vector for each text, in order. */
  embed(texts: string[], purpose: EmbeddingPurpose, signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** A model that has loaded, here or behind an endpoint. */
export interface LoadedModel extends Pick<Embedder, 'embed' | 'tagger' | 'close'> {
  /** Settles if the model stops working and has to be loaded again. */
  readonly lost?: Promise<Error>;
}
