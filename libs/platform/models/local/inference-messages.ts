import type { EmbeddingPurpose } from '../embedder.js';
import type { Passage, TokenScores } from '../passages.js';
import type { ModelSettings } from './model-settings.js';

export interface InferenceSetup {
  tokenizerPath: string;
  stages: string[];
  settings: ModelSettings;
}

export type InferenceWork = { purpose: EmbeddingPurpose } & (
  { kind: 'embed'; texts: string[] } | { kind: 'score'; inputs: Passage[][] }
);
export type InferenceResult = Float32Array | TokenScores;

export type InferenceRequest = (InferenceWork & { id: number }) | { kind: 'cancel'; id: number } | { kind: 'close' };

/** The thread's first message says that it is ready. All later ones are replies. */
export type InferenceReply = { id: number; results: InferenceResult[] } | { id: number; error: string };
