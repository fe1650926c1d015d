import { readdirSync, statSync } from 'node:fs';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { contents } from '../support/client.js';
import { startGateway } from '../support/gateway.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { MAIN, Shell, snippets } from '../support/shell.js';

const service = useKinmem(KEYWORDS_ONLY);

async function asAdmin() {
  const tenant = await service.tenant();
  return { ...tenant, shell: new Shell(tenant.admin) };
}

test("the page's commands run, and an export moves to another tenant once", async () => {
  const { shell } = await asAdmin();
  const printed = await shell.run(snippets('cli.md', 'sh')[0]!);
  expect(printed).toMatch(/^\S{32,}\nRemembered .*\nSCORE .*\n.*I am allergic to peanuts\.\nWrote ada\.jsonl/);
  expect(statSync(`${shell.home}/ada.jsonl`).mode & 0o777).toBe(0o600);

  const other = await service.tenant();
  shell.env.KINMEM_API_KEY = other.admin.key!;
  shell.write('saved.jsonl', `\uFEFF${shell.read('ada.jsonl').replaceAll('\n', '\r\n\r\n')}`);
  expect(await shell.json('kinmem import saved.jsonl')).toMatchObject({ memories: 1 });
  expect(await shell.json('kinmem import ada.jsonl')).toMatchObject({ memories: 0, statements: 0 });
  expect(await shell.run('kinmem export --format csv')).toContain('I am allergic to peanuts.');
  expect(await shell.refusal('kinmem import --user bob ada.jsonl')).toContain('--user is for conversations');
});

test('tenants and keys are managed', async () => {
  const shell = new Shell({ url: service.api.url });
  expect(await shell.refusal('kinmem tenants list')).toContain('KINMEM_ADMIN_KEY');
  shell.write('.kinmem/operator.key', `${service.operatorKey}\n`);
  const { id, admin_key } = await shell.json('kinmem tenants create acme --model-tokens-per-day 5000');
  expect(await shell.json(`kinmem tenants update ${id} --requests-per-minute none`)).toMatchObject({
    suspended: false,
    limits: { requests_per_minute: null, model_tokens_per_day: 5000 },
  });

  shell.env.KINMEM_API_KEY = admin_key;
  const made = await shell.json('kinmem keys create bot --role reader -u ada -p one -p two');
  expect(await shell.run('kinmem keys list')).toMatch(/reader +no +ada +one,two +never +bot/);
  await shell.run(`kinmem keys revoke ${made.id}`);
  expect(await service.operator.withKey(made.key).status('GET', '/v1/status')).toBe(401);

  expect(await shell.refusal(`kinmem tenants delete ${id}`)).toContain('--yes');
  expect(await shell.run('kinmem tenants list')).toContain('acme');
  await shell.run(`kinmem tenants delete ${id} --yes`);
  expect(await service.operator.status('GET', `/v1/admin/tenants/${id}`)).toBe(404);
});

