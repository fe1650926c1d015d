import type { z } from 'zod';
import type { FailureReason, TokenUsage } from './model-failure.js';

export interface LanguageModelOptions {
  provider: 'anthropic' | 'openai';
  model: string;
  url?: string;
  apiKey?: string;
  timeoutMs: number;
  /** Added to each request's `maxTokens`. */
  thinkingTokens: number;
}

export interface ModelRequest<T> {
  system: string;
  prompt: string;
  /** An object that strict structured output can express: nullable fields, not optional ones, and no transforms. */
  schema: z.ZodType<T>;
  /** Names the schema, in letters, digits, `_` and `-`. */
  name: string;
  maxTokens: number;
}

export interface LanguageModel {
  readonly model: string;
  /** Makes one call, with no retry. Anything but a whole, valid answer is a `ModelFailure`. */
  ask<T>(request: ModelRequest<T>): Promise<{ answer: T; usage: TokenUsage }>;
}

/** One provider's reply, before its text is read. */
export interface Completion {
  text: string;
  /** Set when the provider says that the text is not a whole answer. */
  failure?: FailureReason;
  usage?: TokenUsage;
}

export type Complete = (request: ModelRequest<unknown>) => Promise<Completion>;
