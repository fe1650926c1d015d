import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { seriousViolations, signIn, useBrowser } from './browser.js';
import { demoTenant } from './demo-tenant.js';

/** A folder to save a picture of each screen in. */
const { SCREENSHOTS } = process.env;
const PHONE = { width: 375, height: 740 };
const LOOKS = [
  { name: 'en-light-desktop' },
  { name: 'zh-dark-phone', locale: 'zh-CN', colorScheme: 'dark', viewport: PHONE },
  { name: 'zh-light-desktop', locale: 'zh-CN' },
  { name: 'en-dark-phone', colorScheme: 'dark', viewport: PHONE },
] as const;

/** Between them they have each language, theme and width. The others are only for pictures. */
const AUDITED: string[] = ['en-light-desktop', 'zh-dark-phone'];

const kinmem = useKinmem({ ...KEYWORDS_ONLY, KINMEM_WEBHOOK_ALLOW_HOSTS: '127.0.0.1' }, ['serve']);
const open = useBrowser();
const receiver = createServer((_, response) => response.writeHead(204).end());
let demo: Awaited<ReturnType<typeof demoTenant>>;

beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  demo = await demoTenant(kinmem, `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hooks/kinmem`);
}, 600_000);
afterAll(() => receiver.close().closeAllConnections());

/** Buttons are found by their place, since their names differ between the looks. */
describe.each(LOOKS.filter(({ name }) => SCREENSHOTS || AUDITED.includes(name)))(
  '$name',
  ({ name: look, ...options }) => {
    async function check(page: Page, screen: string) {
      await page.locator('main h1').waitFor();
      await page.waitForFunction(
        () =>
          !document.querySelector('[aria-busy=true], [data-loading]') &&
          document.getAnimations().every((each) => each.playState !== 'running'),
      );
      if (SCREENSHOTS)
        await page.screenshot({
          path: `${SCREENSHOTS}/${look}-${screen}.png`,
          fullPage: !(await page.getByRole('dialog').count()),
        });
      expect.soft(await page.locator('.mantine-Alert-root[role=alert]').allInnerTexts(), screen).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen)
        .toBeLessThanOrEqual(0);
      if (AUDITED.includes(look)) expect.soft(await seriousViolations(page), screen).toEqual([]);
    }

    async function visit(page: Page, place: string, screen = place) {
      await page.evaluate((hash) => void (location.hash = hash), `#/${place}`);
      await page.locator(`nav [aria-current][href="#/${place.split('?')[0]}"]`).waitFor({ state: 'attached' });
      await check(page, screen);
    }

    async function overlay(page: Page, opener: string, screen: string) {
      await page.locator(opener).first().click();
      await page.getByRole('dialog').waitFor();
      await check(page, screen);
      await page.keyboard.press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }

    it("shows a user's pages accessibly, and within the screen's width", async () => {
      const page = await open(demo.ada.withKey(), options);
      await check(page, 'sign-in');
      await signIn(page, demo.ada.key!);
      for (const place of ['profile', 'sessions', 'reminders', 'forgotten', 'data', 'playground'])
        await visit(page, place);
      await page.getByRole('textbox').first().fill('Where do I work?');
      await page.keyboard.press('Enter');
      await page.getByText(/×/).first().waitFor();
      await check(page, 'context');
      await page.getByRole('tab').last().click();
      await page
        .getByRole('textbox')
        .fill('User: I live in York now.\nAssistant: Nice.\nUser: What if I owned a boat?');
      await page.locator('[type=submit]:visible').click();
      await page.locator('.rows:visible').first().waitFor();
      await check(page, 'dry-run');
      await visit(page, 'sessions?session=office-move&user=ada', 'session');
      await visit(page, `memories?memory=${demo.mistakenId}`, 'memory');
      await visit(page, 'memories');
      await page.getByRole('checkbox').nth(1).check();
      await check(page, 'selection');
    });

    it("shows an admin's likewise", async () => {
      const page = await open(demo.admin, options);
      for (const place of ['overview', 'reviews', 'connect', 'jobs', 'rollback', 'rejudge', 'audit', 'settings'])
        await visit(page, place);
      await page.getByRole('switch').first().press('Space');
      await check(page, 'company-sign-in');
      await visit(page, 'playground', 'no-user');
      await visit(page, 'keys');
      await overlay(page, 'main button', 'new-key');
      await visit(page, 'webhooks');
      await overlay(page, 'tbody button', 'deliveries');
    });

    it("shows the operator's likewise", async () => {
      const page = await open(kinmem.operator, options);
      for (const place of ['acts', 'tenants']) await visit(page, place);
      await overlay(page, 'tbody button', 'usage');
    });
  },
);
