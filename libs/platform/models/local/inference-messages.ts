import type { EmbeddingPurpose, TaggedToken } from '../embedder.js';
import type { ModelSettings } from './model-settings.js';

export interface InferenceSetup {
  tokenizerPath: string;
  stages: string[];
  settings: ModelSettings;
  taggerPath?: string;
}

export type InferenceWork = { kind: 'embed' | 'tag'; texts: string[]; purpose: EmbeddingPurpose };
export type InferenceResult = Float32Array | TaggedToken[];

export type InferenceRequest = (InferenceWork & { id: number }) | { kind: 'cancel'; id: number } | { kind: 'close' };

/** The thread's first message says that it is ready. All later ones are replies. */
export type InferenceReply = { id: number; results: InferenceResult[] } | { id: number; error: string };
