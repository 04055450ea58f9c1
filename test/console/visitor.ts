import axe from 'axe-core';
import { chromium, type Browser, type Page } from 'playwright-core';
import { closeLater, type Installation } from '../support/index.js';

export const PASSWORD = 'correct horse battery';

export async function launchBrowser(): Promise<Browser> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  closeLater(() => browser.close());
  return browser;
}

/** One person's browser window. Its test fails on a script error, a breach of the page's policy, or a request elsewhere. */
export class Visitor {
  static async open(browser: Browser, origin: string, ...otherOrigins: string[]): Promise<Visitor> {
    const context = await browser.newContext({ baseURL: origin, reducedMotion: 'reduce', ignoreHTTPSErrors: true });
    context.setDefaultTimeout(45_000);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    const isExpected = (url: string) => [origin, ...otherOrigins].some((one) => url.startsWith(one));
    page.on('request', (request) => !isExpected(request.url()) && faults.push(request.url()));
    closeLater(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    return new Visitor(page);
  }

  /** A new user, signed in by link. */
  static async as(browser: Browser, app: Installation, role: string, name: string): Promise<Visitor> {
    // Over REST it could be a proposal.
    const { stdout } = await app.cli('users', 'create', '--name', name, '--role', role, '--url', app.url);
    const visitor = await Visitor.open(browser, app.url);
    await visitor.page.goto(stdout.trim());
    await visitor.heading('Overview');
    return visitor;
  }

  private constructor(readonly page: Page) {}

  get dialog() {
    return this.page.getByRole('dialog');
  }

  async go(path: string) {
    await this.page.goto(path);
    await this.loaded();
  }

  async loaded() {
    await this.page.getByRole('heading', { level: 1 }).waitFor();
    await this.page.locator('body:not(:has([aria-label=Loading]))').waitFor();
  }

  heading(name: string | RegExp) {
    return this.page.getByRole('heading', { level: 1, name }).waitFor();
  }

  sees(text: string | RegExp) {
    return this.page.getByText(text).first().waitFor();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  follow(name: string | RegExp) {
    return this.page.getByRole('link', { name }).first().click();
  }

  /** Gives a reason in the open dialog, and sends it. */
  async confirm(button = 'Confirm') {
    await this.dialog.getByLabel('Reason').fill('Checked with the shop');
    await this.dialog.getByRole('button', { name: button, exact: true }).click();
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** `all` does not wait, and would find no box in a dialog that is still opening. */
  async tickAll() {
    await this.dialog.getByLabel('Reason').waitFor();
    for (const box of await this.dialog.getByRole('checkbox').all()) await box.check();
  }

  /** Axe's serious and critical findings, in light and in dark. */
  async violations(): Promise<string[]> {
    await this.page.evaluate(axe.source);
    const found: string[] = [];
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      await this.page.waitForFunction(() => document.getAnimations().length === 0);
      const { violations } = await this.page.evaluate<axe.AxeResults>(
        `axe.run({ resultTypes: ['violations'], preload: false })`,
      );
      for (const { id, impact, nodes } of violations) {
        if (impact !== 'serious' && impact !== 'critical') continue;
        found.push(`${this.page.url()} ${colorScheme} ${id}: ${nodes[0]!.html} ${nodes[0]!.failureSummary}`);
      }
    }
    return found;
  }
}
