import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { v7 } from 'uuid';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Exports } from '#libs/pipeline/transfer/index.js';
import { type Client, contents, daysFromNow, EVERYTHING } from '../support/client.js';
import { KEYWORDS_ONLY, type TestTenant, useKinmem } from '../support/kinmem.js';
import { exported, importInto, join, NDJSON, NOTHING, only, parse, records, tryImport } from './lines.js';

const kinmem = useKinmem(KEYWORDS_ONLY);
let source: TestTenant;
let sample: any[];

const edited = (change: (line: any) => unknown) => structuredClone(sample).map((line) => (change(line), line));
const statuses = async (client: Client, user = 'ana') =>
  (await client.memories(user, { status: 'all' })).map((each) => `${each.status} ${each.content}`).sort();
const call = (client: Client, method: string, path: string) =>
  request(client.url + path, { method, headers: { authorization: `Bearer ${client.key}`, 'content-type': NDJSON } });

beforeAll(async () => {
  source = await kinmem.tenant();
  const { app, admin } = source;
  await app.write('ana', 'The export timeout is 45 seconds.', { at: daysFromNow(-9) });
  await app.write('ana', 'The export timeout is 75 seconds.', { at: daysFromNow(-5) });
  await app.write('ana', 'Flight to Osaka', { event_at: daysFromNow(20), pinned: true });
  const turns = [
    '我对花生过敏。',
    'Please help me migrate the billing tables.\u2028We still need to update the indexes.',
  ];
  await app.say('ana', turns, { session_id: 'chat', end: true, timezone: 'Asia/Shanghai', at: daysFromNow(-2) });
  await app.say('ana', 'We always use pnpm in this repo.', { session_id: 'code', project: 'atlas', end: true });
  await app.write('bo', 'I live in Porto.');
  await admin.write('bo', 'Releases go out on Tuesdays.', { visibility: 'team' });
  sample = await exported(admin);
});

