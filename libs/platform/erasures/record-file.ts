import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { type Config, StartError } from '../config.js';
import { syncPath } from '../embedded/durability.js';
import { entrySchema, type ErasureEntry } from './entry.js';

const NAME = /^kinmem-erasures(-\w+)?\.jsonl$/;

/**
 * It lies with the backups, so that it is copied along with them. On a server it is named after the database's address,
 * or what is erased in a trial copy would be erased in the original too.
 */
export function recordPath({
  KINMEM_DATA_DIR,
  DATABASE_URL,
}: Pick<Config, 'KINMEM_DATA_DIR' | 'DATABASE_URL'>): string {
  const address = DATABASE_URL?.replace(/^.*@|\?.*$/g, '');
  const suffix = address ? `-${createHash('sha256').update(address).digest('hex').slice(0, 12)}` : '';
  return path.resolve(KINMEM_DATA_DIR, 'backups', `kinmem-erasures${suffix}.jsonl`);
}

export async function recordsIn(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names.filter((name) => NAME.test(name)).map((name) => path.join(folder, name));
}

/** A line that a crash cut short is passed over, since its erasure was not acknowledged. Any other must be understood. */
export function parseEntries(lines: string[], source: string): ErasureEntry[] {
  return lines.flatMap((line) => {
    const json = parseWhole(line);
    if (json === undefined) return [];
    const { data } = entrySchema.safeParse(json);
    if (data) return data;
    throw new StartError(`${source} holds an erasure that is damaged, or is from a newer Kinmem: ${line.slice(0, 60)}`);
  });
}

function parseWhole(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // What a crash leaves is the beginning of a line, or zeros.
    return /^(\{|\0|\s*$)/.test(line) ? undefined : null;
  }
}

/** A copy of the record on disk. It is only ever added to, and several processes may share it. */
export class RecordFile {
  private readonly known = new Set<string>();
  private bytesRead = 0;

  constructor(readonly path: string) {}

  has(id: string): boolean {
    return this.known.has(id);
  }

  /** The entries that have been added since the last call, by any process. */
  async readOn(): Promise<ErasureEntry[]> {
    if (!existsSync(this.path)) return [];
    const added = await text(createReadStream(this.path, { start: this.bytesRead }));
    const entries = parseEntries(added.split('\n'), this.path);
    // Another process may be in the middle of the last line.
    this.bytesRead += Buffer.byteLength(added.slice(0, added.lastIndexOf('\n') + 1));
    for (const { id } of entries) this.known.add(id);
    return entries;
  }

  /** Whether the file is gone or has shrunk. If so, it counts as unread. */
  async wasLost(): Promise<boolean> {
    if (existsSync(this.path) && (await stat(this.path)).size >= this.bytesRead) return false;
    this.known.clear();
    this.bytesRead = 0;
    return true;
  }

  /** Returns once they are on disk. It makes the file even for none, which tells a restore that nothing was erased. */
  async add(entries: ErasureEntry[]): Promise<void> {
    await this.readOn();
    const lines = entries.filter(({ id }) => !this.has(id)).map((entry) => `${JSON.stringify(entry)}\n`);
    const [folder, isNew] = [path.dirname(this.path), !existsSync(this.path)];
    if (!lines.length && !isNew) return;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // The first line break ends any line that a crash cut short.
    await appendFile(this.path, `\n${lines.join('')}`, { mode: 0o600, flush: true });
    if (isNew) for (const each of [folder, path.dirname(folder)]) syncPath(each);
    await this.readOn();
  }
}
