import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar';
import { StartError } from '../config.js';
import { checksumOf, migrationFile } from '../database/migrate.js';
import { RecordFile, recordPath, recordsIn } from '../erasures/record-file.js';
import { MANIFEST_FILE } from './backups.js';
import { syncPath } from './durability.js';
import { EngineThread } from './engine-thread.js';
import { lockFolder } from './folder-lock.js';
import { loadTables, type Manifest, manifestSchema, STAGING } from './table-files.js';

/**
 * Builds the database beside its place and renames it, so that a failed restore leaves none. The record of erasures is in
 * place before that, and the next start repeats them. Returns the copies of the record that were found.
 */
export async function restoreBackup(
  file: string,
  dataDir: string,
  { withoutErasures = false } = {},
): Promise<{ records: string[] }> {
  if (!existsSync(file)) throw new StartError(`There is no file ${file}.`);
  const [folder, work] = [path.resolve(dataDir, 'postgres'), path.resolve(dataDir, 'restoring')];
  let thread: EngineThread | undefined;
  const unlock = await lockFolder(path.resolve(dataDir), (error) => thread?.abort(error));
  const clear = () => rm(work, { recursive: true, force: true });
  try {
    if (existsSync(folder)) {
      throw new StartError(`${folder} holds a database. Move it away, or set KINMEM_DATA_DIR to an empty folder.`);
    }
    await clear();
    const [unpacked, draft] = [path.join(work, STAGING), path.join(work, 'postgres')];
    const manifest = await unpack(file, unpacked).catch((cause: Error) => {
      throw new StartError(`${file} is damaged, or is not a Kinmem backup: ${cause.message}`, { cause });
    });
    await requireKnownMigrations(manifest);
    const record = new RecordFile(recordPath({ KINMEM_DATA_DIR: dataDir }));
    const places = new Set([path.resolve(path.dirname(file)), path.dirname(record.path)]);
    const records = (await Promise.all([...places].map(recordsIn))).flat();
    // A backup that is older than the record may never have had one.
    if (!records.length && manifest.tables.includes('erasures') && !withoutErasures) {
      throw new StartError(
        `There is no ${path.basename(record.path)} beside ${file}, so what was erased or revoked since would come back. ` +
          'Copy the newest one there from the backups folder. If it is lost, add --without-erasures.',
      );
    }

    thread = new EngineThread(draft);
    await load(thread, manifest, unpacked, path.join(draft, STAGING)).catch((cause: Error) => {
      throw new StartError(`${file} could not be loaded: ${cause.message}`, { cause });
    });
    for (const copy of records) await record.add(await new RecordFile(copy).readOn());
    await rename(draft, folder);
    syncPath(path.dirname(folder));
    return { records };
  } finally {
    await clear();
    await unlock();
  }
}

async function unpack(file: string, into: string): Promise<Manifest> {
  await mkdir(into, { recursive: true });
  const unpacking = extract({
    cwd: into,
    strict: true,
    sync: true,
    preserveOwner: false,
    filter: (_, entry) => 'type' in entry && entry.type === 'File',
  });
  // The checksum comes last in the file, so every byte is read before any is trusted.
  await pipeline(createReadStream(file), createGunzip(), unpacking);
  const manifest = path.join(into, MANIFEST_FILE);
  if (!existsSync(manifest)) throw new Error(`it has no ${MANIFEST_FILE}`);
  return manifestSchema.parse(JSON.parse(await readFile(manifest, 'utf8')));
}

async function requireKnownMigrations({ migrations }: Manifest): Promise<void> {
  for (const { name, checksum } of migrations) {
    const sql = existsSync(migrationFile(name)) ? await readFile(migrationFile(name), 'utf8') : '';
    if (checksumOf(sql) === checksum) continue;
    throw new StartError(`The backup has migration ${name}, from another version of Kinmem. Restore it with that one.`);
  }
}

async function load(thread: EngineThread, manifest: Manifest, unpacked: string, staging: string): Promise<void> {
  try {
    await thread.ready;
    await rename(unpacked, staging);
    await loadTables(thread.connection, manifest);
    await rm(staging, { recursive: true });
  } finally {
    thread.close();
    await thread.ended;
  }
  const failure = await thread.ended;
  if (failure) throw failure;
}
