/** What each folder of src may import besides itself. docs/architecture.md gives the reasons. */
const ALLOWED = {
  core: {
    folders: [],
    packages:
      'zod|htmlparser2|entities|fflate|fast-png|ignore|yaml|p-limit|p-retry|image-dimensions|crc-32|jsonc-parser|smol-toml|@noble/hashes',
  },
  workflows: { folders: ['core'], packages: 'zod' },
  adb: { folders: ['core'], packages: '@yume-chan' },
  storage: { folders: ['core'], packages: 'idb' },
  pictures: { folders: ['core'] },
  workers: { folders: ['core', 'workflows', 'adb', 'storage', 'pictures'], packages: 'comlink' },
  app: {
    folders: ['core', 'workflows', 'storage', 'pictures'],
    packages: 'svelte|@lucide/svelte|comlink',
  },
  shim: {
    folders: ['core', 'workflows'],
    packages: 'zod|@modelcontextprotocol/server|@commander-js|ws|@types/ws',
  },
};

module.exports = {
  allowedSeverity: 'error',
  allowed: [
    ...Object.entries(ALLOWED).map(([folder, { folders, packages = 'none' }]) => ({
      from: { path: `^src/${folder}/` },
      to: { path: `^(src/(${[folder, ...folders].join('|')})|node_modules/(${packages}))/` },
    })),
    { from: { path: '^src/app/' }, to: { path: '^src/workers/', dependencyTypes: ['type-only'] } },
    { from: { path: '^src/app/' }, to: { path: '^virtual:pwa-register$' } },
    { from: { path: '^src/shim/' }, to: { dependencyTypes: ['core'] } },
    { from: { path: '^src/(app|shim)/' }, to: { path: '^package\\.json$' } },
  ],
  // scripts/check-imports.js also forbids cycles between folders.
  forbidden: [
    { name: 'no-cycles', from: {}, to: { circular: true } },
    {
      name: 'features-stand-alone',
      from: { path: '^src/app/features/([^/]+)/' },
      to: { path: '^src/app/features/', pathNot: '^src/app/features/$1/' },
    },
    {
      name: 'only-the-shell-imports-features',
      from: { path: '^src/app/(browser|state|ui)/' },
      to: { path: '^src/app/features/' },
    },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      mainFields: ['module', 'main'],
      conditionNames: ['svelte', 'import', 'node', 'default'],
    },
  },
};
