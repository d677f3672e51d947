import { escapeArg } from '@yume-chan/adb';
import { textOf, type Shell } from '../transport/shell';
import { userFlag } from './user';

export interface AppInstance {
  packageName: string;
  userId: number;
}

/** The file in which the sidekick tells its socket and token. Nothing if the app has none, or is not debuggable. */
export async function readSidekickFile(
  shell: Shell,
  { packageName, userId }: AppInstance,
): Promise<string | undefined> {
  const { stdout, exitCode } = await shell(
    `run-as ${escapeArg(packageName)}${userFlag(userId)} cat files/fixthis/session.json`,
  );
  return exitCode === 0 && stdout.length > 0 ? textOf(stdout) : undefined;
}
