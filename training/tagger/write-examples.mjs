import { writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { foldForModel } from '#libs/language/text/index.js';
import { DEFAULT_EMBEDDING_MODEL } from '#libs/platform/models/index.js';
import { prepareLocalModel } from '#libs/platform/models/local/local-model.js';
import { loadTokenizer } from '#libs/platform/models/local/tokenizer.js';

const UNLABELLED = -100;

/** Splits each `text` into tokens exactly as the product will, labels them by `tagAt`, and writes what fit.py reads. */
export async function writeExamples(path, examples, settings) {
  const model = DEFAULT_EMBEDDING_MODEL;
  const setup = await prepareLocalModel({ model, log: pino({ level: 'warn' }) }, new AbortController().signal);
  const tokenizer = await loadTokenizer(setup.tokenizerPath, setup.settings.maxTokens);
  const texts = examples.map(({ text, tagAt }) => {
    const pieces = tokenizer.locate(foldForModel(text));
    return {
      ids: pieces.map(({ id }) => id),
      labels: pieces.map(({ end }) => (end > 0 ? tagAt(end - 1) : UNLABELLED)),
    };
  });
  writeFileSync(path, JSON.stringify({ model, ...settings, texts }));
  console.log(`${texts.length} texts, ${texts.flatMap(({ ids }) => ids).length} tokens.`);
}
