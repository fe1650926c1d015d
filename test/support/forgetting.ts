import { Owners } from '#libs/memory/index.js';
import { forget } from '#libs/pipeline/forget/index.js';
import type { OwnerKey } from '#libs/platform/database/index.js';
import type { TestKinmem } from './kinmem.js';

/** Hands `forget` a request that the user's stored turns hold, so that no extractor's judgement is involved. Returns its session. */
export function askToForget(
  kinmem: TestKinmem,
  key: OwnerKey,
  asking: string,
  { memoryIds = [], said = [] }: { memoryIds?: string[]; said?: string[] },
): Promise<string> {
  return kinmem.api.app.get(Owners).write(key, async (held) => {
    const stretches = [];
    for (const quote of [asking, ...said]) {
      const where = { ...key, role: 'user', content: { contains: quote } };
      const { id, sessionId } = await held.tx.message.findFirstOrThrow({ where, orderBy: { id: 'desc' } });
      stretches.push({ messageId: id, quote, sessionId });
    }
    await forget(held, { request: stretches[0]!, memoryIds, said: stretches.slice(1) });
    return stretches[0]!.sessionId;
  });
}

/** Marks a session's turns as if extraction had found nothing in them. */
export async function skipExtraction(kinmem: TestKinmem, key: OwnerKey, sessionId: string): Promise<void> {
  const data = { extraction: 'done', quotable: true };
  await kinmem.api.app
    .get(Owners)
    .write(key, ({ tx }) => tx.message.updateMany({ where: { ...key, sessionId }, data }));
}
