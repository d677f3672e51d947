import type { OutlinedFile } from './index/read-project';

const SYSTEM =
  /^(android$|com\.(android|google\.android|samsung|sec|miui|xiaomi|lbe|huawei|hihonor|coloros|oplus|oneplus|vivo|bbk|touchtype)\.)/;

/**
 * Whether a package on the screen is the project's. `other` is an app that the project does not
 * seem to build, which may still be a white-label copy of it.
 */
export function ownerOf(
  packageName: string | undefined,
  files: OutlinedFile[],
): 'project' | 'system' | 'other' {
  if (!packageName?.includes('.') && packageName !== 'android') return 'project';
  const ids = files.flatMap(({ outline }) => outline.module?.applicationIds ?? []);
  const folder = `/${packageName.split('.').slice(0, 3).join('/')}/`;
  if (ids.some((id) => `${packageName}.`.startsWith(`${id}.`))) return 'project';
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
