import { expect, it } from 'vitest';
import { contents } from '../support/client.js';
import { KEYWORDS_ONLY, PATIENTLY, useKinmem } from '../support/kinmem.js';
import { button, dialog, goTo, seriousViolations, useBrowser } from './browser.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
const open = useBrowser();

it('a member lands on their profile, adds a fact and a to-do, and marks that done', async () => {
  const ada = await (await kinmem.tenant()).keyFor('console', { user_id: 'ada' });
  const page = await open(ada);
  const add = async (content: string, section: string) => {
    await page.getByLabel('Something to remember').fill(content);
    await button(page, 'Add').click();
    await page.getByRole('region', { name: section }).getByText(content).waitFor();
  };
  await page.getByText('Nothing is known yet').waitFor();
  await add('I am allergic to sesame.', 'Health');
  await page.getByLabel('To-do').check();
  await add('Renew the passport', 'To do');
  await button(page, 'Mark as done: Renew the passport').click();
  await page.getByRole('region', { name: 'To do' }).waitFor({ state: 'detached' });
  expect(contents(await ada.memories('ada'))).toEqual(['I am allergic to sesame.']);

  await button(page, '中文').click();
  await page.getByRole('region', { name: '健康' }).waitFor();
});

it('a finished to-do is listed as done, and one that was edited is not', async () => {
  const { app, keyFor } = await kinmem.tenant();
  const ada = { user_id: 'ada' };
  const task = (content: string) => app.write('ada', content, { type: 'task' });
  const patch = async (content: string, edit: object) =>
    app.patch(`/v1/memories/${(await task(content)).id}`, { ...ada, ...edit });
  await app.post(`/v1/memories/${(await task('Post the parcel')).id}/feedback`, { ...ada, verdict: 'done' });
  await patch('Return the ladder', { content: 'I returned the ladder', type: 'event' });
  await patch('Buy stamps', { content: 'Buy twelve stamps' });
  const page = await open(await keyFor('console', ada));
  await goTo(page, 'Memories');
  await page.getByRole('combobox', { name: 'Status' }).selectOption('all');
  const labelled = (label: string) =>
    page.getByRole('main').locator('.mantine-Badge-label', { hasText: label }).count();
  await expect.poll(() => labelled('Done'), PATIENTLY).toBe(2);
  expect([await labelled('Superseded'), await labelled('Expired')]).toEqual([1, 0]);
});

it('a member settles a linked pair there, and a reader is offered no change', async () => {
  const { app, keyFor } = await kinmem.tenant();
  for (const said of [
    'My manager is Hollis.',
    'Remember that my weekly report goes to Hollis.',
    'My manager is Imani now.',
  ])
    await app.say('ada', said);
  await app.write('ada', 'Renew the passport', { type: 'task' });
  const reading = await open(await keyFor('viewer', { role: 'reader', user_id: 'ada' }));
  await reading.getByText('Renew the passport').waitFor();
  expect(await reading.getByRole('main').getByRole('button').count()).toBe(0);

  const page = await open(await keyFor('console', { user_id: 'ada' }));
  const pair = page.getByRole('region', { name: 'May conflict' });
  expect(await pair.innerText()).toMatch(/report goes to Hollis.*Said earlier.*Imani.*Said later/s);
  expect(await seriousViolations(page)).toEqual([]);
  await button(pair, 'Keep only this one').last().click();
  await pair.waitFor({ state: 'detached' });
  expect(contents(await app.memories('ada'))).toEqual(['Renew the passport', 'My manager is Imani now']);
});

it("a member is offered changes only in the key's own projects", async () => {
  const { app, keyFor } = await kinmem.tenant();
  await app.write('ada', 'I play the oboe.');
  await app.write('ada', 'We use pnpm.', { project: 'shop' });
  const page = await open(await keyFor('console', { user_id: 'ada', projects: ['shop'] }));
  await page.getByLabel('Something to remember').fill('The till runs on Debian.');
  await button(page, 'Add').click();
  await page.getByRole('region', { name: 'shop' }).getByText('Debian').waitFor();
  await goTo(page, 'Memories');
  await page.getByLabel('Select this page').check();
  await page.getByText('2 selected').waitFor();
  await page.getByRole('link', { name: 'oboe' }).click();
  await dialog(page, 'Memory').getByText('Confidence').waitFor();
  expect(await button(page, 'Correct').count()).toBe(0);
});
