// Usage: node training/score.mjs FILE [--lexical]
// Runs the built extractor on marked turns. Prints each miss, then the share of turns that came out right, by kind.
import { extractByRules } from '#libs/pipeline/extract/rules/index.js';
import { cachedEmbedder } from './embedder.mjs';
import { MOMENT, overlap, readTurns } from './turns.mjs';

/** Room for a conjunction or a filler at the edge of a mark. */
const SLACK = 6;

function isRight({ text, marks }, candidates) {
  if (marks.length === 0) return candidates.length === 0;
  const kept = candidates.map(({ quote, type }) => {
    const start = text.indexOf(quote);
    return { start, end: start + quote.length, kind: type === 'event' ? 'event' : 'lasting' };
  });
  const covered = (span, others) => others.reduce((sum, other) => sum + overlap(span, other), 0);
  const found = (mark) =>
    2 *
      covered(
        mark,
        kept.filter(({ kind }) => kind === mark.kind),
      ) >=
    mark.end - mark.start;
  return marks.every(found) && kept.every((span) => span.end - span.start - covered(span, marks) <= SLACK);
}

const embedder = process.argv.includes('--lexical') ? null : cachedEmbedder();
const outcomes = {};
for (const turn of readTurns(process.argv[2])) {
  const turns = [{ id: 't', role: 'user', name: null, content: turn.text, ...MOMENT }];
  const { candidates, dropped } = await extractByRules({ turns, earlier: [], project: null }, embedder?.tagger);
  const right = isRight(turn, candidates);
  if (!right)
    console.log(
      turn.line,
      '→',
      candidates.map(({ content, type }) => `[${type}: ${content}]`).join(''),
      dropped.map(({ reason }) => reason).join(),
    );
  (outcomes[turn.marks[0]?.kind ?? 'neither'] ??= []).push(right);
}
await embedder?.close();
for (const [kind, all] of Object.entries(outcomes))
  console.log(`${kind}: ${all.filter(Boolean).length} of ${all.length}`);
