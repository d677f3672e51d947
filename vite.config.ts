import { svelte } from '@sveltejs/vite-plugin-svelte';
import { chmod } from 'node:fs/promises';
import type { Plugin, UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { licences } from './scripts/licences.ts';
import { CONTENT_SECURITY_POLICY } from './src/core/content-policy.ts';

/** In the page itself, so that it holds on any static host. The dev server needs inline styles. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
    },
  ],
};

/** `npm link` makes the command executable only once, and each build writes it anew. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: () => chmod('dist/shim/fixthis-web.js', 0o755),
};

// The service worker is built apart, from these.
const appLicences = licences(
  ['core', 'precaching', 'routing', 'strategies'].map((name) => `workbox-${name}`),
);
const shimLicences = licences();

/** A busy machine would otherwise be told that the build was slow. */
const checks = { pluginTimings: false };

const app: UserConfig = {
  root: 'src/app',
  base: './',
  publicDir: '../../public',
  worker: {
    format: 'es',
    plugins: () => [appLicences.collect()],
    // The source readers load some modules late for the shim's sake, which a worker needs at once.
    rolldownOptions: { checks: { ...checks, ineffectiveDynamicImport: false } },
  },
  build: {
    outDir: '../../dist/app',
    emptyOutDir: true,
    target: 'es2023',
    assetsInlineLimit: 0,
    rolldownOptions: { checks },
  },
  plugins: [
    svelte({ configFile: false }),
    contentPolicy,
    appLicences.collect(),
    appLicences.write,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      includeManifestIcons: false,
      // Claiming the first visit's page lets it load the demo and the exporter offline too.
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,png,txt}', 'demo/**/*'],
        clientsClaim: true,
      },
      manifest: {
        name: 'fixthis-web',
        short_name: 'fixthis',
        description: 'Point at an Android app and tell a coding agent what to change.',
        display: 'standalone',
        theme_color: '#ffffff',
        background_color: '#f4f3f0',
        icons: [192, 512].map((side) => ({
          src: `icon-${side}.png`,
          sizes: `${side}x${side}`,
          type: 'image/png',
        })),
      },
    }),
  ],
};

const shim: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  plugins: [shimLicences.collect(), shimLicences.write, executable],
  build: {
    ssr: 'src/shim/main.ts',
    outDir: 'dist/shim',
    target: 'node20',
    // Node compiles all that it loads, so each command has a file of its own.
    minify: true,
    rolldownOptions: {
      checks,
      output: { entryFileNames: 'fixthis-web.js', chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** These replace a module or a global, so each needs a process of its own. */
const MOCKING = ['src/**/{link-project,node-tree,make-folders}.test.ts'];

const tests: ViteUserConfig = {
  plugins: [svelte({ configFile: false })],
  // The limit only ends a test that hangs. A busy machine must not reach it.
  test: {
    testTimeout: 60_000,
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    restoreMocks: true,
    projects: [
      { extends: true, test: { name: 'mocking', include: MOCKING } },
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['src/**/*.test.ts', 'scripts/*.test.js', 'tests/corpus/*.test.ts'],
          exclude: MOCKING,
          // Loading the product again for each file would take longer than most files' tests.
          isolate: false,
        },
      },
    ],
  },
};

export default defineConfig(({ mode }) => {
  if (mode === 'test') return tests;
  return mode === 'shim' ? shim : app;
});
