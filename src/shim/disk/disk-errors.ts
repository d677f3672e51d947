import { messageOf } from '../../core/errors';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}

const NO_PERMISSION = 'Permission was denied. Give this user access to the file and its folder';

const PROBLEMS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space',
  EDQUOT: 'This user’s disk quota is used up. Free some space',
  EFBIG: 'The file is larger than this disk or user allows. Raise the limit or use another disk',
  EROFS: 'The disk is read-only. Make it writable, or work in a copy of the project elsewhere',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
};

/** The cause and the next step, if the disk refused something. */
export function diskProblem(error: unknown): string | undefined {
  const problem = error instanceof Error && PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
  return problem ? `${problem}, then try again.` : undefined;
}

/** An error's message for a person or an agent. The disk's names the path, where Node gives one. */
export function explain(error: unknown): string {
  const problem = diskProblem(error);
  if (!problem) return messageOf(error);
  const { path } = error as NodeJS.ErrnoException;
  // A temporary file's name would tell nobody anything.
  return path ? `${path.replace(/[^\\/]+\.tmp$/, '')}: ${problem}` : problem;
}
