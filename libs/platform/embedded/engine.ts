import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { realFsync, syncPath, syncTree } from './durability.js';
import * as wire from './wire.js';

/** The exit status by which PGlite unwinds from an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

const FATAL_LINE = /^(?:FATAL: +|PANIC: +|(?=but could not open file))(.*)/;

const SETTINGS = [
  'fsync=on',
  // The default, fdatasync, is a no-op that Emscripten offers no hook for.
  'wal_sync_method=fsync',
  'max_wal_size=128MB',
  'min_wal_size=32MB',
  // Nothing else runs during ANALYZE, so it samples 6,000 rows and not 30,000.
  'default_statistics_target=20',
  // Ordinary errors quote users' text, and reach their connection anyway.
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
  'log_line_prefix=',
];

export interface Engine {
  /** Runs one whole request and returns the backend's frames. */
  execute: (request: Buffer[]) => Buffer[];
  close(): Promise<void>;
}

/** Builds the database beside its folder and renames it, so that an interrupted first start leaves no half database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  fs.mkdirSync(draft, { mode: 0o700 });
  await (await PGlite.create({ dataDir: `file://${draft}` })).close();
  syncTree(draft);
  fs.renameSync(draft, folder);
  syncPath(path.dirname(folder));
}

async function start(folder: string, onStderr: (line: string) => boolean): Promise<PGlite> {
  // Given a folder without this file, PGlite would write an empty database over whatever is left.
  if (!fs.existsSync(path.join(folder, 'PG_VERSION'))) throw new Error('it has no PG_VERSION file');
  return PGlite.create({
    dataDir: `file://${folder}`,
    extensions: { vector, realFsync },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
    onStderr,
  });
}

/**
 * PGlite swallows a crash of its backend and feeds it the next message, so the crash is caught on its way out. One
 * during the rollback after an SQL error it does report, but only once more requests may have run.
 */
function watchForCrash(database: PGlite, onCrash: (cause: unknown) => never): void {
  const watched = (step: () => void, isCrash: (cause: unknown) => boolean) => () => {
    try {
      step();
    } catch (cause) {
      if (isCrash(cause)) onCrash(cause);
      throw cause;
    }
  };
  const { Module: backend } = database;
  const isSqlError = (cause: unknown) => (cause as { status?: number }).status === SQL_ERROR_STATUS;
  backend._PostgresMainLoopOnce = watched(backend._PostgresMainLoopOnce, (cause) => !isSqlError(cause));
  backend._PostgresMainLongJmp = watched(backend._PostgresMainLongJmp, () => true);
}

export async function openEngine(folder: string, die: (cause: unknown) => never): Promise<Engine> {
  let lastWords: string | undefined;
  const onCrash = (cause: unknown) => die(lastWords ? new Error(lastWords) : cause);
  if (!fs.existsSync(folder)) await initialise(folder);
  const database = await start(folder, (line) => {
    lastWords = FATAL_LINE.exec(line)?.[1] ?? lastWords;
    return false;
  }).catch(onCrash);
  watchForCrash(database, onCrash);
  return {
    execute(request) {
      const chunks: Buffer[] = [];
      // The backend runs before this call returns; the promise only covers a browser's storage.
      database
        .execProtocolRawStream(Buffer.concat(request), {
          syncToFs: false,
          onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
        })
        .catch(onCrash);
      const { frames } = wire.splitFrames(Buffer.concat(chunks));
      if (!frames.some((frame) => wire.tagOf(frame) === wire.Backend.ready)) onCrash(new Error('it gave no answer'));
      return frames;
    },
    close: () => database.close(),
  };
}
