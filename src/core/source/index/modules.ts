import { moduleKey } from '../languages/gradle';
import type { OutlinedFile } from './read-project';

interface Module {
  /** With its closing slash. */
  folder: string;
  key: string;
  applicationIds: string[];
  dependencies: string[];
  flavours: Record<string, string>;
}

const OTHER_APP = 0.15;
/** Convention plugins add dependencies that no build file shows, so a library is never ruled out. */
const UNUSED_LIBRARY = 0.5;
const OTHER_FLAVOUR = 0.7;

function modulesOf(files: OutlinedFile[]): Module[] {
  const modules = files.flatMap(({ path, outline: { module } }) => {
    if (!module) return [];
    const folder = path.replace(/[^/]*$/, '');
    // Flutter and React Native keep their own source beside the android folder.
    const outer = /^(.*\/|)android\/app\/$/.exec(folder)?.[1];
    const folders = outer === undefined ? [folder] : [folder, outer];
    return folders.map((each) => ({ folder: each, key: moduleKey(folder), ...module }));
  });
  const apps = (module: Module): number => Number(module.applicationIds.length > 0);
  return modules.sort((a, b) => b.folder.length - a.folder.length || apps(b) - apps(a));
}

/** How likely each file is to be part of the app on screen, from 0 to 1. */
export function filePrior(
  files: OutlinedFile[],
  packageName = '',
  landscape = false,
): (path: string) => number {
  const modules = modulesOf(files);
  // A build type or flavour may add a suffix to the id.
  const fit = ({ applicationIds }: Module): number =>
    Math.max(
      0,
      ...applicationIds.map((id) => (`${packageName}.`.startsWith(`${id}.`) ? id.length : 0)),
    );
  const best = Math.max(0, ...modules.map(fit));
  const used = new Set(modules.filter((module) => best > 0 && fit(module) === best));
  for (const { dependencies } of used) {
    for (const module of modules) {
      if (dependencies.some((key) => module.key.endsWith(key))) used.add(module);
    }
  }

  const known = new Map<string, number>();
  const flavours = modules.flatMap((module) => Object.entries(module.flavours));
  const sourceSets = [
    ...packageName.split('.'),
    ...flavours.filter(([, id]) => `${packageName}.`.includes(`${id}.`)).map(([name]) => name),
  ].map((name) => name.toLowerCase());
  return (path) => {
    let prior = known.get(path);
    if (prior !== undefined) return prior;
    const module =
      used.size > 0 ? modules.find(({ folder }) => path.startsWith(folder)) : undefined;
    prior =
      !module || used.has(module)
        ? 1
        : module.applicationIds.length > 0
          ? OTHER_APP
          : UNUSED_LIBRARY;
    const sourceSet = /(?:^|\/)src\/(\w+)\/(?:java|kotlin|res)\//.exec(path)?.[1]?.toLowerCase();
    if (sourceSet && !sourceSet.endsWith('main'))
      prior *= sourceSets.includes(sourceSet) ? 1.2 : OTHER_FLAVOUR;
    const variant = /\/layout(-[^/]+)\//.exec(`/${path}`)?.[1];
    if (variant) prior *= variant.includes('-land') ? (landscape ? 1.3 : 0.5) : 0.9;
    known.set(path, prior);
    return prior;
  };
}
