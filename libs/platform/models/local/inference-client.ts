import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { LoadedModel } from '../embedder.js';
import type { LoadedReader, TokenScores } from '../passages.js';
import { ExitGate } from './exit-gate.js';
import type {
  InferenceReply,
  InferenceRequest,
  InferenceResult,
  InferenceSetup,
  InferenceWork,
} from './inference-messages.js';

/** More than any token covers on average, so cutting here loses nothing that the model would have read. */
const CHARACTERS_PER_TOKEN = 16;

/** Loads the model in a thread of its own. */
export async function startInference(setup: InferenceSetup): Promise<LoadedModel & LoadedReader> {
  // The runtime's native library reports usage to its maker unless this is set, which only the main thread can do.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const entry = createRequire(import.meta.url).resolve('#libs/platform/models/local/inference-thread.js');
  const gate = new ExitGate();
  const thread = new Worker(entry, {
    workerData: { setup, gateMemory: gate.memory },
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  process.on('exit', gate.shut);
  const send = (request: InferenceRequest) => thread.postMessage(request);
  const waiting = new Map<number, PromiseCallbacks>();
  let lastId = 0;
  let ended: Error | undefined;

  const lost = new Promise<Error>((resolve) => {
    let reason = new Error('The embedding thread has ended');
    thread.on('error', (error: Error) => (reason = error));
    thread.once('exit', () => {
      ended = reason;
      process.off('exit', gate.shut);
      for (const { reject } of waiting.values()) reject(reason);
      resolve(reason);
    });
  });
  const failure = await Promise.race([lost, new Promise<void>((resolve) => thread.once('message', () => resolve()))]);
  if (failure) throw failure;

  thread.on('message', (reply: InferenceReply) => {
    if ('results' in reply) waiting.get(reply.id)?.resolve(reply.results);
    else waiting.get(reply.id)?.reject(new Error(reply.error));
  });

  async function ask(work: InferenceWork, signal?: AbortSignal): Promise<InferenceResult[]> {
    if (ended) throw ended;
    const id = ++lastId;
    const cancel = () => {
      send({ kind: 'cancel', id });
      waiting.get(id)?.reject(signal?.reason);
    };
    send({ ...work, id });
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
    } finally {
      waiting.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  const longest = setup.settings.maxTokens * CHARACTERS_PER_TOKEN;
  const cut = (text: string) => text.trimStart().slice(0, longest);
  return {
    lost,
    embed: (texts, purpose, signal) =>
      ask({ kind: 'embed', purpose, texts: texts.map(cut) }, signal) as Promise<Float32Array[]>,
    read: (inputs, purpose) => ask({ kind: 'score', purpose, inputs }) as Promise<TokenScores[]>,
    // Asked to end, not terminated: it may be inside a native call.
    async close() {
      send({ kind: 'close' });
      await lost;
    },
  };
}

interface PromiseCallbacks {
  resolve: (results: InferenceResult[]) => void;
  reject: (reason: unknown) => void;
}
