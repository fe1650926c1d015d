// Usage: node training/tagger/statements.mjs EXAMPLES.json
// Writes the examples for the tagger that marks what is worth keeping in a turn. Build first.
import { TAGS } from '#libs/pipeline/extract/rules/tagger.js';
import { lehmer } from '../random.mjs';
import { parseTurn, trainingTurns } from '../turns.mjs';
import { writeExamples } from './write-examples.mjs';

/** The share of turns that lose their punctuation and capitals, as if they had been spoken. */
const SPOKEN = 0.12;

const random = lehmer(1);
const spoken = ({ line }) => parseTurn(line.toLowerCase().replace(/[,.!?;](?=[\s}>]|$)|[，。！？；、]/g, ''));

const examples = trainingTurns()
  .map((turn) => (random() < SPOKEN ? spoken(turn) : turn))
  .map(({ text, marks }) => ({
    text,
    tagAt: (place) => TAGS.indexOf(marks.find(({ start, end }) => start <= place && place < end)?.kind ?? 'neither'),
  }));
await writeExamples(process.argv[2], examples, { tags: TAGS.length, epochs: 3, batch: 32, rate: 2e-3 });
