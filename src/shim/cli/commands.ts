import { Command, CommanderError } from '@commander-js/extra-typings';
import { version } from '../../../package.json';
import { InputError, RuleError } from '../../core/errors';
import { diskProblem, explain, hasCode } from '../disk/disk-errors';
import { DEFAULT_PORT, readBounds, readPoint, readPort, UsageError } from './arguments';

// Each command imports its own modules, so that none pays for another's start-up.

const program = new Command('fixthis-web')
  .description(
    `fixthis-web ${version}: point at an Android app and tell a coding agent what to change.`,
  )
  .version(version, '-v, --version')
  .enablePositionalOptions()
  .configureOutput({ outputError: () => {} })
  .exitOverride()
  .on('command:*', ([name]: string[]) => {
    throw new UsageError(`Unknown command "${name}".`);
  });

const PROJECT_DIR = ['--project-dir <dir>', "the app's project (default: here)"] as const;
const PROJECT = ['--project <dir>', "the app's project", '.'] as const;
const SESSION = ['--session <id>', 'the feedback session (default: the current one)'] as const;
const PORT = ['--port <port>', 'the port of the app', readPort, DEFAULT_PORT] as const;
const ADB = ['--adb', 'also reach emulators and phones through the local adb server'] as const;
const JSON_OUTPUT = ['--json', 'print JSON'] as const;

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

program
  .command('serve')
  .description(`Serves the app at http://localhost:${DEFAULT_PORT}/.`)
  .option(...PORT)
  .option(...ADB)
  .action(async (options) => (await import('./serve-command')).serve(options));

program
  .command('init')
  .description("Adds the MCP server to a client's configuration in the project.")
  .option('--client <name>', 'claude, cursor, codex, vscode or gemini (default: the one in use)')
  .option(...PROJECT_DIR)
  .option(...ADB)
  .option('--dry-run', 'print the configuration and write nothing')
  .action(async (options) => (await import('./init-command')).init(options));

program
  .command('doctor')
  .description("Checks Node, the port, adb, the agent's entry and the project's source.")
  .option(...PROJECT_DIR)
  .option(...PORT)
  .option(...JSON_OUTPUT)
  .action(async (options) => (await import('./doctor/doctor')).doctor(options));

program
  .command('mcp')
  .description("Runs the MCP server on stdio for the feedback in the project's .fixthis folder.")
  .option(...PROJECT_DIR)
  .option('--lean', 'list only the tools that an agent needs, with short replies')
  .option('--package <id>', "keep to this app's sessions")
  .option('--bundle <file>', 'first load a .fixthis.zip, or the folder that it unzips to')
  .option(...PORT)
  .option(...ADB)
  .action(async (options) => (await import('../mcp/server')).serveMcp(options));

program
  .command('handoff')
  .description('Prints the open requests as Markdown, for an agent without MCP.')
  .argument('[bundle]', 'a .fixthis.zip or its folder, to load first')
  .option(...PROJECT_DIR)
  .option(...SESSION)
  .action(async (bundle, options) =>
    (await import('./bundle-commands')).printHandoff(bundle, options),
  );

program
  .command('export')
  .description("Writes a bundle with the agents' outcomes, for the reviewer to import.")
  .option(...PROJECT_DIR)
  .option(...SESSION)
  .option('--out <file>', 'where to write it (default: NAME-outcomes.fixthis.zip)')
  .action(async (options) => (await import('./bundle-commands')).exportBundle(options));

program
  .command('locate')
  .description('Finds the source line of the element at each point of a uiautomator dump.')
  .option(...PROJECT)
  .option('--dump <file>', 'the dump (required)')
  .option('--at <x,y>', "a point in the dump's pixels (required, repeatable)", repeatable)
  .option('--comment <text>', 'also find where to make this change')
  .option('--index <file>', 'also use a FixThis source index')
  .option(...JSON_OUTPUT)
  .action(async ({ project, dump, at, comment = '', index: upstreamIndex, json = false }) => {
    if (!dump || !at) throw new UsageError('locate needs --dump FILE and at least one --at X,Y.');
    const taps = at.map(readPoint);
    const { locate } = await import('./source-commands');
    console.log(await locate({ project, dump, taps, comment, upstreamIndex, json }));
  });

program
  .command('index')
  .description("Prints the project's index as a FixThis source index.")
  .option(...PROJECT)
  .option('--json', 'accepted, though the index is always JSON')
  .action(async ({ project }) => {
    console.log(await (await import('./source-commands')).printIndex(project));
  });

program
  .command('refind')
  .description('Finds the elements of one dump again in a later one.')
  .option('--before <file>', 'the earlier dump (required)')
  .option('--after <file>', 'the later dump (required)')
  .option('--bounds <l,t,r,b>', 'an element of the earlier dump (required, repeatable)', repeatable)
  .option(...JSON_OUTPUT)
  .action(async ({ before, after, bounds, json = false }) => {
    if (!before || !after || !bounds)
      throw new UsageError(
        'refind needs --before FILE, --after FILE and at least one --bounds=L,T,R,B.',
      );
    const { refindInDumps } = await import('./refind-command');
    console.log(refindInDumps({ before, after, boxes: bounds.map(readBounds), json }));
  });

/** `console.log` would hide a failure, such as a full disk behind `>`. A reader that has left is none. */
function onOutputError(error: Error): void {
  if (hasCode(error, 'EPIPE')) return;
  console.error(`fixthis-web: The output cannot be written. ${explain(error)}`);
  process.exitCode = 1;
}

/** Exits with 2 for a wrong command line, and with 1 for any other failure. */
export async function run(args: string[]): Promise<void> {
  process.stdout.on('error', onOutputError);
  try {
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    // Commander also throws after it has printed the help or the version.
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const usage = error instanceof UsageError || error instanceof CommanderError;
    const expected =
      usage || error instanceof InputError || error instanceof RuleError || diskProblem(error);
    console.error('fixthis-web:', expected ? explain(error).replace(/^error: /, '') : error);
    if (usage) console.error('Run "fixthis-web --help" for the commands.');
    process.exitCode = usage ? 2 : 1;
  }
}
