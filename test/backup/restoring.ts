import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import type { Backups } from '#libs/platform/embedded/backups.js';
import { restoreBackup } from '#libs/platform/embedded/restore.js';
import { packageFile } from '#libs/platform/package.js';
import { TestKinmem } from '../support/kinmem.js';
import { createStorage, ON_SERVERS, type Storage } from '../support/storage.js';

export const SUPERUSER = process.env.KINMEM_TEST_SUPERUSER_URL;

export function backupScript(args: string[], { env }: Storage, folder?: string, login = SUPERUSER!) {
  const { hostname: PGHOST, port: PGPORT, username: PGUSER, password: PGPASSWORD } = new URL(login);
  const PGDATABASE = new URL(env.DATABASE_URL!).pathname.slice(1);
  const settings = {
    PATH: process.env.PATH,
    PGHOST,
    PGPORT,
    PGUSER,
    PGPASSWORD,
    PGDATABASE,
    KINMEM_BACKUP_DIR: folder,
  };
  return promisify(execFile)('sh', [packageFile('deploy/backup.sh'), ...args], { env: settings });
}

export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kinmem-backups-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

let day = 0;

/** Makes a backup of the kind that this run uses, and returns its file. */
export async function backUp(storage: Storage, embedded: Backups | null): Promise<string> {
  if (embedded) return embedded.ensure(new Date(Date.UTC(2031, 0, ++day)));
  const folder = newFolder();
  await backupScript(['once'], storage, folder);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.dump'))!,
  );
}

/** Restores into a new database with an empty data folder. The Kinmem that it returns is not started yet. */
export async function restored(file: string, from: TestKinmem, withoutErasures = false): Promise<TestKinmem> {
  const copy = Object.assign(new TestKinmem(), { clock: from.clock, operatorKey: from.operatorKey });
  copy.storage = await createStorage();
  onTestFinished(() => copy.stop().then(() => copy.storage.remove()));
  if (ON_SERVERS)
    await backupScript(['restore', file, ...(withoutErasures ? ['--without-erasures'] : [])], copy.storage);
  else {
    const folder = copy.storage.env.KINMEM_DATA_DIR!;
    rmSync(folder, { recursive: true });
    await restoreBackup(file, folder, { withoutErasures });
  }
  return copy;
}
