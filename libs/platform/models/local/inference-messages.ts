import type { EmbeddingPurpose, TaggedToken, TaggerName } from '../embedder.js';
import type { ModelSettings } from './model-settings.js';

export interface InferenceSetup {
  tokenizerPath: string;
  stages: string[];
  settings: ModelSettings;
  /** Holds the taggers, if they fit this model. */
  taggerFolder?: string;
}

/** With no tagger named, the texts are embedded. */
export type InferenceWork = { kind: 'read'; texts: string[]; purpose: EmbeddingPurpose; tagger?: TaggerName };
export type InferenceResult = Float32Array | TaggedToken[];

export type InferenceRequest = (InferenceWork & { id: number }) | { kind: 'cancel'; id: number } | { kind: 'close' };

/** The thread's first message says that it is ready. All later ones are replies. */
export type InferenceReply = { id: number; results: InferenceResult[] } | { id: number; error: string };
