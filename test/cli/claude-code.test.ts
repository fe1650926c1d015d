import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { contents } from '../support/client.js';
import { startGateway } from '../support/gateway.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { Shell, snippets } from '../support/shell.js';

const service = useKinmem(KEYWORDS_ONLY);
const LOCAL = 'shop/.claude/settings.local.json';
const PROJECT = 'git.example/acme/shop';
const [CONNECT, DISCONNECT] = snippets('claude-code.md', 'sh') as [string, string];

async function inRepository() {
  const tenant = await service.tenant();
  const shell = new Shell(await tenant.keyFor('claude-code', { user_id: 'ada', team: true }));
  shell.write('shop/src/index.js', '');
  await shell.run('cd shop; git init -q; git remote add origin https://me:sesame@git.example/Acme/Shop.git');
  shell.cwd = join(shell.home, 'shop/src');
  return { ...tenant, shell };
}

/** Runs the installed command as Claude Code does: in a shell with no Kinmem settings, with the event as its input. */
function hooksIn(shell: Shell, settings: string, env = {}) {
  const { hooks } = JSON.parse(shell.read(settings));
  const machine = { TZ: 'Asia/Shanghai', KINMEM_HOOK_TIMEOUT_MS: '60000' };
  return async (event: string, fields: object | string = {}) => {
    const common = { session_id: 'code', transcript_path: '', cwd: shell.cwd, hook_event_name: event };
    const input = typeof fields === 'string' ? fields : JSON.stringify({ ...common, ...fields });
    const options = { input, env: { KINMEM_URL: '', KINMEM_API_KEY: '', ...machine, ...env } };
    return JSON.parse(await shell.run(hooks[event].at(-1).hooks[0].command, options));
  };
}

const given = (hookEventName: string, text: string) => ({
  hookSpecificOutput: { hookEventName, additionalContext: expect.stringContaining(text) },
});

test('connecting keeps other settings, can be repeated and undone, and leaves git nothing to commit', async () => {
  const { shell, admin } = await inRepository();
  const theirs = {
    [LOCAL]: { permissions: { allow: [] }, hooks: { Stop: [{ hooks: [{ type: 'command', command: 'make lint' }] }] } },
    '.claude.json': {
      theme: 'dark',
      projects: { [join(shell.home, 'shop')]: { mcpServers: { other: { url: 'x' } } } },
    },
  };
  for (const [file, value] of Object.entries(theirs)) shell.write(file, JSON.stringify(value));

  shell.env.KINMEM_API_KEY = admin.key!;
  expect(await shell.run(CONNECT)).toContain(`as the project ${PROJECT}.`);
  const first = [shell.read(LOCAL), shell.read('.claude.json')];
  await shell.run(CONNECT);
  expect([shell.read(LOCAL), shell.read('.claude.json')]).toEqual(first);
  expect(JSON.parse(first[0]!).hooks.Stop).toHaveLength(2);
  expect(await shell.run('git status --porcelain --untracked-files=all')).toBe('?? src/index.js\n');
  expect(existsSync(join(shell.home, '.claude'))).toBe(false);

  const { key } = await admin.post('/v1/keys', { name: 'code', role: 'service', user_id: 'ada' });
  await shell.run('kinmem connect claude-code', { env: { KINMEM_API_KEY: key } });
  const holders = (await shell.run(`grep -rlF -e '${key}' "$HOME"`)).trimEnd().split('\n');
  expect(holders).toEqual([expect.stringMatching(/\/kinmem\/claude-code\.json$/)]);
  expect(statSync(holders[0]!).mode & 0o777).toBe(0o600);

  await shell.run(DISCONNECT);
  for (const [file, value] of Object.entries(theirs)) expect(JSON.parse(shell.read(file))).toEqual(value);
  expect(existsSync(holders[0]!)).toBe(false);
});

test('an unfit key or a broken settings file changes nothing', async () => {
  const { shell, app, keyFor } = await inRepository();
  for (const { key } of [app, await keyFor('reader', { role: 'reader', user_id: 'ada' })])
    expect(await shell.refusal(`KINMEM_API_KEY=${key} kinmem connect claude-code`)).toContain('bound to a user');
  shell.write('.claude.json', '{"theme": ');
  expect(await shell.refusal('kinmem connect claude-code')).toContain('.claude.json does not hold a JSON object');
  expect(await shell.run('cd; ls -A . shop')).toBe('.:\n.claude.json\nbin\nshop\n\nshop:\n.git\nsrc\n');
});

