import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tag, valuesIn } from '#libs/language/grammar/index.js';

test('tagging keeps technical names whole and splits contractions', () => {
  const lemmas = tag("I don't use Node.js 18.2 or /var/log").map((token) => token.lemma);
  expect(lemmas).toEqual(['i', 'do', 'not', 'use', 'node.js', '18.2', 'or', '/var/log']);
});

test('tagging reads mixed text, and folds traditional characters', () => {
  const tokens = tag('我們住在蘇州，用pnpm');
  expect(tokens.find((token) => token.text === '蘇州')).toMatchObject({ lemma: '苏州', pos: 'PROPN', index: 4 });
  expect(tokens.at(-1)).toMatchObject({ text: 'pnpm', unknown: true });
});

test.each([
  ['I live in Wisteria Lane.', 'Wisteria Lane'],
  ['用户住在蘇州', '蘇州'],
  ['My sister works at Halden', 'Halden'],
  ['the export timeout is 45 seconds', '45 seconds'],
  ['我们的消息队列统一用 RocketMQ', 'RocketMQ'],
  ['I prefer short answers', 'short'],
  ['we use pnpm for packages', 'pnpm'],
])('the value of %s is %s', (text, value) => expect(valuesIn(text).phrases).toEqual([value]));

test("any text's values are word for word from it", () => {
  const piece = fc.oneof(
    fc.constantFrom('I ', 'Ghent', '住在', '𠮷', '__proto__', 'constructor', 'ｇｅｎ', '㍿', ' 45 '),
    fc.string({ unit: 'binary' }),
  );
  const holds = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    for (const phrase of valuesIn(pieces.join('')).phrases) expect(pieces.join('')).toContain(phrase);
  });
  fc.assert(holds, { seed: 7420, numRuns: 500 });
});
