import type { OutlinedFile } from './index/read-project';

const SYSTEM =
  /^(android$|com\.(android|google\.android|samsung|sec|miui|xiaomi|lbe|huawei|hihonor|coloros|oplus|oneplus|vivo|bbk|touchtype)\.)/;

export function applicationIds(files: OutlinedFile[]): string[] {
  return files.flatMap(({ outline }) => outline.module?.applicationIds ?? []);
}

/** Whether a build file names this app. A build type may add a suffix, such as `.debug`. */
export function builds(files: OutlinedFile[], packageName: string): boolean {
  return applicationIds(files).some((id) => `${packageName}.`.startsWith(`${id}.`));
}

/**
 * Whether a package on the screen is the project's. `other` is an app that the project does not
 * seem to build, which may still be a white-label copy of it.
 */
export function ownerOf(
  packageName: string | undefined,
  files: OutlinedFile[],
): 'project' | 'system' | 'other' {
  if (!packageName?.includes('.') && packageName !== 'android') return 'project';
  const ids = applicationIds(files);
  const folder = `/${packageName.split('.').slice(0, 3).join('/')}/`;
  if (builds(files, packageName)) return 'project';
  if (SYSTEM.test(packageName)) {
    return files.some(({ path }) => path.includes(`/${packageName.replaceAll('.', '/')}/`))
      ? 'project'
      : 'system';
  }
  const vendor = `${packageName.split('.').slice(0, 2).join('.')}.`;
  const related =
    ids.some((id) => id.startsWith(vendor)) || files.some(({ path }) => path.includes(folder));
  return ids.length === 0 || related ? 'project' : 'other';
}
