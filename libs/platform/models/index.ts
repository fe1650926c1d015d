export { createEmbedder, type EmbedderOptions } from './create-embedder.js';
export type { Embedder, EmbeddingPurpose, TaggedToken, Tagger } from './embedder.js';
export { DEFAULT_EMBEDDING_MODEL } from './local/default-model.js';
export { ModelFailure, type FailureReason, type TokenUsage } from './model-failure.js';
export { createLanguageModel } from './create-language-model.js';
export type { LanguageModel, LanguageModelOptions, ModelRequest } from './language-model.js';
export { instructions } from './instructions.js';
export { chatUsage } from './remote/openai-chat.js';
export { patientFetch } from './remote/patient-fetch.js';
