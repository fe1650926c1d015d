import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { inBatches } from '#libs/pipeline/transfer/batches.js';

/** Memories with so many statements each, in lines of 1 MiB. */
function batchesOf(...statements: number[]) {
  const lines = statements
    .flatMap((count, id) => [
      { record: 'memory', ownerId: 'ana', id, mergedInto: null },
      ...Array(count).fill({ record: 'statement', ownerId: 'ana', memoryId: id, kind: 'said' }),
    ])
    .map((value, index) => ({ number: index + 1, bytes: 2 ** 20, value }));
  return Readable.from(inBatches(Readable.from(lines))).toArray();
}

it('holds the lines of one memory together, up to a limit', async () => {
  expect(await batchesOf(127, 127)).toHaveLength(2);
  await expect(batchesOf(1, 128)).rejects.toThrow(/^line 131: .* 128 MiB/);
});
