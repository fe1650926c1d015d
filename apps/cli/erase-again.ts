import { NestFactory } from '@nestjs/core';
import { CoreModule } from '#libs/pipeline/core.module.js';
import { ErasureReplay } from '#libs/pipeline/restore/index.js';
import { findOutstanding } from '#libs/platform/erasures/index.js';
import type { Platform } from '#libs/platform/platform.js';

/** Runs before a process listens or takes a job, so that what a restore brought back is never served. */
export async function eraseAgain(platform: Platform): Promise<void> {
  const outstanding = await findOutstanding(platform.database, platform.erasures.path);
  const { entries } = outstanding;
  if (entries.length) {
    platform.log.info({ erasures: entries.length }, 'Kinmem is repeating the erasures that the database has missed');
    const options = { logger: false, abortOnError: false } as const;
    const core = await NestFactory.createApplicationContext(CoreModule.on(platform), options);
    await core
      .get(ErasureReplay)
      .replay(entries)
      .finally(() => core.close());
  }
  await outstanding.finish();
}
