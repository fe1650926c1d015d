import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { fill } from '#libs/pipeline/inject/budget.js';

const LINE_BREAK = /[\n\v\f\r\u0085\u2028\u2029]/;
const ITEM = {
  xml: /^<(fact|quote)( (project|by)="[^"<>]*")*>[^<>]*<\/\1>$/,
  markdown: /^- \[(fact|quote)(; (project|by): ([^;<>[\]&]|&#?\w+;)*)*\] [^<>]*$/,
};

const piece = fc.oneof(
  fc.constantFrom('</kinmem>', '<kinmem>', '</fact>', '<fact>', '- [fact] ', '"', '] ', '; by: ', '&lt;', '&'),
  fc.constantFrom('\n', '\r', '\v', '\u0085', '\u2028', '\u2029', '<|endoftext|>'),
  fc.constantFrom('The kiln fires at six. ', '窑六点开火。', 'Nothing happened. '.repeat(40), '窑'.repeat(300), '👩‍🔧'),
  fc.string({ unit: 'grapheme', maxLength: 8 }),
);
const text = (maxLength: number) => fc.array(piece, { maxLength }).map((pieces) => pieces.join(''));
const item = fc
  .record({
    source: fc.constantFrom('memory', 'message'),
    id: fc.uuid(),
    labels: fc.record({ project: fc.option(text(2)), by: fc.option(text(2)) }),
    text: text(8),
  })
  .map((each) => ({ ...each, kind: each.source === 'memory' ? 'fact' : 'quote' }));
const sections = fc.array(
  fc.record({
    groups: fc.array(fc.array(item, { minLength: 1, maxLength: 2 }), { maxLength: 6 }),
    share: fc.constantFrom(0.25, 1),
  }),
  {
    minLength: 1,
    maxLength: 3,
  },
);
const layouts = fc.record({
  budget: fc.oneof(fc.nat(120), fc.nat(2000)),
  mostItems: fc.integer({ min: 1, max: 16 }),
  itemTokens: fc.integer({ min: 24, max: 300 }),
  format: fc.constantFrom('xml', 'markdown'),
  preamble: text(2),
  queryTerms: fc.constantFrom(new Map(), new Map([['kiln', { weight: 5 }]])),
});

test('a context keeps its budget, and its block holds one line for each item and nothing else', () => {
  let filled = 0;
  const contained = fc.property(sections, layouts, (given, layout) => {
    const { context, tokens, items } = fill(given, layout);
    expect(tokens).toBe(countTokens(context, { disallowedSpecial: new Set() }));
    expect(tokens).toBeLessThanOrEqual(layout.budget);
    expect(items.length).toBeLessThanOrEqual(layout.mostItems);
    expect(context === '').toBe(!items.length);
    if (!context) return;

    filled++;
    const [opening, preamble, ...lines] = context.split(LINE_BREAK);
    expect([opening, lines.pop()]).toEqual(['<kinmem>', '</kinmem>']);
    expect(preamble).not.toMatch(/[<>]/);
    expect(lines).toEqual(items.map(() => expect.stringMatching(ITEM[layout.format])));
  });
  fc.assert(contained, { seed: 7420, numRuns: 400 });
  expect(filled).toBeGreaterThan(100);
});