test('a session is briefed, given each memory once, briefed again after a compaction, and captured', async () => {
  const { shell, app } = await inRepository();
  await app.write('ada', 'We use pnpm, never yarn.', { project: PROJECT, type: 'convention' });
  await app.write('ada', 'The billing service runs on port 8081.', { project: PROJECT, type: 'fact' });
  await shell.run('kinmem connect claude-code');
  const fire = hooksIn(shell, LOCAL);
  const asking = { prompt: 'Which port does the billing service run on?' };

  expect(await fire('SessionStart', { source: 'startup' })).toEqual(given('SessionStart', 'pnpm'));
  const answer = await fire('UserPromptSubmit', asking);
  expect(answer).toEqual(given('UserPromptSubmit', '8081'));
  expect(JSON.stringify(answer)).not.toContain('pnpm');
  expect(await fire('Stop', { last_assistant_message: 'Let me look.' })).toEqual({});
  expect(await fire('UserPromptSubmit', asking)).toEqual({});
  expect(await fire('SessionStart', { source: 'compact' })).toEqual(given('SessionStart', 'pnpm'));
  expect(await fire('UserPromptSubmit', asking)).toEqual(given('UserPromptSubmit', '8081'));

  const pasted = '<pasted_content id="1">\nI live in Dubai.\n</pasted_content id="1">';
  await fire('UserPromptSubmit', { prompt: `I fly to Oslo tomorrow.\n${pasted}` });
  expect(await fire('SessionEnd', { reason: 'other' })).toEqual({});
  await expect
    .poll(async () => (await app.get('/v1/sessions/code', { user_id: 'ada' })).summary, PATIENTLY)
    .toBeTruthy();
  await app.flush('ada', 'code');
  expect((await app.messages('ada', 'code')).slice(0, 2)).toMatchObject([
    { role: 'user', content: asking.prompt, project: PROJECT, assistant: 'claude-code' },
    { role: 'assistant', content: 'Let me look.' },
  ]);
  expect(await app.memories('ada', { session_id: 'code' })).toMatchObject([
    { content: expect.stringContaining('Oslo'), event_at: expect.stringContaining('T16:00:00') },
  ]);
});

test('what Claude Code submits by itself is marked, and gets no context and no memory', async () => {
  const { shell, app } = await inRepository();
  await app.write('ada', 'We use pnpm, never yarn.', { project: PROJECT, type: 'convention' });
  await shell.run('kinmem connect claude-code');
  const fire = hooksIn(shell, LOCAL);
  const rule = 'Remember that we always use pnpm.';
  const scheduled = `${rule} ${'Check the build. '.repeat(80)}`;
  await fire('Stop', { session_crons: [{ id: 'a', prompt: `${scheduled.slice(0, 1000)}… [+394 chars]` }] });
  const prompts = [
    scheduled,
    `Stop hook feedback:\n${rule}`,
    `This session is being continued from a previous conversation that ran out of context. ${rule}`,
    `<command-name>/review</command-name>\n${rule}`,
    `Base directory for this skill: /skills/tidy\n${rule}`,
    `<task-notification>${rule}</task-notification>`,
  ];
  for (const prompt of prompts) expect(await fire('UserPromptSubmit', { prompt })).toEqual({});
  await app.flush('ada', 'code');
  expect(await app.messages('ada', 'code')).toMatchObject(prompts.map(() => ({ role: 'user', automated: true })));
  expect(await app.memories('ada', { session_id: 'code' })).toEqual([]);

  await fire('Stop', { session_crons: [] });
  expect(await fire('UserPromptSubmit', { prompt: scheduled })).toEqual(given('UserPromptSubmit', 'pnpm'));
  expect(await shell.run(`find "$HOME" -name '*schedules*'`)).toBe('');
});

test('the MCP server that it adds works in the project', async () => {
  const { shell, app } = await inRepository();
  await shell.run('kinmem connect claude-code');
  const server = JSON.parse(shell.read('.claude.json')).projects[join(shell.home, 'shop')].mcpServers.kinmem;
  const client = new McpClient({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...server, cwd: shell.cwd, env: { HOME: shell.home } }));
  await client.callTool({ name: 'remember', arguments: { content: 'We use pnpm in this repo.' } });
  expect(await app.memories('ada')).toMatchObject([{ project: PROJECT }]);
});

test('another folder is captured only after --everywhere, and a worktree is its repository', async () => {
  const { shell, app } = await inRepository();
  await shell.run(`kinmem connect claude-code; mkdir ~/notes
    git -c user.name=a -c user.email=a@b.example commit -qm start --allow-empty; git worktree add -q ~/tree`);
  const say = (settings: string, folder: string, prompt: string) =>
    hooksIn(shell, settings, { CLAUDE_PROJECT_DIR: join(shell.home, folder) })('UserPromptSubmit', { prompt });
  await say(LOCAL, 'tree', 'one');
  await say(LOCAL, 'notes', 'two');
  await shell.run('kinmem connect claude-code --everywhere');
  await say('.claude/settings.json', 'notes', 'three');

  const messages = await app.messages('ada', 'code');
  expect(contents(messages)).toEqual(['one', 'three']);
  expect(messages.map(({ project }) => project)).toEqual([PROJECT, join(shell.home, 'notes')]);
  expect(JSON.parse(shell.read('.claude/settings.json'))).toEqual(JSON.parse(shell.read(LOCAL)));
  expect(await shell.run(DISCONNECT)).toContain('still connected everywhere');
  await shell.run('kinmem disconnect claude-code --everywhere');
  expect(await shell.run(`cd; find . -name '*.json'`)).toBe('');
});

test('a hook lets the prompt through when Kinmem stalls or is down, or its input is broken', async () => {
  const { shell } = await inRepository();
  const gateway = await startGateway(service.api.url);
  await shell.run('kinmem connect claude-code', { env: { KINMEM_URL: gateway.url } });
  const fire = hooksIn(shell, LOCAL, { KINMEM_HOOK_TIMEOUT_MS: '' });
  const notice = (text: string) => ({ systemMessage: expect.stringContaining(text) });

  gateway.faults.push('stall', 'stall');
  expect(await fire('UserPromptSubmit', { prompt: 'Hello' })).toEqual(notice('did not answer'));
  gateway.close();
  expect(await fire('UserPromptSubmit', { prompt: 'Hello' })).toEqual(notice('cannot be reached'));
  expect(await fire('Stop', '{"session')).toEqual(notice('without Kinmem'));
});