test('stored text cannot drive the terminal, and JSON keeps it whole', async () => {
  const { shell, app } = await asAdmin();
  const { content } = await app.write('ada', 'My oboe \u001b]0;title\u0007 is \u009b2J\r\nold \u202eand 黑色');
  expect(content).toMatch(/\p{Cc}/u);
  const [plain, json] = [
    await shell.run('kinmem search -u ada oboe'),
    await shell.run('kinmem search -u ada oboe --json'),
  ];
  expect(plain.trimEnd().split('\n')).toHaveLength(2);
  expect((plain + json).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(plain).toContain('黑色');
  expect(contents(JSON.parse(json).results)).toEqual([content]);
});

test('a failure says what to do, and a failed export leaves the last one', async () => {
  const { shell } = await asAdmin();
  expect(await shell.refusal('kinmem search tea')).toContain('--user');
  expect(await shell.refusal('KINMEM_API_KEY= kinmem status')).toContain('Set KINMEM_API_KEY');
  expect(await shell.refusal('kinmem import missing.jsonl')).toContain('no such file');

  const cut = { status: 200, headers: { 'content-length': '999', connection: 'close' }, body: '{"record":"header"}\n' };
  const gateway = await startGateway(service.api.url, cut);
  shell.env.KINMEM_URL = gateway.url;
  shell.write('out/last.jsonl', 'whole');
  expect(await shell.refusal('kinmem export out/last.jsonl')).toContain('broke off');
  expect([readdirSync(`${shell.home}/out`), shell.read('out/last.jsonl')]).toEqual([['last.jsonl'], 'whole']);
  gateway.close();
  expect(await shell.refusal('kinmem status')).toContain('KINMEM_URL');
});

describe('importing conversations', () => {
  const lines = (...values: object[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

  test('keeps their times, and adds nothing again however the file is saved', async () => {
    const { shell, app } = await asAdmin();
    await app.say('ada', 'I live in Porto.');
    const [file] = snippets('cli.md', 'jsonl');
    shell.write('chats.jsonl', file!);
    expect(await shell.run(snippets('cli.md', 'sh')[1]!)).toContain('Messages added: 3.');
    expect((await app.messages('ada', 'moving'))[0]).toMatchObject({ at: '2024-03-05T09:00:00.000Z' });

    shell.write('copy.jsonl', `\uFEFF\r\n${file!.replaceAll('\n', '\r\n \r\n').trimEnd()}`);
    expect(await shell.json('kinmem import -u ada copy.jsonl')).toEqual({ accepted: 0, duplicates: 3 });
    await app.flush('ada', 'moving');
    const active = contents(await app.memories('ada')).join();
    expect(active).toContain('Porto');
    expect(active).not.toContain('Ghent');
  });

  test('adds nothing again under another key, or with the first key on another machine', async () => {
    const { shell, admin, app } = await asAdmin();
    const elsewhere = new Shell(admin);
    const command = 'kinmem import -u ada chats.jsonl';
    for (const each of [shell, elsewhere]) each.write('chats.jsonl', snippets('cli.md', 'jsonl')[0]!);
    // A key that is refused leaves no secret behind.
    await shell.refusal(`KINMEM_API_KEY=placeholder ${command}`);
    expect(await shell.json(command)).toEqual({ accepted: 3, duplicates: 0 });
    expect(await shell.json(`KINMEM_API_KEY=${app.key} ${command}`)).toEqual({ accepted: 0, duplicates: 3 });
    // Its data folder cannot be made.
    elsewhere.env.XDG_DATA_HOME = `${elsewhere.home}/chats.jsonl`;
    expect(await elsewhere.json(command)).toEqual({ accepted: 0, duplicates: 3 });
  });

  test('tells like messages of two files apart, and stores their overlap once', async () => {
    const { shell } = await asAdmin();
    const said = (content: string) => ({ role: 'system', content, at: '2024-03-05T00:00:00Z' });
    shell.write('a.jsonl', lines(said('I live in Ghent.'), said('I like tea.')));
    shell.write('b.jsonl', lines(said('I like tea.'), said('I live in Paris.')));
    await shell.run('kinmem import -u ada a.jsonl');
    expect(await shell.json('kinmem import -u ada b.jsonl')).toEqual({ accepted: 1, duplicates: 1 });
  });

  test('keeps every one of many like messages, past the size of a request', async () => {
    const { shell } = await asAdmin();
    const conversation = (count: number, content: string) => ({
      messages: Array.from({ length: count }, () => ({ role: 'system', content })),
    });
    shell.write('many.jsonl', lines(conversation(501, 'go on'), conversation(1, 'go on'), conversation(1, 'go up')));
    const command = 'kinmem import -u ada --at 2024-01-01T00:00Z many.jsonl';
    expect(await shell.json(command)).toEqual({ accepted: 503, duplicates: 0 });
    expect(await shell.json(command)).toEqual({ accepted: 0, duplicates: 503 });
  });

  test('sends nothing from a file with a bad line, and names it', async () => {
    const { shell, app } = await asAdmin();
    const good = (session_id: string) => ({ session_id, role: 'user', content: 'Hello', at: 1_700_000_000 });
    const start = `${lines(good('a'), good('b'))}\n`;
    shell.write('cut.jsonl', `${start}{"role": "us`);
    shell.write('latin.jsonl', Buffer.from(start + lines({ ...good('c'), content: 'café' }), 'latin1'));
    expect(await shell.refusal('kinmem import -u ada cut.jsonl')).toContain('line 4: is not one whole JSON value');
    expect(await shell.refusal('kinmem import -u ada latin.jsonl')).toContain('line 4: is not UTF-8');
    expect(await app.status('GET', '/v1/sessions/a', { user_id: 'ada' })).toBe(404);
  });
});

describe('kinmem mcp', () => {
  async function connect(env: Record<string, string>) {
    const client = new McpClient({ name: 'test', version: '1' });
    onTestFinished(() => client.close());
    const args = [MAIN, 'mcp', '--project', '商店'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));
    return client;
  }

  test("passes on the service's tools, with the project and the time zone", async () => {
    const key = await (await service.tenant()).keyFor('mcp', { user_id: 'ada' });
    const client = await connect({ ...new Shell(key).env, TZ: 'Asia/Shanghai' });
    await client.callTool({ name: 'remember', arguments: { content: 'We use pnpm in this repo.' } });
    await client.callTool({ name: 'remember', arguments: { content: 'I fly to Oslo tomorrow.' } });
    const [trip, rule] = await key.memories('ada');
    expect(rule).toMatchObject({ project: '商店' });
    expect(trip.event_at).toMatch(/T16:00:00/);
    expect(JSON.stringify(await client.callTool({ name: 'search', arguments: { query: 'pnpm' } }))).toContain(rule.id);
  });

  test("gives the service's reason for a refusal", async () => {
    await expect(connect(new Shell((await service.tenant()).app).env)).rejects.toThrow('bound to a user_id');
  });
});
