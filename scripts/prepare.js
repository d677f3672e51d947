// npm runs this before it packs the package, which is also how it installs one from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_command, npm_config_global, npm_config_local_prefix } = process.env;

// It also runs after a checkout's own install, where `npm start` or `npm test` is about to build.
const installsOwnTools =
  ['ci', 'install'].includes(npm_command) &&
  npm_config_local_prefix === process.cwd() &&
  npm_config_global !== 'true';

// `npm pack` prints the tarball's name, and nothing else may go to stdout.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!installsOwnTools) {
  // A global install gives the clone none of its build tools.
  if (!existsSync('node_modules/vite'))
    run('npm ci --global=false --dry-run=false --include=dev --ignore-scripts --no-audit');
  run('npm run build --global=false');
}
