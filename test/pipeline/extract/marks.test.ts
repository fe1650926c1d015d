import { expect, it } from 'vitest';
import { edgesIn } from '#libs/pipeline/extract/rules/marks.js';

it.each([
  ['a run at the start', [0.95, 0.95, 0.95, 0.02, 0.02, 0.02], [3]],
  ['a run in the middle', [0.02, 0.02, 0.98, 0.98, 0.98, 0.02, 0.02], [2, 5]],
  ['one doubtful word in a run', [0.95, 0.95, 0.1, 0.95, 0.95], []],
  ['a weak contrast', [0.6, 0.6, 0.6, 0.4, 0.4], []],
  ['no words', [], []],
])('finds the edges of %s', (_, chances, edges) => {
  expect(edgesIn(chances)).toEqual(edges);
});
