// Fits the weights of src/core/source/match/weights.ts, and prints leave-one-app-out scores.
//   node scripts/fit-weights.js CORPUS=APPS ... [--misses] [--write]
// CORPUS holds cases.jsonl and its dumps, and APPS a checkout of each app that the cases name.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

// Vite loads the product's TypeScript.
const { module } = await runnerImport(fileURLToPath(new URL('fitting/main.js', import.meta.url)));
await module.main(process.argv.slice(2));
