import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { contents, daysFromNow } from '../support/client.js';
import { askToForget, skipExtraction } from '../support/forgetting.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { operations } from '../support/operations.js';
import { startReceiver } from '../support/receiver.js';
import { button, dialog, goTo, useBrowser } from './browser.js';
import { failExtraction } from './demo-tenant.js';

const kinmem = useKinmem({ ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' }, ['serve']);
const open = useBrowser();

async function withUser() {
  const tenant = await kinmem.tenant();
  return { ...tenant, ada: await tenant.keyFor('console', { user_id: 'ada', team: true }) };
}

describe('a user', () => {
  it('finds a wrong memory, traces it, corrects it and sees the context change', async () => {
    const { app, ada } = await withUser();
    await app.write('ada', 'I am allergic to peanuts.');
    const smallTalk = Array.from({ length: 6 }, () => ({ role: 'assistant', content: 'One moment.' }));
    await app.say('ada', [...smallTalk, { role: 'assistant', content: 'What do you do?' }, 'I work in finance.']);
    const page = await open(ada);
    const context = async () => {
      await goTo(page, 'Playground');
      await page.getByLabel('What the user says').fill('Where do I work?');
      await button(page, 'Get context').click();
      await page
        .getByText(/Score [\d.]+ = match/)
        .first()
        .waitFor();
    };
    const block = () => page.locator('pre').innerText();
    await context();
    expect(await block()).toContain('I work in finance');

    await goTo(page, 'Memories');
    await page.getByRole('searchbox').fill('finance');
    await page.getByText('peanuts').waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'I work in finance' }).click();
    const panel = dialog(page, 'Memory');
    const source = panel.getByRole('region', { name: 'Where it came from' });
    expect(await source.locator('mark').innerText()).toContain('I work in finance');
    expect(await source.innerText()).toMatch(/chat.*What do you do\?/s);

    await button(panel, 'Correct').click();
    await page.getByLabel('What is true instead?').fill('I work in publishing.');
    await button(page, 'Save correction').click();
    const history = () => panel.getByRole('region', { name: 'History' }).innerText();
    await expect.poll(history, PATIENTLY).toMatch(/publishing.*Active.*finance.*Superseded/s);
    await button(panel, 'Close').click();

    await context();
    await expect.poll(block, PATIENTLY).toContain('I work in publishing');
    expect(await block()).not.toContain('finance');
    expect(await block()).toBe(await app.context('ada', 'Where do I work?'));
  });

  it('proposes a correction to a team rule, or with sharing off only reports it', async () => {
    const { admin, ada } = await withUser();
    const correct = async (rule: string, outcome: string) => {
      await page.getByRole('link', { name: rule }).click();
      await button(page, 'Correct').click();
      await page.getByLabel('What is true instead?').fill(`${rule} Mondays.`);
      await button(page, 'Save correction').click();
      await page.getByText(outcome).waitFor();
      await button(dialog(page, 'Memory'), 'Close').click();
    };
    for (const rule of ['We deploy on Fridays.', 'The bins go out on Sundays.'])
      await admin.write('ada', rule, { visibility: 'team' });
    const page = await open(ada);
    await correct('We deploy on', 'Sent to the review queue.');
    await admin.patch('/v1/settings', { sharing: 'off' });
    await correct('The bins go out on', 'your wording was not sent');
    expect(contents(await admin.all('/v1/reviews')).toSorted()).toEqual([
      'The bins go out on Sundays.',
      'We deploy on Fridays.',
      'We deploy on Mondays.',
    ]);
  });

  it('sees markup as text wherever it was stored', async () => {
    const { app, ada } = await withUser();
    const markup = '<script>alert(1)</script><img src=x onerror=alert(2)>';
    await app.write('ada', `My motto is ${markup}`, { project: markup, pinned: true });
    await app.say('ada', markup, { session_id: `${markup}/?&#%`, end: true });
    const page = await open(ada);
    const showsAsText = async () => {
      await page.getByText(markup).locator('visible=true').last().waitFor();
      expect(await page.locator('body script, img[src=x]').count()).toBe(0);
    };

    await page.getByRole('link', { name: `My motto is ${markup}` }).click();
    await dialog(page, 'Memory').getByText(`My motto is ${markup}`).first().waitFor();
    await showsAsText();
    await page.keyboard.press('Escape');
    await goTo(page, 'Playground');
    await page.locator('pre', { hasText: 'My motto' }).waitFor();
    await showsAsText();
    await goTo(page, 'Sessions');
    await page.getByText('1 message').waitFor();
    await page.getByRole('main').getByRole('link').click();
    await page.locator('.turn', { hasText: markup }).waitFor();
    await showsAsText();
  });

  it('pins and deletes in bulk, and is asked before anything goes', async () => {
    const { app, admin, ada } = await withUser();
    for (const content of ['I play the oboe.', 'I collect stamps.', 'My cat is Miso.']) await app.write('ada', content);
    await admin.write('ada', 'We deploy on Fridays.', { visibility: 'team' });
    const page = await open(ada);
    await goTo(page, 'Memories');
    await page.getByLabel('Select this page').check();
    await page.getByText('3 selected').waitFor();
    await button(page, 'Pin').click();
    await page.getByText('3 memories updated.').waitFor();
    expect((await app.memories('ada')).map(({ pinned }) => pinned)).toEqual([false, true, true, true]);

    for (const word of ['oboe', 'stamps']) await page.getByRole('checkbox', { name: word }).check();
    await button(page, 'Delete').click();
    const question = dialog(page, 'Delete 2 memories?');
    expect(await question.innerText()).toMatch(/stamps.*oboe.*cannot be undone/s);
    expect(await app.memories('ada')).toHaveLength(4);
    await button(question, 'Delete').click();
    await page.getByText('2 memories deleted.').waitFor();
    expect(contents(await app.memories('ada'))).toEqual(['We deploy on Fridays.', 'My cat is Miso.']);
  });

  it('is shown the sentences that a deletion takes', async () => {
    const { app, ada } = await withUser();
    await app.write('ada', 'I have type 2 diabetes.');
    await app.say('ada', { role: 'assistant', content: 'Because of your diabetes, avoid rice. Soup is quick.' });
    const page = await open(ada);
    await goTo(page, 'Memories');
    await page.getByRole('checkbox', { name: 'diabetes' }).check();
    await button(page, 'Delete').click();
    const question = dialog(page, 'Delete this memory?');
    await question.getByText('Because of your diabetes, avoid rice.').waitFor();
    expect(await question.innerText()).not.toContain('Soup');
  });

  it('brings back what an assistant was asked to forget', async () => {
    const { id: tenantId, app, ada } = await withUser();
    const key = { tenantId, ownerId: 'ada' };
    const { id } = await app.write('ada', 'I play the oboe.');
    await skipExtraction(kinmem, key, await app.tell('ada', 'Drop that'));
    await askToForget(kinmem, key, 'Drop that', { memoryIds: [id] });
    const page = await open(ada);
    await goTo(page, 'Forgotten');
    await page.getByText('I play the oboe.').waitFor();
    await button(page, 'Bring back').click();
    await page.getByText('Nothing was forgotten in the last seven days').waitFor();
    expect(contents(await app.memories('ada'))).toEqual(['I play the oboe.']);
  });

  it('sees an all-day event on its own day, and is told what a project filter lists', async () => {
    const { app, ada } = await withUser();
    const day = { type: 'event', event_at: '2099-03-05T00:00:00+08:00', all_day: true, timezone: 'Asia/Shanghai' };
    await app.write('ada', 'Stocktaking.', { ...day, project: 'shop' });
    const page = await open(ada);
    await goTo(page, 'Memories');
    await page.getByRole('combobox', { name: 'Project' }).selectOption('shop');
    await page.getByText('no project are listed too').waitFor();
    await page.getByRole('link', { name: 'Stocktaking' }).click();
    expect(await dialog(page, 'Memory').locator('dd', { hasText: '2099' }).innerText()).toBe('Thu, Mar 5, 2099');
  });

  it('edits a memory, acknowledges a reminder and rolls a session back on a phone', async () => {
    const { app, ada } = await withUser();
    await app.say('ada', 'I am allergic to sesame.');
    await app.write('ada', 'Dentist appointment.', { type: 'event', event_at: daysFromNow(0.1) });
    const page = await open(ada, { viewport: { width: 375, height: 740 } });
    await page.getByRole('link', { name: 'sesame' }).click();
    await page.getByRole('link', { name: 'Open the whole session' }).click();
    await button(page, 'Roll back this session').click();
    await button(page, 'Roll back').click();
    await page.getByText('Removed 1 message and 1 memory.').waitFor();

    await page.getByRole('link', { name: 'Dentist' }).click();
    await button(page, 'More actions').press('Enter');
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await dialog(page, 'Delete this memory?').waitFor();
    await page.keyboard.press('Escape');
    await button(page, 'More actions').press('Enter');
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    await page.getByLabel('Wording').fill('Optician appointment.');
    await button(page, 'Save').click();
    await dialog(page, 'Memory').getByText('Superseded').waitFor();
    expect(await app.memories('ada')).toMatchObject([{ content: 'Optician appointment.', type: 'event' }]);
    await page.keyboard.press('Escape');

    await button(page, 'Menu').press('Enter');
    await goTo(page, 'Reminders');
    await button(page, 'Acknowledge').click();
    await page.getByText('Nothing is coming up').waitFor();
  });

  it('exports, is erased, and is signed out', async () => {
    const { app, ada } = await withUser();
    await app.write('ada', 'I play the oboe.');
    const page = await open(ada);
    await goTo(page, 'Export and erase');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Memories (CSV)').click()]);
    expect(await readFile(await download.path(), 'utf8')).toContain('I play the oboe.');

    await button(page, 'Erase me').click();
    const question = dialog(page, 'Erase ada?');
    expect(await button(question, 'Erase me').isDisabled()).toBe(true);
    await question.getByRole('textbox').fill('ada');
    await page.keyboard.press('Enter');
    await button(page, 'Sign in').waitFor();
    expect(await app.memories('ada')).toEqual([]);
    expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(ada.key);
  });

  it('stays signed in over a reload, is told of an outage, and is signed out when the key is revoked', async () => {
    const { admin } = await kinmem.tenant();
    const { id, key } = await admin.post('/v1/keys', { name: 'viewer', role: 'reader', user_id: 'ada' });
    const page = await open(admin.withKey(key));
    for (const lost of ['**/v1/profile?*', '**/v1/me']) {
      await page.route(lost, (route) => route.abort());
      await page.reload();
      await page.getByText('Check your connection').waitFor();
      await page.unrouteAll();
      await button(page, 'Try again').click();
      await page.getByText('Nothing is known yet').waitFor();
    }

    await admin.delete(`/v1/keys/${id}`);
    await goTo(page, 'Sessions');
    await page.getByText('unknown, revoked or expired').waitFor();
    await button(page, '中文').click();
    await button(page, '登录').waitFor();
  });
});

