// Usage: node training/tagger/prepare.mjs EXAMPLES.json
// Splits the training turns into tokens exactly as the product will, and labels each. Build first.
import { writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { asTaggerReads, TAGS } from '#libs/pipeline/extract/rules/tagger.js';
import { DEFAULT_EMBEDDING_MODEL } from '#libs/platform/models/index.js';
import { prepareLocalModel } from '#libs/platform/models/local/local-model.js';
import { loadTokenizer } from '#libs/platform/models/local/tokenizer.js';
import { lehmer } from '../random.mjs';
import { parseTurn, trainingTurns } from '../turns.mjs';

/** The share of turns that lose their punctuation and capitals, as if they had been spoken. */
const SPOKEN = 0.12;
const UNLABELLED = -100;

const random = lehmer(1);
const spoken = ({ line }) => parseTurn(line.toLowerCase().replace(/[,.!?;](?=[\s}>]|$)|[，。！？；、]/g, ''));

const model = DEFAULT_EMBEDDING_MODEL;
const setup = await prepareLocalModel({ model, log: pino({ level: 'warn' }) }, new AbortController().signal);
const tokenizer = await loadTokenizer(setup.tokenizerPath, setup.settings.maxTokens);
const turns = trainingTurns()
  .map((turn) => (random() < SPOKEN ? spoken(turn) : turn))
  .map(({ text, marks }) => {
    const pieces = tokenizer.locate(asTaggerReads(text));
    const kindAt = (place) => marks.find(({ start, end }) => start <= place && place < end)?.kind ?? 'neither';
    return {
      ids: pieces.map(({ id }) => id),
      labels: pieces.map(({ end }) => (end > 0 ? TAGS.indexOf(kindAt(end - 1)) : UNLABELLED)),
    };
  });
writeFileSync(process.argv[2], JSON.stringify({ model, turns }));
console.log(`${turns.length} turns, ${turns.flatMap(({ ids }) => ids).length} tokens.`);
