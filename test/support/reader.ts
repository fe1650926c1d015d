import { afterAll, beforeAll } from 'vitest';
import { createLogger } from '#libs/platform/log.js';
import { DEFAULT_EMBEDDING_MODEL, Reader } from '#libs/platform/models/index.js';

/** The real extraction model, for the file's tests. */
export function useReader(): () => Reader {
  const { KINMEM_MODEL_CACHE: cacheDir, HF_ENDPOINT: hubUrl } = process.env;
  let reader: Reader;
  beforeAll(() => {
    reader = new Reader({ model: DEFAULT_EMBEDDING_MODEL, cacheDir, hubUrl, log: createLogger('error') });
    return reader.whenReady();
  });
  afterAll(() => reader.close());
  return () => reader;
}
