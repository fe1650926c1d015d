// Ranks each set's questions with the product's own functions, on messages alone and with no database, which is quick
// enough for an ablation. sets.mjs describes a set. Build first, with `npm run build`.
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { WEIGHTS } from '#libs/pipeline/recall/weights.js';
import { readSet } from '../speed/corpus.mjs';
import { loadCases, quiet, recall } from './measures.mjs';
import { rounded } from './sets.mjs';
import { Vectors } from './vectors.mjs';

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    ablation: { type: 'boolean' },
    keywords: { type: 'boolean' },
    vectors: { type: 'string', default: join(tmpdir(), 'kinmem-recall-vectors.bin') },
  },
});
if (files.length === 0) {
  console.error('Usage: node bench/recall/quality.mjs [--ablation] [--keywords] [--vectors FILE] SET.jsonl...');
  process.exit(2);
}

const vectors = values.keywords ? null : new Vectors(values.vectors);
const table = {};
for (const file of files) {
  const { questions, offTopic } = await loadCases(readSet(file), vectors);
  const note = (row, figure) => {
    (table[row] ??= {})[basename(file, '.jsonl')] = rounded(figure);
  };
  const all = recall(questions, WEIGHTS);
  note('recall', all);
  note('quiet', quiet(offTopic));
  for (const signal of values.ablation ? Object.keys(WEIGHTS) : []) {
    note(`recall without ${signal}`, recall(questions, { ...WEIGHTS, [signal]: 0 }) - all);
  }
}
await vectors?.close();
console.table(table);
