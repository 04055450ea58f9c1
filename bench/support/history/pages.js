// Times every console page in Chromium, from opening its address until nothing on it is still loading.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { buildConsole } from '../../../scripts/set-up.js';
import { percentile } from '../bench.js';
import { runCommand } from '../paidonce.js';

const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';
const LOADS = 3;
/** The lists whose items have a page, and the route that reads one. */
const ITEMS = {
  '/orders': '/v1/orders/{reference}',
  '/cases': '/v1/cases/{id}',
  '/receipts': '/v1/receipts/{id}',
  '/payouts': '/v1/settlements/{id}',
  '/bank': '/v1/bank/lines/{id}',
};

/** Each page's median in milliseconds, or nothing without Chromium. The server must have `secondApprover` on. */
export async function timePages(trial, server, inputs) {
  if (!existsSync(CHROMIUM)) {
    console.error(`Console pages are not timed: there is no ${CHROMIUM}. Install Chromium, or name it in CHROMIUM.`);
    return undefined;
  }
  await buildConsole();
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    const page = await browser.newPage({ baseURL: server.url, reducedMotion: 'reduce' });
    await page.goto(runCommand(trial, 'users', 'create', '--name', 'browser', '--role', 'admin', '--url', server.url));
    await page.getByRole('heading', { level: 1, name: 'Overview' }).waitFor();
    const medians = {};
    for (const [name, newPath] of Object.entries(await pagesOf(page, server, inputs))) {
      const times = [];
      while (times.length < LOADS) times.push(await load(page, newPath()));
      medians[name] = percentile(times, 0.5);
    }
    return medians;
  } finally {
    await browser.close();
  }
}

/** Whatever the menu leads to, so that a new page is timed without a change. */
async function pagesOf(page, server, inputs) {
  const menu = await page.locator('nav a[href^="/"]').evaluateAll((links) => links.map((link) => link.pathname));
  const items = Object.entries(ITEMS).map(([path, route]) => {
    const { any } = inputs(route, { name: /\{(\w+)\}/.exec(route)[1], in: 'path', schema: {} });
    return [`${path}/{id}`, () => `${path}/${encodeURIComponent(any())}`];
  });
  const approval = await propose(server);
  return Object.fromEntries([
    ...[...menu, '/password'].map((path) => [path, () => path]),
    ...items,
    ['/approvals/{id}', () => `/approvals/${approval}`],
  ]);
}

/** The history holds no proposal. This one is never approved. */
async function propose(server) {
  const [{ id }] = (await server.call('/v1/cases?status=open&kind=amount_mismatch&limit=1')).data;
  await server.call(`/v1/cases/${id}/resolve`, { action: 'write_off', reason: 'To time its page' });
  return (await server.call('/v1/approvals')).data[0].id;
}

async function load(page, path) {
  await page.goto(path, { waitUntil: 'commit' });
  const shownAt = await page.waitForFunction(
    () =>
      document.querySelector('main :is(h1, [role=alert])') &&
      !document.querySelector('[aria-label=Loading]') &&
      performance.now(),
  );
  assert.deepEqual(await page.getByRole('alert').allTextContents(), [], `the failures on ${path}`);
  return shownAt.jsonValue();
}
