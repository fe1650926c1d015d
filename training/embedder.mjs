import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { pino } from 'pino';
import { createEmbedder, DEFAULT_EMBEDDING_MODEL } from '#libs/platform/models/index.js';

const versionOf = (tagger) =>
  createHash('sha256')
    .update(readFileSync(new URL(`../models/${tagger}.safetensors`, import.meta.url)))
    .digest('hex');

/** The default model, with its results kept between runs. It loads only for a text not seen before. */
export function cachedEmbedder() {
  let embedder;
  const caches = new Map();

  function cached(name, compute) {
    const path = join(tmpdir(), `kinmem-training-${name.replace(/\W/g, '-')}.bin`);
    const results = existsSync(path) ? deserialize(readFileSync(path)) : new Map();
    return async (texts) => {
      const missing = [...new Set(texts)].filter((text) => !results.has(text));
      if (missing.length > 0) {
        embedder ??= createEmbedder({ model: DEFAULT_EMBEDDING_MODEL, log: pino({ level: 'warn' }) });
        await embedder.whenReady();
        for (const [index, result] of (await compute(missing)).entries()) results.set(missing[index], result);
        caches.set(path, results);
      }
      return texts.map((text) => results.get(text));
    };
  }

  const taggers = {};
  return {
    model: DEFAULT_EMBEDDING_MODEL,
    embed: cached(DEFAULT_EMBEDDING_MODEL, (texts) => embedder.embed(texts, 'document')),
    tagger: (name, texts) => {
      taggers[name] ??= cached(versionOf(name), (missing) => embedder.tagger(name, missing));
      return taggers[name](texts);
    },
    async close() {
      for (const [path, results] of caches) writeFileSync(path, serialize(results));
      await embedder?.close();
    },
  };
}
