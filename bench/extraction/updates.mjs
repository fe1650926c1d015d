// Usage: node bench/extraction/updates.mjs [--lexical]
// Counts how often a remark retires a memory, on pairs that were never trained on. Build first.
import { readFileSync } from 'node:fs';
import { columnsOf } from '#libs/memory/reading.js';
import { matchReading } from '#libs/pipeline/reconcile/match.js';
import { weigh } from '#libs/pipeline/reconcile/replacements.js';
import { dot } from '#libs/platform/models/index.js';
import { cachedEmbedder } from '../../training/embedder.mjs';
import { labelledPairs, readingOfText } from '../../training/pairs/labelled.mjs';

const NEAREST = 10;
const embedder = cachedEmbedder();
const tagger = process.argv.includes('--lexical') ? undefined : embedder.tagger;

async function remembered(text) {
  const reading = readingOfText(text);
  const memory = {
    ...columnsOf(reading),
    id: text,
    status: 'active',
    supersededBy: null,
    firstSeenAt: new Date(0),
    lastSeenAt: new Date(0),
  };
  return { reading, memory, vector: (await embedder.embed([text]))[0] };
}

/** Narrows the memories as `findRelated` does, to the nearest and those that share a key, and gives the retired texts. */
async function retiredBy(text, memories) {
  const { reading, vector } = await remembered(text);
  const related = memories
    .map((each) => ({ ...each, similarity: dot(each.vector, vector) }))
    .sort((a, b) => b.similarity - a.similarity)
    .filter(({ memory }, place) => place < NEAREST || memory.keys.some((key) => reading.claim.keys.includes(key)));
  const weighed = tagger && (await weigh(reading, related, tagger));
  return matchReading(reading, related, { duplicateAbove: 0.95, saidAt: new Date(), weighed }).rivals.map(
    ({ id }) => id,
  );
}

const outcomes = {};
const count = (name, holds) => (outcomes[name] ??= []).push(holds);

for (const { kind, earlier, later } of labelledPairs().filter(({ heldOut }) => heldOut)) {
  count(`${kind}, one memory`, (await retiredBy(later, [await remembered(earlier)])).length > 0);
}

const rows = readFileSync(new URL('pairs-bank.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.split('|').map((part) => part.trim()));
const bank = [];
for (const [, memory] of rows) if (memory) bank.push(await remembered(memory));
for (const [, memory, remark] of rows.filter((row) => row[2])) {
  if (memory) count(`update, ${bank.length} memories`, (await retiredBy(remark, bank)).includes(memory));
  const others = bank.filter((each) => each.memory.id !== memory);
  count('a change to something not among them', (await retiredBy(remark, others)).length > 0);
}

await embedder.close();
for (const [name, all] of Object.entries(outcomes))
  console.log(`${name}: ${all.filter(Boolean).length} of ${all.length}`);
