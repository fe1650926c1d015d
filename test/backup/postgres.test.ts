import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../platform/embedded/scratch-database.js';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, TestKinmem, useKinmem } from '../support/kinmem.js';
import { createStorage } from '../support/storage.js';
import { backupScript, SUPERUSER } from './restoring.js';

describe.skipIf(!SUPERUSER)('the backup script for Postgres', () => {
  const folder = scratchFolder();
  const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
  const files = () => readdirSync(folder).sort();
  const script = (args: string[], { storage }: TestKinmem, login?: string) =>
    backupScript(args, storage, folder, login);

  it('keeps seven, and restores a database that serves under row-level security', async () => {
    const [{ app }, other] = [await kinmem.tenant(), await kinmem.tenant()];
    await app.say('u1', ['我对花生过敏。', 'I prefer window seats.']);
    const before = await app.memories('u1');
    const old = [1, 2, 3, 4, 5, 6, 7].map((day) => `kinmem-2020-01-0${day}.dump`);
    for (const name of old) writeFileSync(join(folder, name), '');

    await expect(script(['once'], kinmem, kinmem.storage.env.DATABASE_URL)).rejects.toThrow(/row-level security/);
    expect(files()).toEqual(old);
    await script(['once'], kinmem);
    expect(files()).toEqual([...old.slice(1), expect.stringMatching(/^kinmem-[\d-]+\.dump$/), 'kinmem-erasures.jsonl']);
    const dump = join(folder, files().at(-2)!);
    expect(statSync(dump).mode & 0o077).toBe(0);
    await expect(script(['restore', dump], kinmem)).rejects.toThrow(/has tables/);

    const restored = new TestKinmem();
    restored.storage = await createStorage();
    onTestFinished(() => restored.stop().then(() => restored.storage.remove()));
    writeFileSync(join(folder, 'cut'), readFileSync(dump).subarray(0, -200));
    await expect(script(['restore', join(folder, 'cut')], restored)).rejects.toThrow(/nothing has changed/);
    await script(['restore', dump], restored);

    await restored.start(KEYWORDS_ONLY, ['serve']);
    const copy = restored.operator.withKey(app.key);
    expect(before).toHaveLength(2);
    expect(await copy.memories('u1')).toEqual(before);
    await copy.say('u1', 'I live in Porto.');
    expect(contents(await copy.search('u1', '花生 Porto'))).toHaveLength(2);
    expect(await copy.withKey(other.app.key).memories('u1')).toEqual([]);

    const login = new pg.Client(restored.storage.env.DATABASE_URL);
    await login.connect();
    const { rows } = await login
      .query(`SELECT current_setting('is_superuser') AS superuser, count(*)::int AS visible FROM memories`)
      .finally(() => login.end());
    expect(rows).toEqual([{ superuser: 'off', visible: 0 }]);
  });
});
