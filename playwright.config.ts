import { defineConfig } from '@playwright/test';
import { findChromium, LIGHT_WINDOWS } from './tests/support/chromium';

export default defineConfig({
  testDir: 'tests',
  projects: [
    { name: 'product', testMatch: ['browser/*.spec.ts', 'process/*.spec.ts'], grepInvert: /@long/ },
    { name: 'long', testMatch: 'browser/*.spec.ts', grep: /@long/ },
    { name: 'corpus', testMatch: 'corpus/*.spec.ts' },
    { name: 'endurance', testMatch: 'endurance/*.spec.ts' },
    { name: 'record', testMatch: 'record/stored.spec.ts' },
    { name: 'screenshots', testMatch: 'record/screenshots.spec.ts' },
    { name: 'bench', testMatch: 'bench/*.spec.ts' },
  ],
  globalSetup: './tests/support/stand-in-build.ts',
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Installing it costs each test the whole build. The tests of working offline allow it.
    serviceWorkers: 'block',
    actionTimeout: 20_000,
    launchOptions: { executablePath: findChromium(), args: [LIGHT_WINDOWS] },
  },
});
