import type { EmbeddingPurpose } from './embedder.js';
import type { Loaded } from './kept-loaded.js';
import type { PlacedToken } from './local/tokenizer.js';

/** One part of an input. The model tells parts apart by their segments. */
export interface Passage {
  text: string;
  segment: number;
  /** Instead, for a token that another passage has too. */
  sharedSegment?: number;
}

export interface TokenScores {
  tokens: PlacedToken[];
  /** A row for each token. */
  scores: Float32Array;
}

export interface LoadedReader extends Loaded {
  read(inputs: Passage[][], purpose: EmbeddingPurpose): Promise<TokenScores[]>;
}