describe('an export', () => {
  it("holds one user's records, one key's projects, or for an admin everything, and is audited", async () => {
    const owners = (lines: any[]) => new Set(lines.slice(1, -1).map((line) => line.user_id));
    expect(owners(sample)).toEqual(new Set([null, 'ana', 'bo']));
    expect([sample[0], sample.at(-1)]).toMatchObject([{ record: 'header', version: 2 }, { record: 'end' }]);
    expect(join(sample)).not.toMatch(/"[a-z]+[A-Z]\w*":/);
    expect(owners(await exported(source.app, { user_id: 'bo' }))).toEqual(new Set(['bo']));
    expect(await exported(source.app, { user_id: 'nobody' })).toHaveLength(2);
    expect(await source.app.status('GET', '/v1/export')).toBe(400);

    const bound = await source.keyFor('phone', { user_id: 'bo' });
    expect(owners(await exported(bound))).toEqual(new Set(['bo']));
    expect(await bound.status('GET', '/v1/export', { user_id: 'ana' })).toBe(403);
    const narrow = await source.keyFor('narrow', { projects: ['other'] });
    const seen = await narrow.get('/v1/export', { user_id: 'ana' });
    expect(seen).toContain('花生');
    expect(seen).not.toMatch(/pnpm|atlas/);
    expect(await kinmem.dump(source.id)).toMatch(/audit_entries .*narrow.*GET \/v1\/export.*ana/);
  });

  it('that fails halfway breaks the connection, and has no closing line', async () => {
    const exports = kinmem.api.app.get(Exports);
    const spy = vi.spyOn(exports, 'records').mockImplementation(async function* () {
      yield { record: 'user', ownerId: 'ana', timezone: null };
      await sleep(100);
      throw new Error('the database went away');
    });
    onTestFinished(() => spy.mockRestore());
    for (const format of ['jsonl', 'csv'])
      await expect(source.admin.get('/v1/export', { format })).rejects.toThrow('terminated');
  });

  it('waits for a slow reader without holding anything, and imports although writes went on', async () => {
    const [{ id: tenantId, app, admin }, copy] = [await kinmem.tenant(), await kinmem.tenant()];
    await app.say('ana', Array(24).fill('Hello.'), { session_id: 'bulky', end: true });
    // More than the sockets' buffers take, so the export has to stop among these.
    await kinmem.api.platform.database.transaction({ tenantId, ownerId: 'ana' }, (tx) =>
      tx.message.updateMany({ data: { content: '.'.repeat(1_000_000) } }),
    );
    const doomed = await app.write('ana', 'I live in Wisteria Lane.');

    const [response] = (await once(call(admin, 'GET', '/v1/export').end(), 'response')) as [IncomingMessage];
    await sleep(1500);
    await app.delete(`/v1/memories/${doomed.id}`, { user_id: 'ana' });
    await app.say('ana', 'I am allergic to penicillin.', { session_id: 'later' });
    const text = await readAll(response);
    expect(text.includes('Wisteria')).toBe(false);
    expect(await importInto(copy.admin, text.replace(/\.{9,}/g, '.'))).toMatchObject({ messages: 25, memories: 1 });
    expect(await copy.app.messages('ana', 'later')).toHaveLength(1);
  }, 240_000);

  it('as CSV opens in a spreadsheet, where no cell is a formula', async () => {
    const { app } = await kinmem.tenant();
    const at = '2025-03-01T20:30:00Z';
    for (const content of ['=SUM(A1)', '+1 "a", b', '@x;=2+2', '-3\n=4+4', '＝5+5', '我对花生过敏。'])
      await app.write('=me', content, { at, timezone: 'Asia/Shanghai', project: content.slice(0, 2) });
    const response = await fetch(`${app.url}/v1/export?format=csv&user_id=%3Dme`, {
      headers: { authorization: `Bearer ${app.key}` },
    });
    const csv = Buffer.from(await response.arrayBuffer()).toString();
    expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
    expect(csv).toMatch(/^\ufeff"user_id",/);
    expect(csv.trim().split('\r\n')).toHaveLength(7);
    expect(csv).toContain('"我对花生过敏。","1","1","2025-03-02 04:30"');
    expect(csv).toContain(`"'+1 ""a"", b"`);
    expect(csv).not.toMatch(/(^|[,;\n])"?[=+@＝-]/);
  });
});

describe('an import', () => {
  it('gives the same export again, makes everything searchable, and adds nothing when repeated', async () => {
    const { admin, app } = await kinmem.tenant();
    const added = await importInto(admin, sample);
    expect(added).toMatchObject({ sessions: 2, messages: 3, summaries: 1, memories: 8, statements: 9, reviews: 1 });
    expect(await importInto(admin, sample)).toEqual(NOTHING);
    expect(await importInto(source.admin, sample)).toEqual(NOTHING);
    expect(await records(admin)).toEqual(sample.slice(1));
    const found = await app.search('ana', '花生 billing', EVERYTHING);
    expect(new Set(found.map((each) => each.source))).toEqual(new Set(EVERYTHING.sources));
    expect(await app.context('bo', 'when do releases go out?')).toContain('Tuesdays');
    await app.say('ana', 'Thanks.', { session_id: 'chat' });
    expect(await app.messages('ana', 'chat')).toHaveLength(3);
  });

  it('reads a byte order mark, CRLF, blank lines, no last newline and joined exports alike', async () => {
    const { admin } = await kinmem.tenant();
    const text = join(sample).replaceAll('\n', '\r\n \r\n').trimEnd();
    await importInto(admin, `\ufeff${text}\n\ufeff${text}`);
    expect(await records(admin)).toEqual(sample.slice(1));
  });

  it('names a bad line and its field, and can be repeated once it is put right', async () => {
    const { admin } = await kinmem.tenant();
    const at = sample.findLastIndex((line) => line.record === 'statement');
    const withLine = (line: unknown) => sample.with(at, line);
    const changed = (fields: object) => withLine({ ...sample[at], ...fields });
    const cases: [unknown[] | string | Buffer, string][] = [
      [changed({ confidence: 7 }), `line ${at + 1}: confidence:`],
      [changed({ said_at: daysFromNow(9) }), `line ${at + 1}: said_at:`],
      [changed({ reading: null }), `line ${at + 1}: reading:`],
      [changed({ memory_id: randomUUID() }), `line ${at + 1}: memory_id:`],
      [changed({ user_id: 'ana' }), `line ${at + 1}: user_id:`],
      [changed({ user_id: '\tteam' }), `line ${at + 1}: user_id:`],
      [changed({ colour: 'red' }), 'colour'],
      [withLine(null), `line ${at + 1}: record:`],
      [sample.toSpliced(at, 1), `line ${at}: record: a memory must be followed`],
      [sample.slice(0, -1), `line ${sample.length - 1}: the export is cut short`],
      [join(sample).slice(0, -40), `line ${sample.length - 1}: is not one whole JSON value`],
      [sample.slice(1), 'line 1: record: must be the `header`'],
      [sample.with(0, { ...sample[0], version: 3 }), 'line 1: version: 3 is from a newer Kinmem'],
      [Buffer.from(`\ufeff${join(sample)}`, 'utf16le'), 'line 1: is not UTF-8'],
      ['', 'body: is empty'],
    ];
    for (const [body, detail] of cases)
      expect((await tryImport(admin, body)).body).toMatchObject({
        status: 400,
        detail: expect.stringContaining(detail),
      });
    const long = await tryImport(admin, join([sample[0]]) + 'x'.repeat(30 * 1024 * 1024));
    expect(long.body).toMatchObject({ status: 413, detail: 'line 2: may have 16 MiB' });

    expect(await importInto(admin, sample)).toMatchObject({ messages: 0, memories: 1 });
    expect(await records(admin)).toEqual(sample.slice(1));
  });

  it('is refused before its body is sent unless an admin calls, and takes only its own media type', async () => {
    for (const [client, status] of [
      [source.app, 403],
      [source.app.withKey('nope'), 401],
    ] as const) {
      const upload = call(client, 'POST', '/v1/import').on('error', () => undefined);
      upload.flushHeaders();
      expect((await once(upload, 'response'))[0].statusCode).toBe(status);
      upload.destroy();
    }
    expect((await source.admin.send('POST', '/v1/import', '{}')).body.detail).toContain(NDJSON);
    expect((await source.admin.send('POST', '/v1/memories', '{}', NDJSON)).status).toBe(415);
  });

  it("redacts every text, by the receiving tenant's rules too", async () => {
    const { id, admin, app } = await kinmem.tenant({ confidential_terms: ['Osaka', '花生'] });
    const secret = ' The password is Otter5521x';
    const lines = edited((line) => {
      for (const field of ['goal', 'progress', 'conclusion', 'name', 'failure'])
        if (field in line) line[field] = secret;
      if (line.record === 'summary') line.follow_up = [secret];
      if (line.record === 'message') line.content += `\0${secret}`;
      if (line.reading?.content.includes('Porto')) line.reading.speaker = secret;
      if (line.reading?.content.includes('pnpm')) {
        line.reading.claim = { keys: ['otter5521x'] };
        line.quote += secret;
      }
      if (line.reading?.content.includes('Tuesdays')) line.reading.content += secret;
    });
    const [asking] = only(lines, 'message');
    const answer = { ...asking, id: v7(), external_id: 'answer', position: 1, content: 'Heron7734' };
    const question = { ...answer, id: v7(), external_id: 'question', position: 0, role: 'assistant' };
    const talk = [{ ...question, content: "What's the password?" }, answer].map((each) => ({
      ...each,
      session_id: 'pw',
    }));
    await importInto(admin, lines.toSpliced(-1, 0, ...talk));
    const rows = (await kinmem.dump(id)).split('\n').filter((row) => !row.startsWith('tenants'));
    expect(rows.filter((row) => /otter5521|heron7734|osaka|花生/i.test(row))).toEqual([]);
    expect(contents(await app.memories('ana'))).toContain('Flight to [redacted:confidential]');
  });

  it('takes no status on trust, and links nothing across owners', async () => {
    const { admin, app } = await kinmem.tenant();
    const porto = sample.find((line) => line.content === 'I live in Porto.');
    const lines = edited((line) => {
      if (line.record === 'statement' && line.reading) line.reading.claim = { terms: 7 };
      if (line.record !== 'memory') return;
      Object.assign(line, { status: 'active', content: 'Forged', confidence: 9, superseded_by: porto.id });
      line.rivals.push(
        line.id,
        ...only(sample, 'memory').flatMap((each) => (each.user_id === line.user_id ? [] : each.id)),
      );
      line.merged_into = porto.id;
    });
    await importInto(admin, lines);
    for (const user of ['ana', 'bo']) expect(await statuses(app, user)).toEqual(await statuses(source.app, user));
    expect(await admin.all('/v1/reviews')).toHaveLength(1);

    const { body } = await tryImport(
      admin,
      edited((line) => line.user_id === 'bo' && (line.user_id = 'cy')),
    );
    expect(body.detail).toMatch(/^line \d+: id: is the id of another owner's memory/);
    expect(await statuses(app, 'bo')).toEqual(await statuses(source.app, 'bo'));
  });

  it("joins a user's own memories with no duplicate, and with the later value in force", async () => {
    const { admin, app } = await kinmem.tenant();
    await app.write('ana', 'The export timeout is 60 seconds.', { at: daysFromNow(-7) });
    await app.say('ana', ['我对花生过敏。', 'Good morning.'], { session_id: 'chat' });
    await app.write('bo', 'I live in Lisbon.');
    await admin.write('bo', 'We always use pnpm in this repo.', { visibility: 'team', project: 'atlas' });
    await importInto(admin, sample);
    expect(await importInto(admin, sample)).toEqual(NOTHING);

    const active = await app.memories('ana');
    expect(contents(active).filter((each) => each.includes('timeout'))).toEqual(['The export timeout is 75 seconds.']);
    expect(active.filter((each) => each.content.includes('花生'))).toMatchObject([{ seen_count: 2 }]);
    expect(contents(await app.memories('bo')).filter((each) => each.includes('live'))).toEqual(['I live in Lisbon.']);
    expect(await app.messages('ana', 'chat')).toHaveLength(4);
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  it('keeps a merge, also a rewritten one, unless one of its parts is there already', async () => {
    const [merged, empty, mixed] = [await kinmem.tenant(), await kinmem.tenant(), await kinmem.tenant()];
    const [navy, grey] = ['I like navy blue colour schemes', 'I like dark grey colour schemes'];
    for (const user of ['ana', 'bo']) for (const each of [navy, grey]) await merged.app.write(user, each);
    await merged.admin.post('/v1/maintenance');
    const [{ id }] = await merged.app.memories('bo');
    await merged.app.patch(`/v1/memories/${id}`, {
      user_id: 'bo',
      content: 'I like dark grey or navy blue colour schemes',
    });
    const lines = await exported(merged.admin);
    expect(lines.filter((line) => line.merged_into)).toHaveLength(4);

    await importInto(empty.admin, lines);
    expect(await records(empty.admin)).toEqual(lines.slice(1));
    expect(await empty.app.search('ana', 'navy')).toHaveLength(1);
    await mixed.app.write('ana', navy);
    await importInto(mixed.admin, lines);
    expect(await statuses(mixed.app)).toEqual([`active ${grey}`, `active ${navy}`]);
    expect(await importInto(mixed.admin, lines)).toEqual(NOTHING);
  });

  it('extracts the messages that were waiting, and no others', async () => {
    const { admin, app } = await kinmem.tenant();
    const lines = edited((line) => {
      if (line.record !== 'message') return;
      if (line.session_id === 'code') line.content = 'I prefer aisle seats.';
      else line.extraction = 'pending';
      if (line.content.includes('billing')) line.content = 'I am allergic to penicillin.';
    });
    await importInto(admin, lines);
    await kinmem.drained(app);
    const memories = await app.memories('ana');
    expect(contents(memories).join()).toMatch(/penicillin/);
    expect(contents(memories).join()).not.toMatch(/aisle/);
    expect(memories.filter((each) => each.content.includes('花生'))).toMatchObject([{ seen_count: 1 }]);
  });

  it('carries 2,345 memories of one time, which page once each while more are written', async () => {
    const [{ admin, app }, copy] = [await kinmem.tenant(), await kinmem.tenant()];
    const at = sample.findIndex((line) => line.content === 'I live in Porto.');
    const [memory, statement] = sample.slice(at);
    const made = Array.from({ length: 2345 }, (_, index) => {
      const [id, content] = [v7(), `Crate ${index} is sealed`];
      const reading = { ...statement.reading, content };
      return [
        { ...memory, id },
        { ...statement, id: v7(), memory_id: id, reading, quote: content },
      ];
    });
    await importInto(admin, [sample[0], ...made.flat(), sample.at(-1)]);

    const paged: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await app.get('/v1/memories', { user_id: 'bo', limit: 100, cursor });
      paged.push(...page.items.map((each: any) => each.id));
      cursor = page.next_cursor;
      await app.write('bo', 'A late note', { project: `p${paged.length}` });
    } while (cursor);
    expect(paged.toReversed()).toEqual(made.map(([each]) => each.id));

    const text = await admin.get('/v1/export');
    const padded = text + ' '.repeat(5 * 1024 * 1024);
    expect(await importInto(copy.admin, padded)).toMatchObject({ memories: 2345 + 24 });
    expect(await importInto(copy.admin, text)).toEqual(NOTHING);
    expect(await records(copy.admin)).toEqual(parse(text).slice(1));
  }, 600_000);
});

describe('export, import and export', () => {
  const sentences = [
    ...[30, 60, 90].map((seconds) => `The export timeout is ${seconds} seconds.`),
    ...['navy blue', 'dark grey', 'olive green'].map((colour) => `I like ${colour} colour schemes`),
    '我住在杭州。',
    '我搬到了成都。',
    'We always use pnpm in this repo.',
    'I have a dentist appointment next Friday.',
    'The wifi password is Otter5521, and I prefer tea.',
  ];
  const step = fc.record({
    act: fc.constantFrom(
      'write',
      'write',
      'write',
      'say',
      'team',
      'edit',
      'wrong',
      'doubt',
      'confirm',
      'review',
      'maintain',
    ),
    user: fc.constantFrom('ana', 'ana', 'ana', '李雷'),
    sentence: fc.constantFrom(...sentences),
    daysAgo: fc.constantFrom(0, 3, 3, 100),
    pick: fc.nat(20),
  });

  async function play({ app, admin }: TestTenant, { act, user, sentence, daysAgo, pick }: any) {
    const at = daysFromNow(-daysAgo);
    if (act === 'write') return app.write(user, sentence, { at, confidence: pick % 2 ? 0.5 : 1, pinned: pick === 7 });
    if (act === 'say') return app.say(user, sentence, { at, session_id: `s${pick % 2}`, project: 'atlas', end: true });
    if (act === 'team') return (pick % 2 ? admin : app).write(user, sentence, { at, visibility: 'team' });
    if (act === 'maintain') return admin.post('/v1/maintenance');
    const choices = await (act === 'review' ? admin.all('/v1/reviews') : app.memories(user));
    const id = choices[pick % choices.length]?.id;
    if (!id) return undefined;
    if (act === 'review') return admin.post(`/v1/reviews/${id}`, { decision: pick % 3 ? 'approve' : 'reject' });
    if (act === 'edit') return admin.send('PATCH', `/v1/memories/${id}`, { user_id: user, content: sentence });
    return app.post(`/v1/memories/${id}/feedback`, { user_id: user, verdict: act });
  }

  it('give the same lines, whatever happened before', async () => {
    const identity = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), async (steps) => {
      const [tenant, copy] = [await kinmem.tenant(), await kinmem.tenant()];
      for (const each of steps) await play(tenant, each);
      const lines = await exported(tenant.admin);
      await importInto(copy.admin, lines);
      expect(await records(copy.admin)).toEqual(lines.slice(1));
    });
    await fc.assert(identity, { seed: 7420, numRuns: 8, endOnFailure: true });
  }, 600_000);
});
