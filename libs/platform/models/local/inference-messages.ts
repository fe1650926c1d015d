import type { EmbeddingPurpose } from '../embedder.js';
import type { Passage, TokenScores } from '../passages.js';
import type { ModelSettings } from './model-settings.js';

export interface InferenceSetup {
  tokenizerPath: string;
  stages: string[];
  settings: ModelSettings;
}

/** A text is embedded, and the tokens of passages are scored. */
export type InferenceWork = { kind: 'read'; inputs: (string | Passage[])[]; purpose: EmbeddingPurpose };
export type InferenceResult = Float32Array | TokenScores;

export type InferenceRequest = (InferenceWork & { id: number }) | { kind: 'cancel'; id: number } | { kind: 'close' };

/** The thread's first message says that it is ready. All later ones are replies. */
export type InferenceReply = { id: number; results: InferenceResult[] } | { id: number; error: string };
