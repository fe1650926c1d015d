import { describe, expect, it } from 'vitest';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { button, dialog, goTo, signIn, useBrowser } from './browser.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
const open = useBrowser();

describe('the operator', () => {
  it('creates a tenant, whose admin is shown how to connect and creates a working key', async () => {
    const page = await open(kinmem.operator);
    await button(page, 'Create a tenant').click();
    await page.getByLabel('Name').fill('青鸾');
    await page.getByLabel('Requests a minute').fill('6000');
    await page.keyboard.press('Enter');
    const adminKey = await page.getByRole('dialog').locator('code').innerText();
    await button(page, 'I have stored it').click();
    expect(await page.getByRole('row', { name: '青鸾' }).innerText()).toContain('6,000');
    await button(page, 'Sign out').click();

    await signIn(page, adminKey);
    await page.getByText('Nothing is stored yet').waitFor();
    await button(page, 'Create a key').click();
    await page.getByLabel('Name').fill('voice');
    await button(page, 'Create').click();
    const [key] = /km_\w+/.exec(await page.locator('pre', { hasText: 'km_' }).innerText())!;
    const voice = kinmem.operator.withKey(key);
    expect((await voice.write('me', 'I like tea.')).sources).toMatchObject([{ assistant: 'voice' }]);

    await goTo(page, 'Keys');
    await button(page.getByRole('row', { name: 'voice' }), 'Revoke').click();
    await button(dialog(page, 'Revoke “voice”?'), 'Revoke').click();
    await page.getByText('The key is revoked.').waitFor();
    expect(await voice.status('GET', '/v1/status')).toBe(401);
  });

  it('suspends a tenant, and deletes it only after typing its name', async () => {
    const { id, admin } = await kinmem.tenant();
    await kinmem.operator.patch(`/v1/admin/tenants/${id}`, { name: 'Heron' });
    const page = await open(kinmem.operator);
    const choose = async (act: string) => {
      await button(page, 'Manage Heron').click();
      await page.getByRole('menuitem', { name: act }).click();
    };
    await choose('Suspend');
    await button(page, 'Suspend').click();
    await page.getByText('Suspended').waitFor();
    expect(await admin.status('GET', '/v1/status')).toBe(403);
    await choose('Delete');
    await page.getByLabel('Type “Heron” to confirm').fill('Heron');
    await button(page, 'Delete').click();
    await page.getByText('The tenant is deleted.').waitFor();
    expect(await kinmem.dump(id)).toBe('');
  });
});
