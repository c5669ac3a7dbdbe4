// Headless Chromium on a local file, with everything that would use a network turned off.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findProgram } from './programs';

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Runs `use` with a function that opens a file, and gives {page, trouble}: errors, dialogs and other requests. */
export async function withBrowser(use) {
  // Chromium's sandbox cannot run as root.
  const chromiumSandbox = process.getuid() !== 0;
  const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: OFFLINE, chromiumSandbox });
  try {
    return await use(async (file, options = {}) => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true, ...options });
      const url = pathToFileURL(file).href;
      const trouble = [];
      page.on('pageerror', (error) => trouble.push(error.message));
      page.on('console', (message) => trouble.push(message.text()));
      page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
      page.on('request', (request) => request.url() === url || trouble.push(request.url()));
      await page.goto(url);
      return { page, trouble };
    });
  } finally {
    await browser.close();
  }
}
