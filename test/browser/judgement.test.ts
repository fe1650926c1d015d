import { expect, it } from 'vitest';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { button, dialog, goTo, useBrowser } from './browser.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
const open = useBrowser();

it('a user sees two memories that may conflict, and keeps one', async () => {
  const { app, keyFor } = await kinmem.tenant();
  const ada = await keyFor('console', { user_id: 'ada' });
  for (const said of [
    'My manager is Hollis.',
    'Remember that my weekly report goes to Hollis.',
    'My manager is Imani now.',
  ])
    await app.say('ada', said);
  const page = await open(ada);
  await goTo(page, 'Memories');
  await page.getByRole('link', { name: 'My manager is Imani now' }).click();
  const links = dialog(page, 'Memory').getByRole('region', { name: 'May conflict with' });
  expect(await links.innerText()).toMatch(/weekly report goes to Hollis.*Said earlier/s);
  await button(links, 'Keep only the open memory').click();
  await links.waitFor({ state: 'detached' });
  expect(await app.memories('ada')).toMatchObject([{ content: 'My manager is Imani now', linked: [] }]);
});

it('an admin previews a clean-up, and applies it', async () => {
  const { id: tenantId, admin, app } = await kinmem.tenant();
  await app.say('ada', 'I live in Leeds.');
  // The turn no longer bears its memory out, as if an earlier extractor had misread it.
  await kinmem.api.platform.database.transaction({ tenantId, ownerId: 'ada' }, (tx) =>
    tx.message.updateMany({ data: { content: 'How far is Leeds from York?' } }),
  );
  const page = await open(admin);
  await goTo(page, 'Clean-up');
  await button(page, 'Preview for every user').click();
  await page.getByRole('region', { name: 'Would go dormant' }).getByText('I live in Leeds').waitFor();
  expect(await app.memories('ada')).toHaveLength(1);
  await button(page, 'Apply').click();
  await button(dialog(page, 'Judge again for every user?'), 'Apply').click();
  await page.getByRole('region', { name: 'Made dormant' }).getByText('I live in Leeds').waitFor();
  expect(await page.getByText('Judged 1 of 1 message.').innerText()).toContain('1 memory went dormant');
  expect(await app.memories('ada')).toEqual([]);
});
