import path from 'node:path';
import { byId, type Database, DIRECTORY } from '../database/index.js';
import type { ErasureEntry } from './entry.js';
import { parseEntries, RecordFile, recordsIn } from './record-file.js';

/** Where `deploy/backup.sh restore` leaves its copy of the record. It has at least one row until that is dealt with. */
const HANDED_OVER = 'restored.erasures';

async function handedOver(database: Database): Promise<string[]> {
  return database.read(DIRECTORY, async (query) => {
    const tables = await query(`SELECT FROM pg_tables WHERE schemaname || '.' || tablename = $1`, [HANDED_OVER]);
    return tables.length
      ? (await query<{ line: string }>(`SELECT line FROM ${HANDED_OVER}`)).map(({ line }) => line)
      : [];
  });
}

export interface Outstanding {
  /** In the order in which they were made. */
  entries: ErasureEntry[];
  /** Call once all of them have been repeated. */
  finish(): Promise<void>;
}

/** The erasures that a copy of the record knows and the database has not been through. Only a restore leaves any. */
export async function findOutstanding(database: Database, ownFile: string): Promise<Outstanding> {
  const lines = await handedOver(database);
  // A restored database may have a new address, and its file then another name.
  const files = lines.length ? await recordsIn(path.dirname(ownFile)) : [ownFile];
  const copies = await Promise.all(files.map((file) => new RecordFile(file).readOn()));
  const all = [...copies.flat(), ...parseEntries(lines, 'The record that was restored')];
  const entries = new Map(all.map((entry) => [entry.id, entry]));

  const done = await database.transaction(DIRECTORY, (tx) => tx.erasure.findMany({ select: { id: true } }));
  for (const id of done.map(byId)) entries.delete(id);
  return {
    entries: [...entries.values()].sort((a, b) => a.at.getTime() - b.at.getTime() || (a.id < b.id ? -1 : 1)),
    async finish() {
      if (lines.length)
        await database.transaction(DIRECTORY, (tx) => tx.$executeRawUnsafe(`DELETE FROM ${HANDED_OVER}`));
    },
  };
}
