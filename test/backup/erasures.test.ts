import { appendFileSync, copyFileSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Owners } from '#libs/memory/index.js';
import { forget } from '#libs/pipeline/forget/index.js';
import { Backups } from '#libs/platform/embedded/backups.js';
import { createLogger } from '#libs/platform/log.js';
import { packageFile } from '#libs/platform/package.js';
import { Keys, operatorOf } from '#libs/tenancy/index.js';
import { openDatabase } from '../platform/embedded/scratch-database.js';
import { type Client, contents, daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, TestKinmem, useKinmem } from '../support/kinmem.js';
import { createStorage, ON_SERVERS } from '../support/storage.js';
import { backUp, backupScript, newFolder, restored, SUPERUSER } from './restoring.js';

const ENV = { ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' };

const recordOf = (kinmem: TestKinmem) => kinmem.api.platform.erasures.path;
const at = (kinmem: TestKinmem, client: Client) => kinmem.operator.withKey(client.key);
const reply = (content: string) => ({ role: 'assistant', content });
const accepts = async (client: Client) => (await client.status('GET', '/v1/me')) === 200;

/** Restores as after the loss of a machine: on a server, only what the backup script has copied is left. */
async function restoreAndStart(file: string, from: TestKinmem): Promise<TestKinmem> {
  if (ON_SERVERS) await backupScript(['erasures'], from.storage, dirname(file));
  const copy = await restored(file, from);
  // On a server two start at once. Neither is a worker, so nothing can be left to a job.
  await Promise.all((ON_SERVERS ? (['api', 'api'] as const) : (['serve'] as const)).map((mode) => copy.add(mode, ENV)));
  return copy;
}

describe.skipIf(ON_SERVERS && !SUPERUSER)('a restore', () => {
  const kinmem = useKinmem(ENV, ['serve']);
  const backup = () => backUp(kinmem.storage, kinmem.api.platform.backups);

  it('brings back no user, session, tenant, key or webhook that has gone since, and all the rest', async () => {
    const [t, gone] = [await kinmem.tenant(), await kinmem.tenant()];
    const [ana, session_id] = ['ana@example.com', 'divorce-talk'];
    await t.app.say(ana, 'I live in Wisteria Lane.');
    await t.app.say('u2', 'I live in Porto.', { session_id: 'kept' });
    await t.app.say('u2', 'I moved to Utrecht.', { session_id });
    await t.app.put('/v1/sessions/kept/working/door', { user_id: 'u2', value: 'quokka' });
    const rogue = await t.keyFor('rogue', { team: true });
    await rogue.say('u2', 'I am allergic to kiwis.');
    await rogue.write('u3', 'We deploy with Spinnaker.', { visibility: 'team', type: 'convention' });
    await gone.app.say('u1', 'I play the oboe.');
    const [revoked, anas, keyOnly] = [
      await t.admin.post('/v1/keys', { name: 'old', role: 'service' }),
      await t.keyFor('own', { user_id: ana }),
      await t.keyFor('own', { user_id: 'silent' }),
    ];
    const token = async (user_id: string) => t.app.withKey((await t.app.post('/v1/tokens', { user_id })).token);
    const webhook = await t.admin.post('/v1/webhooks', { url: `${kinmem.api.url}/hook`, events: ['reminder.due'] });
    const file = await backup();

    const tokens = [await token(ana), await token('newcomer')];
    for (const user of [ana, 'silent', 'newcomer']) await t.admin.delete(`/v1/users/${encodeURIComponent(user)}`);
    await t.app.delete(`/v1/sessions/${session_id}`, { user_id: 'u2' });
    await t.app.delete('/v1/sessions/kept/working/door', { user_id: 'u2' });
    await t.admin.post('/v1/rollbacks', { assistant: 'rogue', since: daysFromNow(-1) });
    await t.admin.delete(`/v1/keys/${revoked.id}`);
    await t.admin.delete(`/v1/webhooks/${webhook.id}`);
    await kinmem.operator.delete(`/v1/admin/tenants/${gone.id}`);
    expect(readFileSync(recordOf(kinmem), 'utf8')).not.toMatch(/ana@|divorce|rogue|silent|newcomer|door|u2/);

    const copy = await restoreAndStart(file, kinmem);
    for (const client of [t.app.withKey(revoked.key), anas, keyOnly, gone.admin, ...tokens])
      expect(await accepts(at(copy, client))).toBe(false);
    expect(await copy.dump(t.id)).not.toMatch(/wisteria|utrecht|quokka|kiwi|spinnaker|^webhooks /im);
    expect(await copy.dump(gone.id)).toBe('');
    expect(contents(await at(copy, t.app).memories('u2'))).toEqual(['I live in Porto']);
    expect(await at(copy, t.admin).all('/v1/audit', { action: 'user.erase' })).toHaveLength(2);

    // The restored service has the whole record, so the same backup can be restored from it again.
    const lines = (of: TestKinmem) => new Set(readFileSync(recordOf(of), 'utf8').match(/^\{"id":"[^"]+/gm));
    expect(lines(copy)).toEqual(lines(kinmem));
  }, 300_000);

  it('brings back no deleted memory or trace, even of a memory that is newer than the backup', async () => {
    const { id, app } = await kinmem.tenant({ extract_idle_seconds: 300 });
    const user_id = 'u1';
    const diabetes = await app.write(user_id, 'I have type 2 diabetes');
    const dinner = await app.say(
      user_id,
      [
        'Suggest a dinner',
        reply('Because of your diabetes, avoid white rice. Lentil soup is quick. 考虑到你对花生过敏，别点沙爹。'),
      ],
      { end: true },
    );
    const homes = [];
    for (const [index, city] of ['Oslo', 'Ghent', 'Lisbon'].entries())
      homes.push(await app.write(user_id, `I live in ${city}`, { at: daysFromNow(index * 4 - 9) }));
    const waiting = await app.tell(user_id, 'My cat is called Biscotti.');
    const file = await backup();

    await app.flush(user_id, waiting);
    const [cat] = await app.memories(user_id, { session_id: waiting });
    for (const memory of [diabetes, await app.write(user_id, '我对花生过敏'), cat, homes[1]])
      await app.delete(`/v1/memories/${memory.id}`, { user_id });
    expect(readFileSync(recordOf(kinmem), 'utf8')).not.toMatch(/diabet|花生|biscotti|ghent/i);

    const copy = await restoreAndStart(file, kinmem);
    expect(await copy.dump(id)).not.toMatch(/diabet|花生|biscotti|ghent/i);
    const turns = contents(await at(copy, app).messages(user_id, dinner));
    expect(turns).toEqual(contents(await app.messages(user_id, dinner)));
    expect(turns.join()).toContain('Lentil soup');
    expect(contents(await at(copy, app).memories(user_id))).toEqual(['I live in Lisbon']);
  }, 300_000);

  it('keeps a forgetting, unless it was undone', async () => {
    const { id: tenantId, app, admin, keyFor } = await kinmem.tenant();
    /** Hands the request to `forget` itself, so that no extractor's judgement is involved. */
    async function ask(ownerId: string) {
      const memoryIds = (await app.memories(ownerId)).map(({ id }) => id);
      const quote = 'Do as we agreed.';
      const sessionId = await app.say(ownerId, quote);
      await kinmem.api.app.get(Owners).write({ tenantId, ownerId }, async (held) => {
        const { id: messageId } = await held.tx.message.findFirstOrThrow({ where: { ...held.key, sessionId } });
        await forget(held, { request: { messageId, quote }, memoryIds, said: [] });
      });
      await kinmem.drained(app);
    }
    const forgettingOf = async (user_id: string) =>
      `/v1/forgotten/${(await app.all('/v1/forgotten', { user_id }))[0].id}`;
    const medicines = { stays: 'sertraline', erased: 'lithium', undone: 'warfarin', undoneLater: 'metformin' };
    const told = (medicine: string) => [`I take ${medicine}.`, reply(`Since you take ${medicine}, drink little.`)];
    for (const [user, medicine] of Object.entries(medicines)) await app.say(user, told(medicine), { session_id: 's' });
    await (await keyFor('rogue')).write('rolledBack', 'I take digoxin');
    for (const user of ['erased', 'undoneLater', 'rolledBack']) await ask(user);
    const file = await backup();

    await admin.post('/v1/rollbacks', { assistant: 'rogue', since: daysFromNow(-1) });
    for (const user of ['stays', 'undone']) await ask(user);
    await app.delete(await forgettingOf('erased'), { user_id: 'erased' });
    for (const user_id of ['undone', 'undoneLater']) await app.post(`${await forgettingOf(user_id)}/undo`, { user_id });

    const copy = await restoreAndStart(file, kinmem);
    expect(await copy.dump(tenantId)).not.toMatch(/sertralin|lithium|digoxin/i);
    for (const user of ['undone', 'undoneLater'] as const) {
      expect(contents(await at(copy, app).memories(user))).toEqual([`I take ${medicines[user]}`]);
      expect(contents(await at(copy, app).messages(user, 's'))).toEqual(contents(await app.messages(user, 's')));
    }
  }, 300_000);

  it('keeps what came later under the same user id or session id', async () => {
    const { app, admin } = await kinmem.tenant();
    await app.say('u1', 'I live in Ghent.');
    await app.say('u2', 'I live in Ghent.', { session_id: 's' });
    await admin.delete('/v1/users/u1');
    await app.delete('/v1/sessions/s', { user_id: 'u2' });
    await app.say('u1', 'I live in Porto.');
    await app.say('u2', 'I live in Porto.', { session_id: 's' });

    const copy = await restoreAndStart(await backup(), kinmem);
    for (const user of ['u1', 'u2']) expect(contents(await at(copy, app).memories(user))).toEqual(['I live in Porto']);
  }, 300_000);

  it('is refused without the record, and one that turns up late spares what has come since', async () => {
    const { id, app, admin } = await kinmem.tenant();
    await app.say('u1', 'I collect stamps from Ghent.');
    await app.say('u2', 'I collect stamps from Ghent.', { session_id: 's' });
    const made = await backup();
    const file = join(newFolder(), basename(made));
    copyFileSync(made, file);
    await admin.delete('/v1/users/u1');
    await app.delete('/v1/sessions/s', { user_id: 'u2' });

    await expect(restored(file, kinmem)).rejects.toThrow(/no kinmem-erasures.jsonl beside .*--without-erasures/);
    const copy = await restored(file, kinmem, true);
    await copy.start(ENV, ['serve']);
    expect(await copy.dump(id)).toContain('Ghent');
    await at(copy, app).say('u1', 'I am allergic to peanuts.');
    await at(copy, app).say('u2', 'I am allergic to peanuts.', { session_id: 's' });

    // It also has a line that a crash cut short.
    appendFileSync(recordOf(copy), `{"id":"01\n${readFileSync(recordOf(kinmem), 'utf8')}`);
    await copy.start(ENV, ['serve']);
    expect(await copy.dump(id)).not.toMatch(/ghent/i);
    for (const user of ['u1', 'u2'])
      expect(contents(await at(copy, app).memories(user))).toEqual(['I am allergic to peanuts']);

    appendFileSync(recordOf(copy), '{"kind":"of a later version"}\n');
    await expect(copy.start(ENV, ['serve'])).rejects.toThrow(/damaged, or is from a newer Kinmem/);
  }, 300_000);

  it('has its record written again if the file is lost', async () => {
    const { admin } = await kinmem.tenant();
    const { id } = await admin.post('/v1/keys', { name: 'old', role: 'service' });
    await admin.delete(`/v1/keys/${id}`);
    rmSync(recordOf(kinmem));
    await expect.poll(() => readFileSync(recordOf(kinmem), 'utf8'), PATIENTLY).toContain(id);
  });

  it.runIf(ON_SERVERS)("takes an erasure that the script has not copied from a process's own file", async () => {
    const { id, app, admin } = await kinmem.tenant();
    await app.say('u1', 'I live in Ghent.');
    const file = await backup();
    await admin.delete('/v1/users/u1');

    const copy = await restored(file, kinmem);
    const sameHost = { ...ENV, KINMEM_DATA_DIR: kinmem.storage.env.KINMEM_DATA_DIR };
    await copy.start(sameHost, ['api']);
    expect(await copy.dump(id)).not.toMatch(/ghent/i);

    // The original does not take over what is erased in the copy.
    await copy.operator.delete(`/v1/admin/tenants/${id}`);
    await kinmem.start(ENV, ['serve']);
    expect(await accepts(admin)).toBe(true);
  });

  it.runIf(ON_SERVERS)('is refused while something is connected to the database', async () => {
    const [file, storage] = [await backup(), await createStorage()];
    const client = new pg.Client(storage.env.DATABASE_URL);
    onTestFinished(() => client.end().then(storage.remove));
    await client.connect();
    await expect(backupScript(['restore', file], storage)).rejects.toThrow(/Stop every Kinmem process/);
  });

  it('of a backup that the release made repeats the erasures before and after the upgrade', async () => {
    const old = new TestKinmem();
    old.storage = await createStorage();
    onTestFinished(() => old.stop().then(() => old.storage.remove()));
    const { DATABASE_URL, KINMEM_DATA_DIR: folder } = old.storage.env;
    if (!ON_SERVERS) rmSync(join(folder!, 'postgres'), { recursive: true });
    const embedded = ON_SERVERS ? null : await openDatabase(folder!);
    const pool = embedded?.pool ?? new pg.Pool({ connectionString: DATABASE_URL, max: 1 });
    await pool.query(readFileSync(packageFile('test/fixtures/database.sql'), 'utf8'));
    await pool.query(`RESET ALL; SET kinmem.directory = 'on'`);
    const { id } = (await pool.query(`SELECT id FROM tenants WHERE name = 'fixture'`)).rows[0];
    const file = await backUp(
      old.storage,
      embedded && new Backups(embedded.connection, folder!, createLogger('silent')),
    );
    // What the release's own erasure of a user leaves.
    await pool.query(`
      SET kinmem.tenant = '${id}'; SET kinmem.everyone = 'on';
      DELETE FROM owners WHERE owner_id = '李雷';
      INSERT INTO audit_entries (tenant_id, id, actor, credential, action, user_id, at)
      SELECT '${id}', gen_random_uuid(), 'admin', 'key', 'user.erase', '李雷', max(received_at) + '1 day' FROM messages;
      RESET ALL`);
    await (embedded ? embedded.close() : pool.end());

    await old.start(ENV, ['serve']);
    const adminOf = async (of: TestKinmem) =>
      of.operator.withKey((await of.api.app.get(Keys).create(operatorOf(id), { name: 'test', role: 'admin' })).secret);
    const admin = await adminOf(old);
    await admin.delete('/v1/sessions/code', { user_id: 'ana' });
    const left = (await admin.memories(undefined, { status: 'all' })).map((each) => each.id);

    const copy = await restoreAndStart(file, old);
    expect(await copy.dump(id)).not.toMatch(/花生|billing-v2/);
    expect(left).not.toEqual([]);
    expect((await (await adminOf(copy)).memories(undefined, { status: 'all' })).map((each) => each.id)).toEqual(left);
  }, 300_000);
});
