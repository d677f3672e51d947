import { LONGEST_PATH } from '../../core/session/layout';

/** Chromium keeps Windows' limit of 260 characters, of which the last ends the string. */
const WINDOWS_PATH = 259;

type System = Pick<NodeJS.Process, 'platform' | 'env'>;

/** Why the page will not be able to link or write this project, with the way round it. */
export function folderProblem(
  root: string,
  { platform, env }: System = process,
): string | undefined {
  const inWsl =
    platform === 'win32'
      ? /^\\\\wsl(\$|\.localhost)\\/i.test(root)
      : env.WSL_DISTRO_NAME !== undefined && !/^\/mnt\/[a-z]\//.test(root);
  if (inWsl) {
    return 'A browser on Windows cannot link a folder in WSL. Keep the project on a Windows drive, such as /mnt/c, or press "Export bundle" and give the agent that file.';
  }
  const room = WINDOWS_PATH - LONGEST_PATH;
  if (platform !== 'win32' || root.length <= room) return undefined;
  return `The project's path has ${root.length} characters, and on Windows the page can write its files only under a path of up to ${room}. Move the project nearer to the top of the drive.`;
}
