import { emptyOutline, type Outline } from '../syntax/outline';

/** A module's name in one form for `:core:design-system`, `core.designSystem` and its folder. */
export function moduleKey(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '').toLowerCase();
}

function captures(source: string, pattern: RegExp): string[] {
  return [...source.matchAll(pattern)].map(([, value = '']) => value);
}

export function readGradle(source: string): Outline {
  const isApp = /applicationId|android\.?application/i.test(source);
  const ids = captures(source, /\bapplicationId[ \t=(]{1,8}["']([\w.]*\w)["']/g);
  const applicationIds =
    ids.length > 0 || !isApp ? ids : captures(source, /\bnamespace[ \t=(]{1,8}["']([\w.]+)/g);
  const dependencies = [
    ...captures(source, /\bproject\([^()"']{0,12}["']([\w:.-]+)/g),
    ...captures(source, /\bprojects\.([\w.]+)/g),
  ];
  const named = source.matchAll(
    /\b(\w+)["')\s]{0,4}\{[^{}]{0,400}?\bapplicationId(?:Suffix)?[ \t=(]{1,8}["']([\w.]+)/g,
  );
  const flavours = Object.fromEntries([...named].map(([, name = '', id = '']) => [name, id]));
  // `resValue "string", "app_name", "Notes"` defines a string resource.
  const generated = source.matchAll(
    /\bresValue[ (]{1,2}["']string["'], ?["'](\w+)["'], ?["']([^"'$\n]+)["']/g,
  );
  return {
    ...emptyOutline(),
    entries: [...generated].map(({ 1: key = '', 2: text = '', index }) => ({
      kind: 'resource',
      key,
      text,
      line: source.slice(0, index).split('\n').length,
    })),
    module: { applicationIds, dependencies: dependencies.map(moduleKey), flavours },
  };
}

export function readGradleSettings(source: string): Outline {
  const code = source.replace(/^[ \t]*\/\/.*/gm, '');
  const includes = captures(code, /["'](:?\w[\w:-]*)["']/g).map(moduleKey);
  return {
    ...emptyOutline(),
    root: { toolkit: 'gradle', includes, isHost: /flutter|react-native|expo\b/.test(code) },
  };
}
