import { emptyOutline, type Outline } from '../syntax/outline';

/** A module's name in one form for `:core:design-system`, `core.designSystem` and its folder. */
export function moduleKey(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '').toLowerCase();
}

export function readGradle(source: string): Outline {
  const all = (pattern: RegExp): string[] =>
    [...source.matchAll(pattern)].map(([, value = '']) => value);
  const isApp = /applicationId|android\.application/.test(source);
  const ids = all(/\bapplicationId[ \t=(]{1,8}["']([\w.]+)/g);
  const applicationIds =
    ids.length > 0 || !isApp ? ids : all(/\bnamespace[ \t=(]{1,8}["']([\w.]+)/g);
  const dependencies = [
    ...all(/\bproject\([^()"']{0,12}["']([\w:.-]+)/g),
    ...all(/\bprojects\.([\w.]+)/g),
  ];
  const named = source.matchAll(
    /\b(\w+)["')\s]{0,4}\{[^{}]{0,400}?\bapplicationId(?:Suffix)?[ \t=(]{1,8}["']([\w.]+)/g,
  );
  const flavours = Object.fromEntries([...named].map(([, name = '', id = '']) => [name, id]));
  return {
    ...emptyOutline(),
    module: { applicationIds, dependencies: dependencies.map(moduleKey), flavours },
  };
}
