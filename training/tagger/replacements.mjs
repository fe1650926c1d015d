// Usage: node training/tagger/replacements.mjs EXAMPLES.json
// Writes the examples for the tagger that says whether a remark replaces a memory. Build first.
import { pairText } from '#libs/pipeline/reconcile/replacements.js';
import { labelledPairs } from '../pairs/labelled.mjs';
import { writeExamples } from './write-examples.mjs';

const examples = labelledPairs()
  .filter(({ heldOut }) => !heldOut)
  .map(({ earlier, later, replaces }) => ({ text: pairText(earlier, later), tagAt: () => Number(replaces) }));
await writeExamples(process.argv[2], examples, { tags: 2, epochs: 2, batch: 16, rate: 1e-3 });
