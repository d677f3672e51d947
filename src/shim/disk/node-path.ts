/** Homebrew deletes a version's folder at an upgrade, and keeps a link under `opt` to the current one. */
export function lastingNodePath(execPath: string, exists: (path: string) => boolean): string {
  const linked = execPath.replace(
    /\/Cellar\/(node(?:@\d+)?)\/[^/]+\/bin\/node$/,
    '/opt/$1/bin/node',
  );
  return exists(linked) ? linked : execPath;
}
