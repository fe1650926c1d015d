import { expect, it } from 'vitest';
import { daysFromNow } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { button, dialog, goTo, useBrowser } from './browser.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);
const open = useBrowser();

it('a user is told that UTC was assumed, gives the event its time and zone, and sets their own', async () => {
  const { app, keyFor } = await kinmem.tenant();
  const ada = await keyFor('console', { user_id: 'ada' });
  await app.write('ada', 'Dentist appointment.', { type: 'event', event_at: daysFromNow(3) });
  const page = await open(ada);
  await goTo(page, 'Reminders');
  await page.getByText('UTC was assumed').waitFor();
  await button(page, 'Set time zone').click();
  await dialog(page, 'Set time zone').getByRole('combobox').fill('Asia/Tokyo');
  await page.keyboard.press('Enter');
  await page.getByText('Times are read in Asia/Tokyo.').waitFor();

  await page.getByRole('link', { name: 'Dentist' }).click();
  await button(page, 'More actions').press('Enter');
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  const day = daysFromNow(9).slice(0, 10);
  await page.getByLabel(/^Date/).fill(day);
  await page.getByLabel('empty for all day').fill('15:30');
  await page.getByRole('combobox', { name: 'Time zone' }).fill('Asia/Tokyo');
  await page.keyboard.press('Tab');
  await button(page, 'Save').click();
  await dialog(page, 'Memory').getByText('Superseded').waitFor();
  expect(await app.all('/v1/reminders', { user_id: 'ada' })).toMatchObject([
    { event_at: `${day}T06:30:00.000Z`, timezone: 'Asia/Tokyo' },
  ]);
});