describe('an admin', () => {
  it('works through proposals by keyboard, seeing what each would replace', async () => {
    const { app, admin } = await kinmem.tenant();
    const team = { visibility: 'team', project: 'shop' };
    await admin.write('ada', 'The request timeout is 30 seconds.', team);
    for (const rule of ['We squash commits.', 'The request timeout is 60 seconds.', 'Logs are in JSON.'])
      await app.write('ada', rule, team);
    const page = await open(admin);
    await goTo(page, 'Review queue');
    const focused = (text: string) => page.locator('article:focus', { hasText: text });
    await focused('squash').waitFor();
    await page.keyboard.press('j');
    expect(await focused('60 seconds').innerText()).toMatch(/Would replace\s+The request timeout is 30 seconds/);
    await page.keyboard.press('a');
    await focused('Logs').waitFor();
    await page.keyboard.press('r');
    await dialog(page, 'Reject this?').locator('[type=submit]:focus').waitFor();
    await page.keyboard.press('Enter');
    await focused('squash').waitFor();
    expect(contents(await app.memories('mei'))).toEqual(['The request timeout is 60 seconds.']);
    expect(contents(await admin.all('/v1/reviews'))).toEqual(['We squash commits.']);
  });

  it('confirms in bulk only what is private and active, and takes a wrong rule out of force', async () => {
    const { app, admin } = await kinmem.tenant();
    const { id } = await app.write('ada', 'I collect stamps.');
    await app.post(`/v1/memories/${id}/feedback`, { user_id: 'ada', verdict: 'wrong' });
    await app.write('ada', 'I play the oboe.');
    await admin.write('ada', 'We deploy on Fridays.', { visibility: 'team' });
    const page = await open(admin);
    await goTo(page, 'Memories');
    await page.getByRole('combobox', { name: 'Status' }).selectOption('all');
    await page.getByText('I collect stamps.').waitFor();
    await page.getByLabel('Select this page').check();
    await button(page, 'Confirm').click();
    await page.getByText('1 memory updated.').waitFor();

    await page.getByRole('link', { name: 'Fridays' }).click();
    await button(page, 'Mark as wrong').click();
    await button(dialog(page, 'Mark this team memory as wrong?'), 'Mark as wrong').click();
    await page.getByText('Marked as wrong for the whole team.').waitFor();
    expect(contents(await app.memories('ada'))).toEqual(['I play the oboe.']);
    expect(await admin.all('/v1/reviews')).toEqual([]);
  });

  it('keeps what was typed when a save fails', async () => {
    const { admin } = await kinmem.tenant();
    const page = await open(admin);
    await goTo(page, 'Settings');
    await page.getByLabel('Confidential terms').fill('Heron');
    await page.route('**/v1/settings', (route) => route.abort());
    await button(page, 'Save').click();
    await button(page, 'Try again').waitFor();
    await page.unrouteAll();
    await page.getByLabel('Relevance floor').press('Enter');
    await page.getByText('The settings are saved.').waitFor();
    expect((await admin.get('/v1/settings')).confidential_terms).toEqual(['Heron']);
  });

  it('can filter the audit log by every route that is recorded', async () => {
    const { admin } = await kinmem.tenant();
    for (const { method, path, body } of await operations(admin))
      await admin.send(method, path.replace(/\{\w+\}/g, randomUUID()), body && {});
    const page = await open(admin);
    await goTo(page, 'Audit log');
    const filter = page.getByRole('combobox', { name: 'Action' });
    await filter.waitFor();
    const named = await Promise.all((await filter.locator('option').all()).map((each) => each.getAttribute('value')));
    const recorded = (await admin.all('/v1/audit')).map(({ action }) => action);
    expect(recorded).toContain('POST /v1/messages');
    expect(recorded.filter((action) => !named.includes(action))).toEqual([]);
  });

  it('pages through everyone’s memories, and narrows them to one user', async () => {
    const { app, admin } = await kinmem.tenant();
    await app.write('mei', 'I collect stamps.');
    for (let n = 0; n < 50; n++) await app.write(`reader-${n}`, 'I like novels.');
    const page = await open(admin);
    await goTo(page, 'Memories');
    await button(page, 'Next').click();
    await page.getByText('I collect stamps.').waitFor();
    await button(page, 'Previous').click();
    await page.getByText('I collect stamps.').waitFor({ state: 'detached' });
    await page.getByPlaceholder('All users').fill('me');
    await page.getByRole('option', { name: 'mei' }).click();
    await page.getByText('I collect stamps.').waitFor();
    expect(await page.getByText('I like novels.').count()).toBe(0);
    expect(await admin.all('/v1/audit', { user_id: 'mei', action: 'GET /v1/memories' })).toHaveLength(1);
  });

  it('adds a webhook and sends a delivery again, and imports an export', async () => {
    const [{ app, admin }, elsewhere] = [await kinmem.tenant(), await kinmem.tenant()];
    const receiver = await startReceiver();
    const page = await open(admin);
    await goTo(page, 'Webhooks');
    await button(page, 'Add a webhook').click();
    await page.getByLabel('URL').fill(receiver.url);
    await page.getByLabel('Review opened').check();
    await button(page, 'Add').click();
    await button(page, 'I have stored it').click();
    await app.write('ada', 'We squash commits.', { visibility: 'team' });
    const [{ id }] = await admin.all('/v1/webhooks');
    await expect
      .poll(() => admin.all(`/v1/webhooks/${id}/deliveries`, { status: 'delivered' }), PATIENTLY)
      .toHaveLength(1);
    await button(page, 'Deliveries').click();
    await button(page, 'Send again').click();
    await expect.poll(() => receiver.calls, PATIENTLY).toHaveLength(2);
    await page.keyboard.press('Escape');

    await elsewhere.app.write('mei', 'I collect stamps.');
    const buffer = Buffer.from(await elsewhere.admin.get('/v1/export'));
    await goTo(page, 'Export and erase');
    await page.locator('[type=file]').setInputFiles({ name: 'old.jsonl', mimeType: 'text/plain', buffer });
    await button(page, 'Import').click();
    await page.getByText('Added 1 memory').waitFor();
    expect(contents(await app.memories('mei'))).toEqual(['I collect stamps.']);
  });

  it('sets up company sign-in, which refuses a required claim with no value', async () => {
    const { id, admin } = await kinmem.tenant();
    const page = await open(admin);
    await goTo(page, 'Settings');
    await page.getByRole('switch', { name: 'Accept tokens' }).press('Space');
    await page.getByText(`${id}.<JWT>`).waitFor();
    const { url } = await startReceiver();
    const provider = { issuer: url, audience: 'kinmem', jwks_url: `${url}keys` };
    await page.getByLabel('Issuer').fill(provider.issuer);
    await page.getByLabel(/^Audience/).fill(provider.audience);
    await page.getByLabel('Public keys').fill(provider.jwks_url);
    await page.getByLabel('Required claims').fill('groups');
    await button(page, 'Save').click();
    await page.getByText('sign_in.required_claims.0.value').waitFor();
    await page.getByLabel('Required claims').fill('groups = cn=staff');
    await button(page, 'Save').click();
    await page.getByText('The settings are saved.').waitFor();
    expect((await admin.get('/v1/settings')).sign_in).toMatchObject({
      ...provider,
      required_claims: [{ claim: 'groups', value: 'cn=staff' }],
    });
  });

  it('changes settings, replays a failure and rolls an assistant back', async () => {
    const { id, app, admin } = await kinmem.tenant();
    await failExtraction(kinmem, id, await app.say('ada', 'I am allergic to sesame.'));
    const page = await open(admin);
    await goTo(page, 'Settings');
    await page.getByLabel('Relevance floor').fill('7');
    await page.getByLabel('Confidential terms').fill('Heron\n青鸾\n');
    await button(page, 'Save').click();
    await page.getByText('relevance_floor: Too big').waitFor();
    await page.getByLabel('Relevance floor').fill('0.45');
    await page.getByLabel('Keep messages for').fill('30');
    await button(page, 'Save').click();
    await button(dialog(page, 'Delete old messages?'), 'Save').click();
    await page.getByText('The settings are saved.').waitFor();
    expect(await admin.get('/v1/settings')).toMatchObject({
      relevance_floor: 0.45,
      confidential_terms: ['Heron', '青鸾'],
      message_retention_days: 30,
    });

    await page.reload();
    await goTo(page, 'Jobs');
    await button(page, 'Replay session').click();
    await page.getByText('Nothing has failed').waitFor();
    await kinmem.drained(admin);

    await goTo(page, 'Rollback');
    await page.getByLabel(/^From/).fill('2020-01-01T00:00');
    await page.getByRole('combobox', { name: 'Assistant' }).fill('chat');
    await button(page, 'Roll back').click();
    await page.getByLabel('Type “chat” to confirm').fill('chat');
    await page.keyboard.press('Enter');
    await page.getByText('Removed 1 message and 1 memory.').waitFor();
    expect(await app.memories('ada')).toEqual([]);
  });
});
