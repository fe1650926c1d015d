#!/usr/bin/env node
import { program } from 'commander';
import { StartError } from '#libs/platform/config.js';
import { VERSION } from '#libs/platform/package.js';
import { addRemoteCommands, explainFailure } from './remote/index.js';

// The server is loaded only by the commands that need it.
const server = () => import('./run.js');

program.name('kinmem').description("One memory shared by a team's code, chat and voice assistants.").version(VERSION);
program.showHelpAfterError('Add --help to see how it is used.').commandsGroup('Run the service:');
program
  .command('serve')
  .description('run the API and the worker in one process')
  .action(async () => (await server()).run('serve'));
program
  .command('api')
  .description('run the API alone, on DATABASE_URL')
  .action(async () => (await server()).run('api'));
program
  .command('worker')
  .description('run a worker alone, on DATABASE_URL')
  .action(async () => (await server()).run('worker'));
program
  .command('migrate')
  .description('bring the database up to date; every start does this too')
  .action(async () => (await server()).migrate());
program
  .command('restore')
  .description('rebuild the embedded database from a backup, in a KINMEM_DATA_DIR that has none')
  .argument('<file>', 'a file from the backups folder')
  .option('--without-erasures', 'go on if the record of erasures is lost; what was erased since then comes back')
  .action(async (file: string, options: { withoutErasures?: boolean }) =>
    (await import('./restore.js')).restore(file, options),
  );
addRemoteCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof StartError) {
    console.error(`Kinmem cannot ${program.args[0] === 'restore' ? 'restore' : 'start'}.\n${error.message}`);
  } else explainFailure(error);
  process.exit(1);
}
