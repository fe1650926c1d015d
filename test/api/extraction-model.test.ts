import { cp, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { createLogger } from '#libs/platform/log.js';
import { DEFAULT_EMBEDDING_MODEL } from '#libs/platform/models/index.js';
import { prepareLocalModel } from '#libs/platform/models/local/local-model.js';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { ModelServer } from '../support/model-server.js';

const cache = await mkdtemp(join(tmpdir(), 'kinmem-test-'));
const emptyHub = await ModelServer.start();
const kinmem = useKinmem({ ...KEYWORDS_ONLY, KINMEM_MODEL_CACHE: cache, HF_ENDPOINT: emptyHub.url() }, ['serve']);
afterAll(() => Promise.all([rm(cache, { recursive: true }), emptyHub.close()]));

/** As an operator does for a machine with no network. */
async function copyCache() {
  const options = {
    model: DEFAULT_EMBEDDING_MODEL,
    cacheDir: process.env.KINMEM_MODEL_CACHE,
    log: createLogger('error'),
  };
  const { tokenizerPath } = await prepareLocalModel(options, new AbortController().signal);
  await cp(dirname(dirname(tokenizerPath)), join(cache, 'copy'), { recursive: true });
  // The service keeps trying to download, and may make the folder again in between.
  await vi.waitFor(async () => {
    await rm(join(cache, 'v1'), { recursive: true, force: true });
    await rename(join(cache, 'copy'), join(cache, 'v1'));
  });
}

test('without the extraction model, status says so and work waits for it', async () => {
  const { app } = await kinmem.tenant();
  await app.write('ada', 'The export timeout is 45 seconds.');
  await app.write('ada', 'The export timeout is 75 seconds.');
  await app.write('ben', 'I have a dentist appointment tomorrow at 3pm.');
  const session = await app.tell('ada', 'I am allergic to peanuts.');
  expect(await app.flush('ada', session, { wait_ms: 1000 })).toBe('pending');
  await expect
    .poll(() => app.get('/v1/status'), PATIENTLY)
    .toMatchObject({ local_model: 'unavailable', pending: 4, failed: 0 });
  expect(await app.get('/health/ready')).toEqual({ status: 'degraded', down: ['extractor'] });
  expect(await app.memories('ada')).toHaveLength(2);

  await copyCache();
  await kinmem.drained(app);
  expect(await app.memories('ben')).toMatchObject([{ type: 'event', event_at: expect.any(String) }]);
  expect(contents(await app.memories('ada'))).toEqual([
    'I am allergic to peanuts',
    'The export timeout is 75 seconds.',
  ]);
});
