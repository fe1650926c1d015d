import { expect, test } from 'vitest';
import { inPieces, mentionPattern, mentions } from '#libs/language/text/index.js';

const numbered = (piece: (n: number) => string) => Array.from({ length: 8001 }, (_, n) => piece(n)).join('');

test.each([
  ['words', numbered((n) => `word${n} `)],
  ['one word', numbered((n) => `ab${n}`)],
  ['Chinese', numbered((n) => `第${n}条`)],
  ['emoji', numbered((n) => String.fromCodePoint(0x1f600 + (n % 61), 0x1f400 + (n % 59), 0x1f680 + (n % 53)))],
])('a very long value is matched to its end: %s', (_, value) => {
  expect(mentions('something else', [value])).toBe(false);
  // Deletion passes the pieces, and a context the whole.
  for (const values of [[value], inPieces(value)])
    expect(`<${value}>`.replace(mentionPattern(values), '').replaceAll(' ', '')).toBe('<>');
});
