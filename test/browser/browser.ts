import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import type { Client } from '../support/client.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Gives a function that opens the console in a new browser profile, signed in with the client's key if it has one. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async ({ url, key }: Client, options: BrowserContextOptions = {}): Promise<Page> => {
    const look = { locale: 'en-GB', timezoneId: 'UTC', viewport: { width: 1280, height: 800 } };
    const context = await browser.newContext({ ...look, reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const faults = watchForFaults(page, url, key);
    onTestFinished(async () => {
      const stored = await page.evaluate(() => JSON.stringify(localStorage) + document.cookie + location.href);
      await context.close();
      expect(faults).toEqual([]);
      if (key) expect(stored).not.toContain(key);
    });
    await page.goto(url);
    if (key) await signIn(page, key);
    return page;
  };
}

/** What must not happen in any test. Chromium reports each breach of the content security policy as an error. */
function watchForFaults(page: Page, origin: string, key?: string): string[] {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => {
    faults.push(`A script showed: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  page.on('request', (request) => {
    const url = request.url();
    if (new URL(url).origin !== origin || (key && url.includes(key))) faults.push(`Requested ${url}`);
  });
  return faults;
}

export async function signIn(page: Page, key: string): Promise<void> {
  await page.locator('input[type=password]').fill(key);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation', { includeHidden: true }).waitFor({ state: 'attached' });
}

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const dialog = (page: Page, name: string | RegExp) => page.getByRole('dialog', { name, exact: true });
export const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

export async function seriousViolations(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  const { violations } = await page.evaluate<any>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes: [node] }) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`);
}
