import { setMaxListeners } from 'node:events';
import { z } from 'zod';
import type { LoadedModel } from '../embedder.js';
import { ModelFailure } from '../model-failure.js';
import { unitVector } from '../unit-vector.js';
import { callEndpoint } from './call-endpoint.js';
import { openAiClient, type Endpoint } from './sdk-clients.js';

const TIMEOUT_MS = 60_000;
const TEXTS_PER_REQUEST = 32;
/** A token is at least a byte, so this fits the usual limit of 8,192 tokens in any language. */
const MAX_TEXT_BYTES = 8000;
/** Every model takes this much, so a refusal of it has another cause. */
const SHORT_TEXT_BYTES = 100;
/** How servers refuse a text that is too long for their model. The last is llama.cpp's. */
const TOO_LONG_STATUSES = new Set<unknown>([400, 413, 422, 500]);

const embeddingList = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()) })),
});

/** Reaches an OpenAI-compatible endpoint, and learns from a first answer the width that all later ones must have. */
export async function connectEmbeddings(
  endpoint: Endpoint & { model: string },
  closing: AbortSignal,
): Promise<LoadedModel> {
  const client = await openAiClient(endpoint);
  setMaxListeners(0, closing);
  const request = async (texts: string[], width?: number, signal?: AbortSignal) => {
    const body = { model: endpoint.model, input: texts, encoding_format: 'float' as const };
    const answer = await callEndpoint((options) => client.embeddings.create(body, options), TIMEOUT_MS, [
      closing,
      signal,
    ]);
    return readVectors(answer, texts.length, width);
  };
  const [probe] = await request(['ready']);
  return {
    async embed(texts, _purpose, signal) {
      const send = (batch: string[]) => request(batch, probe!.length, signal);
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
        const batch = texts.slice(start, start + TEXTS_PER_REQUEST).map((text) => acceptable(text, MAX_TEXT_BYTES));
        try {
          vectors.push(...(await send(batch)));
        } catch (error) {
          if (!mayBeTooLong(error)) throw error;
          for (const text of batch) vectors.push(...(await halvedUntilTaken(text, send)));
        }
      }
      return vectors;
    },
    async close() {},
  };
}

function mayBeTooLong(error: unknown): boolean {
  return error instanceof ModelFailure && TOO_LONG_STATUSES.has(error.status);
}

function halvedUntilTaken(text: string, send: (batch: string[]) => Promise<Float32Array[]>): Promise<Float32Array[]> {
  return send([text]).catch((error: unknown) => {
    const bytes = Buffer.byteLength(text);
    if (!mayBeTooLong(error) || bytes <= SHORT_TEXT_BYTES) throw error;
    return halvedUntilTaken(acceptable(text, Math.floor(bytes / 2)), send);
  });
}

/** Endpoints refuse a whole request for one text that is empty or too long. */
function acceptable(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return text.slice(0, read).toWellFormed() || ' ';
}

function readVectors(answer: unknown, count: number, width?: number): Float32Array[] {
  const rows = (embeddingList.safeParse(answer).data?.data ?? [])
    .map(({ index, embedding }, position) => ({ index: index ?? position, embedding }))
    .sort((a, b) => a.index - b.index);
  const fits = rows.every((row, at) => row.index === at && row.embedding.length === (width ?? row.embedding.length));
  if (rows.length !== count || !fits) throw new ModelFailure('invalid');
  return rows.map((row) => unitVector(Float32Array.from(row.embedding)));
}
