import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { DAY } from '#libs/platform/clock.js';
import { restoreBackup } from '#libs/platform/embedded/restore.js';
import { scratchFolder } from '../platform/embedded/scratch-database.js';
import { Client, contents } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { KinmemProcess } from '../support/process.js';
import { ON_SERVERS } from '../support/storage.js';

describe.skipIf(ON_SERVERS)('a backup of the embedded database', () => {
  const scratch = scratchFolder();
  const kinmem = useKinmem();
  const dataDir = () => kinmem.storage.env.KINMEM_DATA_DIR!;
  function nextBackup() {
    kinmem.clock.advance(DAY);
    return kinmem.api.platform.backups!.ensure(kinmem.clock.now());
  }

  it('taken during writes restores into an empty folder, and serves the same memories', async () => {
    const { app } = await kinmem.tenant();
    await app.say('u1', ['我对花生过敏。', 'Remember: the export timeout is 45 seconds.']);
    await app.write('u1', 'The export timeout is 75 seconds.');
    await kinmem.drained(app);
    const before = await app.memories('u1', { status: 'all' });

    const acknowledged: string[] = [];
    const stop = new AbortController();
    const write = async () => acknowledged.push((await app.write('u2', `Locker ${acknowledged.length} is blue`)).id);
    await write();
    const writing = (async () => {
      while (!stop.signal.aborted) await write();
    })();
    const file = await nextBackup().finally(() => stop.abort());
    await writing;
    expect(statSync(file).mode & 0o077).toBe(0);

    const env = { KINMEM_DATA_DIR: join(scratch, 'restored'), PORT: '0' };
    const restoring = new KinmemProcess(['restore', file], env, scratch);
    expect(await restoring.exited, restoring.output).toBe(0);
    const served = new KinmemProcess(['serve'], env, scratch);
    const copy = new Client(await served.url(), app.key);
    expect(await copy.memories('u1', { status: 'all' })).toEqual(before);
    expect(contents(await copy.search('u1', 'food that I must avoid because of an allergy')).join()).toContain('花生');
    const lockers = await copy.memories('u2', { status: 'all' });
    expect(lockers.map((each) => each.id)).toContain(acknowledged[0]);
    expect(lockers.filter((each) => !acknowledged.includes(each.id) || !each.sources.length)).toEqual([]);
    await copy.write('u1', 'I play the oboe.');
    expect(contents(await copy.search('u1', 'oboe'))).toContain('I play the oboe.');

    // It had none for today.
    await served.printed(/daily backup is written/);
    expect(await served.signal('SIGTERM')).toBe(0);
    await expect(restoreBackup(file, env.KINMEM_DATA_DIR)).rejects.toThrow(/holds a database/);
  }, 300_000);

  it('is one of seven, and holds nothing that was deleted before it', async () => {
    const { app } = await kinmem.tenant();
    const { id } = await app.write('u1', 'I live in Wisteria Lane.');
    expect(gunzipSync(readFileSync(await nextBackup())).includes('Wisteria')).toBe(true);
    await app.delete(`/v1/memories/${id}`, { user_id: 'u1' });

    const folder = join(dataDir(), 'backups');
    writeFileSync(join(folder, 'mine.tar.gz'), '');
    const week: string[] = [];
    while (week.length < 7) week.push(await nextBackup());
    expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([
      ...week,
      join(folder, 'kinmem-erasures.jsonl'),
      join(folder, 'mine.tar.gz'),
    ]);
    for (const file of week) expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/wisteria/i);
  });

  it('is not restored under a running service', async () => {
    const env = { ...KEYWORDS_ONLY, KINMEM_DATA_DIR: dataDir() };
    const restoring = new KinmemProcess(['restore', await nextBackup()], env, scratch);
    expect(await restoring.exited).toBe(1);
    expect(restoring.output).toMatch(/^Kinmem cannot restore.\nAnother Kinmem process/);
  });

  const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes[at]! ^ 1, at, at + 1);
  const renamed = (bytes: Buffer) =>
    gzipSync(Buffer.from(gunzipSync(bytes).toString('latin1').replace('0001_', '9999_'), 'latin1'));
  it.each<[string, (bytes: Buffer) => Buffer, RegExp]>([
    ['cut short', (bytes) => bytes.subarray(0, -20), /is damaged/],
    ['changed in the middle', (bytes) => flipped(bytes, bytes.length >> 1), /is damaged/],
    ['with a wrong checksum', (bytes) => flipped(bytes, bytes.length - 6), /is damaged/],
    ['empty', () => Buffer.alloc(0), /is damaged/],
    ['some other file', () => gzipSync('hello'), /not a Kinmem backup/],
    ['from a newer version', renamed, /migration 9999_/],
  ])('that is %s is refused, and leaves no database', async (_, damage, message) => {
    const [file, folder] = [join(scratch, 'damaged.tar.gz'), join(scratch, 'empty')];
    writeFileSync(file, damage(readFileSync(await nextBackup())));
    await expect(restoreBackup(file, folder)).rejects.toThrow(message);
    expect(['postgres', 'restoring'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
  });
});
