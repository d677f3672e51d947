import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type checker finds undefined names, and knows the DOM's types.
    rules: { 'no-undef': 'off' },
  },
  {
    // The import rules in .dependency-cruiser.cjs cannot see globals.
    files: ['src/{core,workflows}/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['document', 'navigator', 'indexedDB', 'process', 'Buffer', 'crypto', 'Date'],
      ],
    },
  },
  {
    files: ['src/app/**/*.{ts,svelte}'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          '[kind!="const"]',
          ' > * > NewExpression.init',
          ' > * > .init:matches([callee.name="$state"], [callee.object.name="$state"])',
        ].map((declaration) => ({
          selector: `:matches(Program, ExportNamedDeclaration) > VariableDeclaration${declaration}`,
          message: 'A module holds no state. Build it in state/app.ts.',
        })),
      ],
    },
  },
);
