import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { z } from 'zod';

const address = (protocol: RegExp, example: string) => z.url({ protocol, error: `must be a URL like ${example}` });
const webAddress = address(/^https?$/, 'https://host/v1');
const secret = z.string().regex(/^[!-~]{32,}$/, 'must be 32 or more ASCII characters, with no spaces');
const port = z.coerce.number().int().min(0).max(65_535);

const schema = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: port.default(7420),
    KINMEM_METRICS_HOST: z.string().default('127.0.0.1'),
    KINMEM_METRICS_PORT: port.optional(),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'must be a URL like postgres://user:password@host/database')
      .optional(),
    REDIS_URL: address(/^rediss?$/, 'redis://host:6379').optional(),
    KINMEM_DATA_DIR: z.string().default('.kinmem'),
    KINMEM_ADMIN_KEY: secret.optional(),
    KINMEM_SECOND_ADMIN_KEY: secret.optional(),
    KINMEM_SIGNING_KEY: secret.optional(),
    KINMEM_SECOND_SIGNING_KEY: secret.optional(),
    KINMEM_WEBHOOK_ALLOW_HOSTS: z
      .string()
      .regex(/^[\w\s.,:[\]-]*$/, 'must be host names or addresses, separated by commas')
      .transform((list) => list.toLowerCase().match(/[^\s,]+/g) ?? [])
      .default([]),
    KINMEM_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
    KINMEM_EMBEDDING_MODEL: z.string().optional(),
    KINMEM_EMBEDDING_URL: webAddress.optional(),
    KINMEM_EMBEDDING_API_KEY: z.string().optional(),
    KINMEM_MODEL_CACHE: z.string().optional(),
    HF_ENDPOINT: webAddress.optional(),
    KINMEM_PROXY_URL: webAddress.optional(),
    KINMEM_PROXY_API_KEY: z.string().optional(),
    KINMEM_LLM_PROVIDER: z.enum(['anthropic', 'openai']).optional(),
    KINMEM_LLM_MODEL: z.string().optional(),
    KINMEM_LLM_URL: webAddress.optional(),
    KINMEM_LLM_API_KEY: z.string().optional(),
    KINMEM_LLM_TIMEOUT_SECONDS: z.coerce.number().positive().max(3600).default(120),
    // With the longest answer that is asked for, the default makes 16,384: the most that GPT-4o accepts.
    KINMEM_LLM_THINKING_TOKENS: z.coerce.number().int().min(0).default(8192),
  })
  .superRefine((values, context) => {
    const needs = (name: keyof typeof values, other: keyof typeof values) => {
      if (values[name] === undefined || values[other] !== undefined) return;
      context.addIssue({ code: 'custom', path: [other], message: `must be set when ${name} is` });
    };
    needs('KINMEM_LLM_PROVIDER', 'KINMEM_LLM_MODEL');
    needs('KINMEM_LLM_MODEL', 'KINMEM_LLM_PROVIDER');
    needs('KINMEM_LLM_URL', 'KINMEM_LLM_MODEL');
    needs('KINMEM_LLM_API_KEY', 'KINMEM_LLM_MODEL');
    needs('KINMEM_PROXY_API_KEY', 'KINMEM_PROXY_URL');
    needs('REDIS_URL', 'DATABASE_URL');
    needs('KINMEM_EMBEDDING_URL', 'KINMEM_EMBEDDING_MODEL');
  });

export type Config = z.infer<typeof schema>;
export const CONFIG_NAMES = Object.keys(schema.shape);

/** A wrong setting, or anything else that the operator must put right before Kinmem can start. */
export class StartError extends Error {}

type Environment = Record<string, string | undefined>;

/** An empty value counts as unset, because compose files and templates pass unset variables on as empty. */
function given(environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
}

export function parseConfig(environment: Environment): Config {
  const result = schema.safeParse(given(environment));
  if (result.success) return result.data;
  throw new StartError(result.error.issues.map((issue) => `${issue.path.join()}: ${issue.message}`).join('\n'));
}

export function loadConfig(): Config {
  const file = existsSync('.env') ? parseEnv(new TextDecoder().decode(readFileSync('.env'))) : {};
  return parseConfig({ ...file, ...given(process.env) });
}
