import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Kinmem, Schemas } from 'kinmem/client';
import { everyItem, remoteCommand } from './command.js';
import { asTenant } from './credentials.js';
import { CommandError, type Output, show, table, withProgress } from './terminal.js';

const POLL_MS = 500;

type Run = Schemas['Rejudging'];

function untilFinished(kinmem: Kinmem, started: Run): Promise<Run> {
  return withProgress(async (report) => {
    for (;;) {
      const { run } = await kinmem.call('GET /v1/rejudging');
      if (run?.requested_at !== started.requested_at) throw new CommandError('The run is no longer on record.');
      if (run.finished_at) return run;
      report(`Judged ${run.judged} of ${run.messages} messages`);
      await sleep(POLL_MS);
    }
  });
}

async function rejudge(options: Output & { user?: string; apply?: boolean; stop?: boolean }): Promise<void> {
  const kinmem = asTenant();
  if (options.stop) {
    await kinmem.call('DELETE /v1/rejudging');
    return show(options, { stopped: true }, ['Stopped. What the run had done stands.']);
  }
  const run = await untilFinished(
    kinmem,
    await kinmem.call('POST /v1/rejudging', { user_id: options.user, preview: !options.apply }),
  );
  const memories = await everyItem(kinmem.list('GET /v1/rejudging/dormant', { limit: 200 }));
  const rows = memories.map(({ user_id, id, content }) => [user_id ?? '-', id, content]);
  const counts = `dormant: ${run.dormant}, proposals withdrawn: ${run.withdrawn}, added: ${run.added}`;
  show(options, { ...run, memories }, [
    ...(rows.length ? table(['USER', 'ID', run.preview ? 'WOULD GO DORMANT' : 'NOW DORMANT'], rows) : []),
    `Judged ${run.judged} of ${run.messages} messages; ${counts}.`,
    ...(run.preview ? ['This was a preview, and nothing has changed. Add --apply to do it.'] : []),
  ]);
}

export function addRejudgeCommand(program: Command): void {
  remoteCommand(program, 'rejudge', 'judge stored conversations again, and preview what would change')
    .option('-u, --user <id>', 'only this user; every user by default')
    .option('--apply', 'make the changes')
    .option('--stop', 'stop the run that is under way')
    .action(rejudge);
}
