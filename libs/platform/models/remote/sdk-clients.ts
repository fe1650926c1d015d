import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';
import { patientFetch } from './patient-fetch.js';

export interface Endpoint {
  url?: string;
  apiKey?: string;
}

/** The SDKs insist on a key, and look for one in the environment, even for a server that needs none. */
const NO_KEY = 'none';

/** Our tasks retry, `callEndpoint` keeps the time, and an SDK's debug log would hold conversations. */
const QUIET = { maxRetries: 0, timeout: 2 ** 31 - 1, fetch: patientFetch, logLevel: 'off' } as const;

export async function openAiClient({ url, apiKey }: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  const baseURL = url || 'https://api.openai.com/v1';
  return withoutVariables('OPENAI_', () => new OpenAI({ ...QUIET, baseURL, apiKey: apiKey || NO_KEY }));
}

export async function anthropicClient({ url, apiKey }: Endpoint): Promise<Anthropic> {
  const { Anthropic } = await import('@anthropic-ai/sdk');
  const baseURL = url || 'https://api.anthropic.com';
  return withoutVariables('ANTHROPIC_', () => new Anthropic({ ...QUIET, baseURL, apiKey: apiKey || NO_KEY }));
}

/** Another program's credentials must not reach our endpoint, and no option stops the SDKs reading custom headers. */
function withoutVariables<T>(prefix: string, construct: () => T): T {
  const environment = process.env;
  process.env = Object.fromEntries(Object.entries(environment).filter(([name]) => !name.startsWith(prefix)));
  try {
    return construct();
  } finally {
    process.env = environment;
  }
}
