import type { Complete, LanguageModel, LanguageModelOptions } from './language-model.js';
import { ModelFailure } from './model-failure.js';
import { readAnswer } from './read-answer.js';
import { connectAnthropic } from './remote/anthropic-messages.js';
import { connectOpenAi } from './remote/openai-chat.js';

const PROVIDERS = { anthropic: connectAnthropic, openai: connectOpenAi };
const BYTES_PER_TOKEN = 4;

export function createLanguageModel(options: LanguageModelOptions): LanguageModel {
  let connection: Promise<Complete> | undefined;
  return {
    model: options.model,
    async ask(request) {
      const complete = await (connection ??= PROVIDERS[options.provider](options));
      // Servers count a model's thinking toward the limit on its answer.
      const maxTokens = request.maxTokens + options.thinkingTokens;
      const { text, failure, usage: reported } = await complete({ ...request, maxTokens });
      // A server that reports no usage must not escape the daily cap.
      const usage = reported ?? {
        input: estimateTokens(request.system + request.prompt),
        output: estimateTokens(text),
      };
      const reading = failure ? { failure } : readAnswer(text, request.schema);
      if ('failure' in reading) throw new ModelFailure(reading.failure, { usage });
      return { answer: reading.answer, usage };
    },
  };
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
