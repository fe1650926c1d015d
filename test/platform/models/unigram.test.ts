import { expect, it } from 'vitest';
import { Unigram } from '#libs/platform/models/local/unigram.js';

const scores = { '<unk>': 0, '<s>': 0, a: -3, b: -3, c: -9, ab: -2, bc: -2, '🚀': -5, s: -3 };
const pieces = Object.keys(scores);
const unigram = new Unigram(Object.entries(scores), 0, [0, 1]);

it.each([
  ['ab', ['ab']],
  ['abc', ['a', 'bc']],
  ['a🚀', ['a', '🚀']],
  ['a𠮷x\ud800b', ['a', '<unk>', 'b']],
  ['<s>', ['<unk>', 's', '<unk>']],
  ['', []],
])('splits %j into its likeliest pieces', (word, expected) => {
  expect(unigram.split(word).map(({ id }) => pieces[id])).toEqual(expected);
});
