// Usage: node training/check.mjs [FILE…]   Lists the faults in labelled files, by default all of them, and counts their labels.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readAttributes, readConversations, readRelations } from './labels.mjs';

const filesIn = (name) => {
  const folder = fileURLToPath(new URL(`data/${name}/`, import.meta.url));
  return readdirSync(folder).map((file) => folder + file);
};
const files =
  process.argv.length > 2 ? process.argv.slice(2) : ['conversations', 'relations', 'attributes'].flatMap(filesIn);
const counts = {};
const count = (name) => (counts[name] = (counts[name] ?? 0) + 1);

function report(fault) {
  console.log(fault);
  process.exitCode = 1;
}

for (const file of files) {
  if (file.includes('attributes/')) {
    counts.attributes = (counts.attributes ?? 0) + readAttributes(file, report).length;
    continue;
  }
  if (file.includes('relations/')) {
    for (const { relation } of readRelations(file, report)) count(relation);
    continue;
  }
  for (const { turns } of readConversations(file, report)) {
    const spans = turns.flatMap((turn) => turn.spans);
    count('conversations');
    if (!spans.length) count('with no span');
    for (const span of spans) count(span.kind);
    for (const span of spans) if (span.lead) count('leads');
  }
}
console.log(JSON.stringify(counts));
