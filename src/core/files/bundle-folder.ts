import { BUNDLE_LIMITS, checkLimit } from '../limits';
import { EVIDENCE_ROOT, FIXTHIS_DIR, SESSIONS_DIR } from '../session/layout';
import type { SourceTree } from '../source/index/walk';
import type { Entry } from './zip';

/** Unzipping makes a folder, which may hold the one that was zipped. */
const MAX_WRAPPERS = 2;
const LAYOUT = [SESSIONS_DIR, EVIDENCE_ROOT];

/**
 * Lists an unzipped bundle as its zip would. It goes no further down than the first `.fixthis`,
 * since the folder may be a whole project. The folder may also be `.fixthis` itself.
 */
export async function folderEntries(tree: SourceTree): Promise<Entry[]> {
  const listed = async (folder: string): Promise<{ path: string; isFolder: boolean }[]> => {
    const children = await tree.list(folder);
    checkLimit((seen += children.length), BUNDLE_LIMITS.entries);
    return children
      .filter(({ name }) => name !== '__MACOSX')
      .map(({ name, isFolder }) => ({ path: folder ? `${folder}/${name}` : name, isFolder }));
  };
  const inLayout = (path: string): boolean =>
    LAYOUT.some((dir) => `/${prefix}${path}/`.includes(`/${dir}/`));

  let seen = 0;
  let level = await listed('');
  const prefix = level.some(({ path }) => `${FIXTHIS_DIR}/${path}` === SESSIONS_DIR)
    ? `${FIXTHIS_DIR}/`
    : '';
  let found = prefix !== '';
  const entries: Entry[] = [];
  for (let depth = 0; level.length > 0; depth++) {
    const isHidden = (path: string): boolean => `/${path}`.endsWith(`/${FIXTHIS_DIR}`);
    found ||= level.some(({ path, isFolder }) => isFolder && isHidden(path));
    const below: (typeof level)[] = [];
    for (const { path, isFolder } of level) {
      if (!isFolder) {
        const file = (inLayout(path) || /\.(md|zip)$/i.test(path)) && (await tree.open(path));
        if (file) entries.push({ name: prefix + path, size: file.size, bytes: () => file.bytes() });
      } else if (found ? isHidden(path) || inLayout(path) : depth < MAX_WRAPPERS) {
        below.push(await listed(path));
      }
    }
    level = below.flat();
  }
  return entries;
}
