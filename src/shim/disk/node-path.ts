/** Installers that delete a version's folder at an upgrade, and keep a link to the current one. */
const LINKS: [versioned: RegExp, lasting: string][] = [
  [/\/Cellar\/(node(?:@\d+)?)\/[^/]+\/bin\/node$/, '/opt/$1/bin/node'],
  [/^\/snap\/node\/\d+\//, '/snap/node/current/'],
  [/(\\scoop\\apps\\nodejs[\w-]*\\)[^\\]+\\/i, '$1current\\'],
];

export function lastingNodePath(execPath: string, exists: (path: string) => boolean): string {
  const linked = LINKS.reduce((path, [from, to]) => path.replace(from, to), execPath);
  return exists(linked) ? linked : execPath;
}
