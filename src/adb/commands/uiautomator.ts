import { hasHierarchy, parseDump, type Dump } from '../../core/screen/dump';
import { CommandError, NeverIdleError, NoRootError } from '../transport/errors';
import { textOf, type Shell } from '../transport/shell';

const FILE_PREFIX = '/data/local/tmp/fixthis-';
/** On hang-up adbd ends the shell and not uiautomator, whose file then stays on the phone. */
const REMOVE_DUMPS = `rm -f ${FILE_PREFIX}????????-????-????-????-????????????.xml`;

/** uiautomator exits with 0 on errors and prints success after a failed write. Only XML counts. */
export function parseUiautomator(output: string): Dump {
  if (hasHierarchy(output)) return parseDump(output);
  if (output.includes('could not get idle state')) {
    throw new NeverIdleError(
      'Android could not get idle state: something on this screen never stops changing. Pause the timer or video and capture again.',
    );
  }
  if (output.includes('null root node')) {
    throw new NoRootError('Android found no window to read. Wake the screen and capture again.');
  }
  if (/\bKilled\b|already registered/.test(output)) {
    throw new CommandError(
      'Another tool is reading this phone’s screen. Stop Appium, Maestro or the running UI test and capture again.',
    );
  }
  const said = output.trim().split('\n', 1)[0]?.slice(0, 160);
  throw new CommandError(
    `There was no hierarchy in the output of uiautomator${said ? ` (${said})` : ''}. Capture again.`,
  );
}

async function dumpOnce(shell: Shell, flag = ''): Promise<Dump> {
  // A fresh name, because a failed dump leaves an old file in place. /dev/tty would need a PTY.
  const file = `${FILE_PREFIX}${crypto.randomUUID()}.xml`;
  const line = `uiautomator dump${flag} ${file}; cat ${file}; ${REMOVE_DUMPS}`;
  const { stdout, stderr } = await shell(line, 25_000);
  return parseUiautomator(`${stderr}\n${textOf(stdout)}`);
}

export async function dumpTree(shell: Shell): Promise<Dump> {
  try {
    return await dumpOnce(shell);
  } catch (error) {
    // The null root also strikes at random, on a screen that is awake.
    if (error instanceof NoRootError) return dumpOnce(shell);
    // Without its unimportant views, a screen can be idle after all.
    if (error instanceof NeverIdleError) return dumpOnce(shell, ' --compressed');
    throw error;
  }
}

export async function sweepDumps(shell: Shell): Promise<void> {
  await shell(REMOVE_DUMPS);
}
