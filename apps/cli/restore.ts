import { resolve } from 'node:path';
import { loadConfig, StartError } from '#libs/platform/config.js';
import { restoreBackup } from '#libs/platform/embedded/restore.js';

export async function restore(file: string, options: { withoutErasures?: boolean }): Promise<void> {
  const { DATABASE_URL, KINMEM_DATA_DIR } = loadConfig();
  if (DATABASE_URL) {
    throw new StartError('DATABASE_URL: must be unset. A Postgres server is restored with deploy/backup.sh.');
  }
  const { records } = await restoreBackup(file, KINMEM_DATA_DIR, options);
  console.log(`Restored into ${resolve(KINMEM_DATA_DIR)}.`);
  console.log(
    records.length
      ? `The next start repeats the erasures and revocations in ${records.join(' and ')}.`
      : 'No record of erasures was found. Erase and revoke again whatever was since the backup was made.',
  );
}
