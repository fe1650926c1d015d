import { z } from 'zod';
import type { Complete, LanguageModelOptions } from '../language-model.js';
import { ModelFailure, type FailureReason } from '../model-failure.js';
import { callEndpoint } from './call-endpoint.js';
import { openAiClient } from './sdk-clients.js';

/** OpenAI's newer models refuse `max_tokens`, while many compatible servers ignore or refuse its successor. */
const OPENAI_HOSTS = /(?:^|\.)(?:openai\.com|azure\.com)$/;

const FAILURES: Record<string, FailureReason> = { length: 'truncated', content_filter: 'refused' };

const textParts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((parts) => parts.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join(''));

const tokens = z.int().min(0);

/** Some servers count thinking only in the total. */
export const chatUsage = z
  .object({ prompt_tokens: tokens, completion_tokens: tokens, total_tokens: tokens.catch(0) })
  .transform(({ prompt_tokens: input, completion_tokens: output, total_tokens: total }) => ({
    input,
    output: Math.max(output, total - input),
  }))
  .optional()
  .catch(undefined);

const chatCompletion = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z
          .object({ content: z.union([z.string(), textParts]).nullish(), refusal: z.string().nullish() })
          .nullish(),
      }),
    )
    .catch([]),
  usage: chatUsage,
});

export async function connectOpenAi(options: LanguageModelOptions): Promise<Complete> {
  const client = await openAiClient(options);
  const { zodResponseFormat } = await import('openai/helpers/zod');
  const limit = OPENAI_HOSTS.test(new URL(client.baseURL).hostname) ? 'max_completion_tokens' : 'max_tokens';
  return async ({ system, prompt, schema, name, maxTokens }) => {
    const body = {
      model: options.model,
      messages: [
        { role: 'system' as const, content: system },
        { role: 'user' as const, content: prompt },
      ],
      response_format: zodResponseFormat(schema, name),
      [limit]: maxTokens,
    };
    const reply = await callEndpoint((call) => client.chat.completions.create(body, call), options.timeoutMs);
    const { choices: [choice] = [], usage } = chatCompletion.safeParse(reply).data ?? {};
    if (!choice && !usage) throw new ModelFailure(reply ? 'invalid' : 'empty');
    return {
      text: choice?.message?.content ?? '',
      failure: choice?.message?.refusal ? 'refused' : FAILURES[choice?.finish_reason ?? ''],
      usage,
    };
  };
}
