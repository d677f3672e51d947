import { minBy, present } from '../../lists';
import { moduleKey } from '../languages/gradle';
import type { Outline } from '../syntax/outline';
import type { OutlinedFile } from './read-project';

/** What speaks for or against a file being part of the app on screen. */
export type BuildFact =
  'outsideBuild' | 'otherApp' | 'otherPlatform' | 'unusedLibrary' | 'ownFlavour' | 'otherFlavour';

/** Folders end with a slash, and the project's root is the empty one. */
type Root = NonNullable<Outline['root']> & { folder: string };
type Module = NonNullable<Outline['module']> & { folder: string; key: string };

const COPY_NAME =
  /(^|[/_. -])(old|bak|backups?|copy|archived?|legacy|deprecated|worktrees?)([/_. -]|\d)/i;
const OTHER_PLATFORM =
  /(^|\/)src\/(ios|desktop|js|wasm|web|native|apple|macos|linux|mingw)\w*Main\/|\.(ios|web|windows|macos)\.[jt]sx?$/;
const SOURCE_SET = /(?:^|\/)src\/(\w+)\/(?:java|kotlin|res)\//;

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function deepestFirst<T extends { folder: string }>(values: T[]): T[] {
  return values.sort((a, b) => b.folder.length - a.folder.length);
}

function around<T extends { folder: string }>(values: T[], path: string): T | undefined {
  return values.find(({ folder }) => path.startsWith(folder));
}

/** The builds in a project, and which of their files make the app with a given id. */
export class Builds {
  readonly #roots: Root[];
  readonly #modules: Module[];
  /** The app's modules and those that it depends on. Empty if no build file names its id. */
  readonly #used = new Set<Module>();
  readonly #copies: Module[];
  readonly #unlisted = new Set<Module>();
  readonly #sourceSets: string[];
  readonly #hasModuleSource: boolean;

  constructor(files: OutlinedFile[], packageName = '') {
    this.#roots = deepestFirst(
      files.flatMap(({ path, outline: { root } }) =>
        root ? [{ ...root, folder: folderOf(path) }] : [],
      ),
    );
    this.#modules = deepestFirst(
      files.flatMap(({ path, outline: { module } }) =>
        module ? [{ ...module, folder: folderOf(path), key: moduleKey(folderOf(path)) }] : [],
      ),
    );
    this.#findUnlisted();
    this.#hasModuleSource = this.#modules.some(({ folder }) =>
      files.some(({ path }) => path.startsWith(`${folder}src/`)),
    );

    // A build type or flavour may add a suffix to the id.
    const fit = ({ applicationIds }: Module): number =>
      Math.max(
        0,
        ...applicationIds.map((id) => (`${packageName}.`.startsWith(`${id}.`) ? id.length : 0)),
      );
    const best = Math.max(0, ...this.#modules.map(fit));
    const apps = this.#modules.filter((module) => best > 0 && fit(module) === best);
    const original = minBy(apps, (app) => this.#copyRank(app));
    this.#copies = apps.filter((app) => original && this.#copyRank(app) > this.#copyRank(original));
    for (const app of apps) if (!this.#copies.includes(app)) this.#used.add(app);
    for (const { dependencies } of this.#used) {
      for (const module of this.#modules)
        if (dependencies.some((key) => module.key.endsWith(key))) this.#used.add(module);
    }

    const flavours = this.#modules.flatMap((module) => Object.entries(module.flavours));
    this.#sourceSets = [
      ...packageName.split('.'),
      ...flavours.filter(([, id]) => `${packageName}.`.includes(`${id}.`)).map(([name]) => name),
    ].map((name) => name.toLowerCase());
  }

  factsOf(path: string): BuildFact[] {
    const sourceSet = SOURCE_SET.exec(path)?.[1]?.toLowerCase() ?? 'main';
    return present<BuildFact>([
      OTHER_PLATFORM.test(path) ? 'otherPlatform' : this.#membership(path),
      !sourceSet.endsWith('main') &&
        (this.#sourceSets.includes(sourceSet) ? 'ownFlavour' : 'otherFlavour'),
    ]);
  }

  #rootOf(path: string, toolkit: Root['toolkit']): Root | undefined {
    return this.#roots.find((root) => root.toolkit === toolkit && path.startsWith(root.folder));
  }

  #findUnlisted(): void {
    for (const root of this.#roots) {
      const modules = this.#modules.filter(
        ({ folder }) => folder !== root.folder && this.#rootOf(folder, 'gradle') === root,
      );
      const unlisted = modules.filter(
        ({ folder }) =>
          !root.includes.includes(moduleKey(folder.slice(root.folder.length))) &&
          !root.includes.includes(moduleKey(folder.split('/').at(-2) ?? '')),
      );
      // Settings that list few of their modules find the others by a script.
      if (unlisted.length <= modules.length / 2)
        for (const module of unlisted) this.#unlisted.add(module);
    }
  }

  /** Of several modules with one application id, the lowest is the original. */
  #copyRank(app: Module): number {
    const root = this.#rootOf(app.folder, 'gradle');
    const isNested = this.#roots.some(
      (outer) =>
        outer.toolkit === 'gradle' && outer !== root && root?.folder.startsWith(outer.folder),
    );
    return present([!root, this.#unlisted.has(app), COPY_NAME.test(app.folder), isNested]).length;
  }

  #membership(path: string): BuildFact | undefined {
    if (this.#roots.length + this.#modules.length === 0) return undefined;
    const toolkit = /\.(dart|arb)$/.test(path)
      ? 'flutter'
      : /\.[jt]sx?$/.test(path)
        ? 'react-native'
        : 'gradle';
    if (toolkit !== 'gradle') {
      const root = this.#rootOf(path, toolkit);
      if (!root) return toolkit === 'flutter' ? 'outsideBuild' : 'otherPlatform';
      if (toolkit === 'flutter' && !path.startsWith(`${root.folder}lib/`)) return 'outsideBuild';
      const app = this.#modules.find(({ folder }) => folder === `${root.folder}android/app/`);
      return app && this.#standingOf(app);
    }
    if (!/\.(kt|java|xml)$/.test(path) || this.#modules.length === 0) return undefined;
    const module = around(this.#modules, path);
    const inside = path.slice(module?.folder.length);
    // A second `src` tree below a module is not compiled with it, unless it is a module whose build file has another name.
    if (!module || (!inside.startsWith('src/') && SOURCE_SET.test(inside))) {
      const root = this.#rootOf(path, 'gradle');
      const folder = path.slice(root?.folder.length).replace(/(^|\/)src\/.*/s, '');
      return this.#hasModuleSource && !root?.includes.includes(moduleKey(folder))
        ? 'outsideBuild'
        : undefined;
    }
    return this.#standingOf(module);
  }

  #standingOf(module: Module): BuildFact | undefined {
    const root = this.#rootOf(module.folder, 'gradle');
    const rootOf = ({ folder }: Module): Root | undefined => this.#rootOf(folder, 'gradle');
    const [app] = this.#used;
    const inCopy =
      this.#copies.includes(module) ||
      (app && rootOf(app) !== root && this.#copies.some((copy) => rootOf(copy) === root));
    if (inCopy) return 'outsideBuild';
    if (this.#used.has(module)) return undefined;
    if (this.#unlisted.has(module)) return 'outsideBuild';
    if (!app) return COPY_NAME.test(root?.folder ?? module.folder) ? 'outsideBuild' : undefined;
    // Convention plugins add dependencies that no build file shows, so a library is never ruled out.
    return module.applicationIds.length > 0 ? 'otherApp' : 'unusedLibrary';
  }
}
