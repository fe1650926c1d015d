import type { Reading } from '#libs/understanding/index.js';
import { type Memory, newId, type Statement } from '#libs/platform/database/index.js';
import type { Held } from './owners.js';
import { asJson, columnsOf } from './reading.js';
import { type StatementKind, unsaid } from './standing.js';

/** Who said something, where and when. */
export type Source = Pick<Statement, 'origin' | 'assistant' | 'saidAt' | 'timezone'> &
  Partial<Pick<Statement, 'authorId' | 'sessionId' | 'messageId' | 'quote' | 'receivedAt'>>;

export interface Saying extends Pick<Statement, 'confidence' | 'requested' | 'standing'> {
  reading: Reading;
  source: Source;
}

// These only append. Call `settle` afterwards, which works out what follows.

export async function addSaying({ tx, key, now }: Held, memoryId: string, saying: Saying): Promise<void> {
  const { reading, confidence, requested, standing, source } = saying;
  const told = { reading: asJson(reading), confidence, requested, standing };
  await tx.statement.createMany({
    data: { ...key, id: newId(), memoryId, kind: 'said', ...told, receivedAt: now, ...source },
  });
}

export async function addRuling(
  { tx, key, now }: Held,
  memoryId: string,
  kind: Exclude<StatementKind, 'said'>,
  source: Source,
  rewording?: Reading,
): Promise<void> {
  const told = { reading: rewording && asJson(rewording), confidence: 1, requested: false, standing: false };
  await tx.statement.createMany({
    data: { ...key, id: newId(), memoryId, kind, ...told, receivedAt: now, ...source, quote: null },
  });
}

export function addMemory(
  { tx, key, now }: Held,
  { reading, source }: Pick<Saying, 'reading' | 'source'>,
  project: string | null,
): Promise<Memory> {
  return tx.memory.create({
    data: {
      ...key,
      id: newId(),
      project,
      ...columnsOf(reading, source.timezone),
      ...unsaid(source),
      status: 'pending',
      updatedAt: now,
    },
  });
}

export async function addRivals({ tx, key }: Held, memoryId: string, rivalIds: string[]): Promise<void> {
  const data = rivalIds
    .filter((id) => id !== memoryId)
    .flatMap((id) => [
      { ...key, memoryId, rivalId: id },
      { ...key, memoryId: id, rivalId: memoryId },
    ]);
  if (data.length) await tx.rivalry.createMany({ data, skipDuplicates: true });
}
