import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Client, contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

/** Within a group, the model tells whether two sentences repeat, replace or stand beside each other. */
const GROUPS = [
  [30, 60, 90].map((seconds) => `The export timeout is ${seconds} seconds.`),
  ['我住在杭州。', '我住在合肥。', '我搬到了成都。', '搬回合肥了。'],
  ['I live in Ghent.', 'I moved to Porto.', 'I no longer live in Ghent.'],
  ['I love jazz.', "I can't stand jazz any more.", 'I love opera.'],
  ['我对头孢过敏。', '我对花粉过敏。'],
  ['We always use pnpm.', 'We always use yarn.', 'We switched from pnpm to npm.'],
  ['Billing runs on port 8081.', 'Search runs on port 8082.', 'Billing runs on port 9090.'],
  ['I take my tea without sugar.', 'No sugar in my tea, ever.', 'I take my tea with sugar.'],
];

/** Statements in the order in which they were said, and another order for them to arrive in. */
const histories = fc
  .subarray(GROUPS, { minLength: 1, maxLength: 2 })
  .chain((groups) => fc.array(fc.constantFrom(...groups.flat()), { minLength: 3, maxLength: 7 }))
  .map((sentences) => sentences.map((sentence, index) => ({ sentence, daysAgo: sentences.length - index })))
  .chain((said) => fc.tuple(fc.constant(said), fc.shuffledSubarray(said, { minLength: said.length })));

type Statement = { sentence: string; daysAgo: number };

async function activeAfter(app: Client, how: string, statements: Statement[]) {
  const user = randomUUID();
  for (const { sentence, daysAgo } of statements) {
    const at = daysFromNow(-daysAgo);
    await (how === 'said' ? app.say(user, sentence, { at }) : app.write(user, sentence, { at }));
  }
  return contents(await app.memories(user)).sort();
}

// The model judges each pair by itself, and its calls on three sentences do not always agree. So this is a score.
it.each([
  ['written', 25],
  ['said', 5],
])(
  'nearly any order of the same %s statements ends in the same active memories',
  { timeout: 600_000 },
  async (how, numRuns) => {
    const { app } = await kinmem.tenant();
    const misses = [];
    for (const [said, arrived] of fc.sample(histories, { seed: 7420, numRuns })) {
      const ends = [await activeAfter(app, how, said), await activeAfter(app, how, arrived)];
      if (ends[0]!.join() !== ends[1]!.join()) misses.push(ends);
    }
    expect(misses.length, JSON.stringify(misses)).toBeLessThanOrEqual(numRuns / 5);
  },
);

it('so does a replacement that is only inferred', async () => {
  const { app } = await kinmem.tenant();
  const said = [
    { sentence: 'We always use yarn.', daysAgo: 2 },
    { sentence: 'We switched from pnpm to bun.', daysAgo: 1 },
  ];
  expect(await activeAfter(app, 'written', said.toReversed())).toEqual(await activeAfter(app, 'written', said));
});
