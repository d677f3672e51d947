import config from '../../playwright.config';

export default {
  ...config,
  testDir: '.',
  outputDir: '../../test-results',
  projects: [{ name: 'adb' }],
  globalSetup: '../support/stand-in-build.ts',
  workers: 1,
};
