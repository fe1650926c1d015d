// Says each later turn of pairs-bank.txt to a user with one memory and to one with all of them. Build first.
import { extractByRules } from '#libs/pipeline/extract/rules/index.js';
import { matchReading } from '#libs/pipeline/reconcile/match.js';
import { columnsOf } from '#libs/memory/reading.js';
import { readFileSync } from 'node:fs';
import { cachedEmbedder } from '../../training/embedder.mjs';
import { dot, lookUp } from '../../training/pairs/examples.mjs';

const [BEFORE, AFTER] = [new Date('2031-03-04T10:00+08:00'), new Date('2031-03-05T10:00+08:00')];
const embedder = cachedEmbedder();

async function hear(content, at) {
  if (!content) return [];
  const turns = [{ id: 'turn', role: 'user', name: null, content, at, timezone: 'Asia/Shanghai' }];
  const { candidates } = await extractByRules({ turns, earlier: [], project: null }, embedder.tagger);
  const vectors = await embedder.embed(candidates.map((candidate) => candidate.content));
  return candidates.map((reading, index) => ({
    reading,
    vector: vectors[index],
    memory: { ...columnsOf(reading), id: reading.content, status: 'active', supersededBy: null, lastSeenAt: at },
  }));
}

function retiredBy(heard, bank) {
  return heard.flatMap(({ reading, vector }) => {
    const known = bank.map((each) => ({ ...each, similarity: dot(vector, each.vector) }));
    return matchReading(reading, lookUp(reading, known), { duplicateAbove: 0.95, saidAt: AFTER, calibrated: true })
      .rivals;
  });
}

const rows = [];
for (const line of readFileSync(process.argv[2] ?? new URL('pairs-bank.txt', import.meta.url), 'utf8').split('\n')) {
  if (!line || line.startsWith('#')) continue;
  const [kind, memory, turn] = line.split('|').map((part) => part.trim());
  rows.push({ kind, memory, turn, old: await hear(memory, BEFORE), heard: await hear(turn, AFTER) });
}
await embedder.close();

const bank = rows.flatMap(({ old }) => old);
const table = {};
for (const { kind, memory, turn, old, heard } of rows.filter((row) => row.turn)) {
  const isOld = (retired) => old.some((each) => each.memory === retired);
  const others = bank.filter((each) => !old.includes(each));
  const few = [1, 2, 3].map((n) => others[(n * 47 + turn.length * 13) % others.length]);
  const wrong = [...retiredBy(heard, bank), ...retiredBy(heard, others)].filter((retired) => !isOld(retired));
  const outcome = {
    turns: true,
    extracted: heard.length > 0 && (!memory || old.length > 0),
    'replaces, alone': retiredBy(heard, old).length > 0,
    'replaces, in the bank': retiredBy(heard, bank).some(isOld),
    'retires another': retiredBy(heard, bank).some((retired) => !isOld(retired)),
    'retires another, its own missing': retiredBy(heard, others).length > 0,
    'retires 1 of 3 others': retiredBy(heard, few).length > 0,
  };
  const counts = (table[kind] ??= {});
  for (const [name, holds] of Object.entries(outcome)) counts[name] = (counts[name] ?? 0) + Number(holds);
  if (memory && !outcome['replaces, alone'])
    console.log(`missed: ${[...old, ...heard].map(({ reading }) => reading.content).join(' | ')}`);
  for (const { content } of new Set(wrong)) console.log(`wrong: ${content} | ${turn}`);
}
console.log(`${bank.length} memories`);
console.table(table);
