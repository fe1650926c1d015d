import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createLogger } from '#libs/platform/log.js';
import { Reader, ReaderUnavailable } from '#libs/platform/models/index.js';
import { useReader } from '../../support/reader.js';

const reader = useReader();

it('gives each token its place and a row of scores, the same in any company', async () => {
  const input = [
    { text: 'Where do you live?', segment: 1 },
    { text: '我住在 Ghent', segment: 0 },
  ];
  const [[alone], [, together]] = [await reader().read([input]), await reader().read([input.toReversed(), input])];
  const covered = alone!.tokens.map(({ part, start, end }) => input[part]!.text.slice(start, end));
  expect(covered.join('')).toBe('Wheredoyoulive?我住在Ghent');
  expect(alone!.scores.length % covered.length).toBe(0);
  expect(together).toEqual(alone);
});

it('reads the end of an input that has more tokens than the model has positions', async () => {
  const text = '§ % '.repeat(400).trim();
  const [{ tokens }] = (await reader().read([[{ text, segment: 0 }]])) as any;
  expect(tokens).toHaveLength(512);
  expect(tokens.at(-2).end).toBe(text.length);
});

it('says that it is unavailable when its base cannot be had, and reads nothing', async () => {
  const cacheDir = await mkdtemp(join(tmpdir(), 'kinmem-test-'));
  const lost = new Reader({ model: 'off', cacheDir, hubUrl: 'not a URL', log: createLogger('error') });
  onTestFinished(() => lost.close().then(() => rm(cacheDir, { recursive: true })));
  expect(lost.state).toBe('loading');
  expect(await lost.readyWithin(60_000)).toBe(false);
  expect(lost.state).toBe('unavailable');
  await expect(lost.read([[{ text: 'I like tea', segment: 0 }]])).rejects.toThrow(ReaderUnavailable);
});
