import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { contents, daysFromNow } from '../support/client.js';
import { askToForget, skipExtraction } from '../support/forgetting.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { button, dialog, goTo, useBrowser } from './browser.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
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
