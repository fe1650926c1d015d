import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { briefReminders } from '#apps/api/mcp/mcp.wire.js';
import { Reminders } from '#libs/pipeline/remind/index.js';
import { type Client, contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { postMcp, toolCall } from '../support/mcp.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);

const user_id = 'u1';

describe('MCP', () => {
  async function connect({ url, key }: Client, headers = {}) {
    const client = new McpClient({ name: 'test', version: '1' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL('/mcp', url), {
        requestInit: { headers: { authorization: `Bearer ${key}`, ...headers } },
      }),
    );
    onTestFinished(() => client.close());
    return {
      tools: async () => (await client.listTools()).tools.map((tool) => tool.name).sort(),
      destructive: async () =>
        (await client.listTools()).tools.filter((tool) => tool.annotations?.destructiveHint).map((tool) => tool.name),
      call: async (name: string, input?: Record<string, unknown>) => {
        const result: any = await client.callTool({ name, arguments: input });
        return result.isError ? { error: result.content[0].text } : JSON.parse(result.content[0].text);
      },
    };
  }

  it('remembers, finds, corrects and forgets', async () => {
    const { app, keyFor } = await kinmem.tenant();
    const mcp = await connect(await keyFor('editor', { user_id }));
    const { memory } = await mcp.call('remember', { content: 'The staging server is called Puffin' });
    expect(await mcp.call('search', { query: 'staging server' })).toMatchObject({
      results: [{ id: memory.id, content: memory.content }],
    });

    const corrected = await mcp.call('correct', { id: memory.id, content: 'The staging server is called Gannet' });
    expect(await app.memories(user_id)).toMatchObject([
      { id: corrected.memory.id, sources: [{ assistant: 'editor' }] },
    ]);
    await mcp.call('forget', { id: corrected.memory.id });
    expect(await app.memories(user_id, { status: 'all' })).toEqual([]);
  });

  it('gives the profile, also to a search for it, and finishes a task', async () => {
    const mcp = await connect(await (await kinmem.tenant()).keyFor('editor', { user_id }));
    await mcp.call('remember', { content: 'I live in Denver' });
    const { memory } = await mcp.call('remember', { content: 'Renew the passport', type: 'task' });
    const found = async (query: string) => contents((await mcp.call('search', { query })).results);
    expect((await mcp.call('profile')).sections).toMatchObject([{ title: 'About you' }, { title: 'To do' }]);
    expect(await found('What do you know about me?')).toEqual(['I live in Denver', 'Renew the passport']);
    expect(await found('What do you know about Postgres?')).toEqual([]);
    expect(await mcp.call('search', { query: '你都记得我什么', limit: 1 })).toMatchObject({ left_out: 1 });
    expect(await found('what do I need to do?')).toEqual(['Renew the passport']);
    await mcp.call('finish_task', { id: memory.id });
    expect(await found('what do I need to do?')).toEqual([]);
  });

  it('marks the tools that take a memory away', async () => {
    const mcp = await connect(await (await kinmem.tenant()).keyFor('editor', { user_id }));
    expect(await mcp.destructive()).toEqual(['correct', 'forget']);
  });

  it('refuses a web page that is not on localhost, with or without a key', async () => {
    const key = await (await kinmem.tenant()).keyFor('editor', { user_id });
    expect(await (await connect(key, { origin: 'http://localhost:6274' })).tools()).toContain('search');
    for (const origin of ['https://example.com', 'http://localhost.example.com', 'null']) {
      await expect(connect(key, { origin })).rejects.toMatchObject({ code: 403 });
      expect((await fetch(`${key.url}/mcp`, { headers: { origin } })).status).toBe(403);
    }
  });

  it('lists reminders, soonest first', async () => {
    const mcp = await connect(await (await kinmem.tenant()).keyFor('editor', { user_id }));
    await mcp.call('remember', { content: 'Dentist', event_at: daysFromNow(3) });
    await mcp.call('remember', { content: 'Flight to Osaka', event_at: daysFromNow(9) });
    expect(contents((await mcp.call('list_reminders')).reminders)).toEqual(['Dentist', 'Flight to Osaka']);
  });

  it('finds the soonest reminder on any page', async () => {
    const mcp = await connect(await (await kinmem.tenant()).keyFor('editor', { user_id }));
    await mcp.call('remember', { content: 'Dentist', event_at: daysFromNow(3) });
    await mcp.call('remember', { content: 'Flight to Osaka', event_at: daysFromNow(9) });
    const reminders = kinmem.api.app.get(Reminders);
    const list = reminders.list.bind(reminders);
    const onePerPage = vi
      .spyOn(reminders, 'list')
      .mockImplementation((actor, status, page) => list(actor, status, { ...page, limit: 1 }));
    onTestFinished(() => onePerPage.mockRestore());
    expect(contents((await mcp.call('list_reminders')).reminders)).toEqual(['Dentist', 'Flight to Osaka']);
  });

  it('shows the soonest 200 reminders, and says how many it leaves out', () => {
    const latestFirst = Array.from({ length: 203 }, (_, n) => 203 - n).map((day) => ({
      memoryId: `day ${day}`,
      eventAt: new Date(daysFromNow(day)),
      allDay: false,
      timezone: 'UTC',
    }));
    const { reminders, left_out } = briefReminders(latestFirst);
    expect([reminders[0]!.id, reminders.at(-1)!.id, left_out]).toEqual(['day 1', 'day 200', 3]);
  });

  it('counts each message of a batch as a request, and refuses too long a batch', async () => {
    const { id, keyFor } = await kinmem.tenant();
    const key = await keyFor('editor', { user_id });
    const batch = (length: number) =>
      postMcp(
        key,
        Array.from({ length }, () => toolCall('search', { query: 'tea' })),
      );
    expect((await batch(101)).body).toMatchObject({ status: 413, detail: expect.stringContaining('100 messages') });

    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { limits: { requests_per_minute: 5 } });
    expect((await batch(3)).body).toHaveLength(3);
    expect((await batch(3)).status).toBe(429);
  });

  it("gives an event's time as its user would say it", async () => {
    const { app, keyFor } = await kinmem.tenant();
    await app.write(user_id, 'Check-up', {
      event_at: '2931-03-11T00:00:00+08:00',
      all_day: true,
      timezone: 'Asia/Shanghai',
    });
    const mcp = await connect(await keyFor('editor', { user_id }));
    expect((await mcp.call('search', { query: 'check-up' })).results).toMatchObject([{ event_at: '2931-03-11' }]);
    expect((await mcp.call('list_reminders')).reminders).toMatchObject([{ event_at: '2931-03-11' }]);
  });

  it("keeps a project's memory in it, and lets the person's follow them", async () => {
    const key = await (await kinmem.tenant()).keyFor('editor', { user_id });
    const [shop, blog] = [
      await connect(key, { 'X-Kinmem-Project': 'shop' }),
      await connect(key, { 'X-Kinmem-Project': 'blog' }),
    ];
    await shop.call('remember', { content: 'We always use pnpm for packages' });
    await shop.call('remember', { content: 'I am allergic to sesame' });
    expect(contents((await blog.call('search', { query: 'pnpm sesame' })).results)).toEqual([
      'I am allergic to sesame',
    ]);
  });

  it("takes the user from the credential alone, and a reader's rights with it", async () => {
    const { app, keyFor } = await kinmem.tenant();
    const { id } = await app.write('u2', 'I collect stamps');
    await expect(connect(app)).rejects.toThrow(/bound to a user/);

    const mcp = await connect(app.withKey((await app.post('/v1/tokens', { user_id })).token));
    expect(await mcp.tools()).toEqual([
      'correct',
      'finish_task',
      'forget',
      'list_reminders',
      'profile',
      'remember',
      'search',
    ]);
    expect(await mcp.call('search', { query: 'stamps' })).toEqual({ results: [] });
    expect(await mcp.call('search', { query: 'stamps', user_id: 'u2' })).toEqual({
      error: expect.stringContaining('user_id'),
    });
    expect(await mcp.call('forget', { id })).toEqual({ error: 'No such memory.' });

    const reader = await connect(await keyFor('viewer', { role: 'reader', user_id: 'u2' }));
    expect(await reader.tools()).toEqual(['list_reminders', 'profile', 'search']);
    expect(await reader.call('forget', { id })).toHaveProperty('error');
    expect(await app.memories('u2')).toHaveLength(1);
  });
});
