/** What each folder of src may import besides itself. docs/architecture.md gives the reasons. */
const ALLOWED = {
  core: {
    folders: [],
    packages:
      'zod|htmlparser2|entities|fflate|fast-png|ignore|p-limit|image-dimensions|crc-32|jsonc-parser|smol-toml|@noble/hashes',
  },
  workflows: { folders: ['core'], packages: 'zod' },
  adb: { folders: ['core'], packages: '@yume-chan' },
  storage: { folders: ['core'], packages: 'idb' },
  workers: { folders: ['core', 'adb', 'storage'], packages: 'comlink' },
  app: { folders: ['core', 'storage'], packages: 'svelte|@lucide/svelte|comlink' },
  shim: {
    folders: ['core', 'workflows'],
    packages: 'zod|@modelcontextprotocol/server|@commander-js|ws|@types/ws',
  },
};

module.exports = {
  allowedSeverity: 'error',
  allowed: [
    ...Object.entries(ALLOWED).map(([folder, { folders, packages }]) => ({
      from: { path: `^src/${folder}/` },
      to: { path: `^(src/(${[folder, ...folders].join('|')})|node_modules/(${packages}))/` },
    })),
    { from: { path: '^src/app/' }, to: { path: '^src/workers/', dependencyTypes: ['type-only'] } },
    { from: { path: '^src/app/' }, to: { path: '^virtual:pwa-register$' } },
    { from: { path: '^src/shim/' }, to: { dependencyTypes: ['core'] } },
    { from: { path: '^src/shim/' }, to: { path: '^package\\.json$' } },
  ],
  forbidden: [{ name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } }],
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
