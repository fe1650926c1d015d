import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { createEmbedder, type EmbedderOptions } from '#libs/platform/models/index.js';

/** An embedder that closes with the test, and the lines that it logs. */
export function startEmbedder(options: Omit<EmbedderOptions, 'log'>) {
  const lines: { level: number; msg: string }[] = [];
  const embedder = createEmbedder({ ...options, log: pino({}, { write: (line) => lines.push(JSON.parse(line)) }) });
  onTestFinished(() => embedder.close());
  return { embedder, lines };
}
