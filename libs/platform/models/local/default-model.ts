import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';

export const DEFAULT_EMBEDDING_MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

/** Pinned, so that processes which download it years apart still write comparable vectors. */
export const DEFAULT_MODEL_REVISION = 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42';

/** Of the converted last layer's graph, which holds that layer's biases. */
const FINGERPRINT = 'ce9999a5e06a821ee0881a9f83d3430071c1843e789b2bb9bc9dd0f2cc5bf964';

/** Goes by the weights, since a copy in a folder can have any name. */
export async function isDefaultModel(stages: string[]): Promise<boolean> {
  return (
    stages.length > 1 &&
    createHash('sha256')
      .update(await readFile(stages.at(-1)!))
      .digest('hex') === FINGERPRINT
  );
}
