import { constants, getPriority, setPriority } from 'node:os';
import { SECOND } from '#libs/platform/clock.js';
import { loadConfig } from '#libs/platform/config.js';
import { withoutText } from '#libs/platform/log.js';
import { openPlatform } from '#libs/platform/platform.js';
import { welcome } from './first-tenant.js';
import { operatorKeyFile } from './operator-key.js';
import { type Mode, startService } from './service.js';

/** Work still running by then is safe to cut: the next start finds it in the database. */
const STOP_WITHIN = 25 * SECOND;

function onFatal(error: Error): never {
  console.error(error.message);
  process.exit(1);
}

/** Runs until SIGTERM or SIGINT. */
export async function run(mode: Mode): Promise<void> {
  // On a shared machine, a backlog gives way to the reads that someone is waiting for.
  if (mode === 'worker') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const config = loadConfig();
  const service = await startService(mode, config, { onFatal });
  const { log, clock, backups } = service.platform;
  // Node would print the error's message, which may quote a user's text.
  process.on('uncaughtException', (error) => {
    log.fatal({ error: withoutText(error) }, 'Kinmem has crashed');
    process.exit(1);
  });
  // These stay in place, since npm passes on a Ctrl-C that the terminal has already sent.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  log.info({ url: service.url, metrics: service.metricsUrl, mode }, 'Kinmem is listening');
  const greeting = mode === 'serve' && !config.KINMEM_ADMIN_KEY && (await welcome(service, operatorKeyFile(config)));
  if (greeting) console.log(greeting);
  backups?.start(clock);

  await signalled;
  log.info('Kinmem is finishing the work under way');
  setTimeout(() => onFatal(new Error('Kinmem stopped with work still running.')), STOP_WITHIN).unref();
  await service.stop();
  log.info('Kinmem has stopped');
}

export async function migrate(): Promise<void> {
  const platform = await openPlatform({ ...loadConfig(), KINMEM_EMBEDDING_MODEL: 'off' }, { onFatal });
  await platform.close();
  console.log('The database is up to date.');
}
