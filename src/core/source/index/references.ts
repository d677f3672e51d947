import { ANY } from '../syntax/outline';
import { sharedPrefix } from './graph';
import { fold, type Definition, type Texts, type Use } from './texts';

/** A place that names a key, and how likely it is to mean this definition of it, from 0 to 1. */
export interface Reference {
  use: Use;
  fit: number;
}

const ANOTHER_SCOPE = 0.3;
const LOCALE_NAME = /^([a-z]{2}([-_]\w{2,4})?|app_\w+|intl_\w+|translations?|strings|index)$/;

function moduleOf(path: string): string {
  return path.replace(/(^|\/)src\/.*/s, '/');
}

function constantUses({ file, entry: { key, owner } }: Definition, texts: Texts): Reference[] {
  return texts
    .references(key)
    .filter(({ unit, mention: { qualifier, kind } }) =>
      qualifier
        ? qualifier === owner || kind === 'resource' || !owner
        : !owner || unit.file === file,
    )
    .map((use) => ({ use, fit: 1 }));
}

/** Modules reuse keys such as `title`. Code means its own module's, if that has one. */
function androidUses(
  { file, entry: { key } }: Definition,
  texts: Texts,
  aliased: boolean,
): Reference[] {
  const modules = (texts.definitions.get(key) ?? []).map((other) => moduleOf(other.file.path));
  const own = moduleOf(file.path);
  // Where a locale repeats the default text, the default is the one to edit.
  const base = file.path.includes('/values-') ? 0.98 : 1;
  const direct = texts
    .references(key)
    .filter(({ mention }) => !mention.qualifier)
    .map((use) => {
      const nearness = (module: string): number =>
        sharedPrefix(module, moduleOf(use.unit.file.path));
      return {
        use,
        fit: modules.some((module) => nearness(module) > nearness(own)) ? ANOTHER_SCOPE : base,
      };
    });
  // An array's item, or an alias, refers to another string.
  const aliases = aliased ? [] : (texts.exact.get(fold(`@string/${key}`)) ?? []);
  return [
    ...direct,
    ...aliases.flatMap((alias) => ('entry' in alias ? androidUses(alias, texts, true) : [])),
  ];
}

/** A key of a JSON or code table is named by a string, or by a generated member. */
function tableUses({ file, entry: { key } }: Definition, texts: Texts): Reference[] {
  const path = key.split('.');
  const stem = /([^/]+)\.\w+$/.exec(file.path)?.[1] ?? '';
  const namespaced =
    !LOCALE_NAME.test(stem) &&
    (texts.definitions.get(key) ?? []).some((other) => !other.file.path.includes(stem));
  // What a key leaves out must be said elsewhere in its file, as by `useTranslation('settings')`.
  const says = ({ unit }: Use, scope: string): boolean =>
    unit.file.outline.mentions.some(
      ({ value, qualifier }) => value === scope || qualifier === scope,
    );
  const written = (text: string): Use[] =>
    [
      ...(texts.exact.get(fold(text)) ?? []),
      ...(texts.templates.get(fold(text))?.sources ?? []),
    ].filter((source): source is Use => 'mention' in source && source.mention.value === text);
  const scoped = (uses: Use[], scope: string, fit = 1): Reference[] =>
    uses.map((use) => ({ use, fit: !scope || says(use, scope) ? fit : ANOTHER_SCOPE }));

  return [
    ...scoped(
      [
        ...written(`${stem}:${key}`),
        ...written(`${stem}.${key}`),
        ...texts.references(path.join('_')),
      ],
      '',
    ),
    ...scoped(written(key), namespaced ? stem : ''),
    ...path
      .slice(1, 3)
      .flatMap((_, n) =>
        scoped(written(path.slice(n + 1).join('.')), path.slice(0, n + 1).join('.')),
      ),
    ...(path.length > 1
      ? [
          ...scoped(texts.references(path.at(-1) ?? ''), '', 0.9),
          ...scoped(written([...path.slice(0, -1), ANY].join('.')), '', 0.85),
        ]
      : []),
  ].filter(({ use: { unit } }) => !unit.file.path.endsWith('.xml') && unit.file !== file);
}

/** The places that name a table's key or a constant. */
export function referencesTo(definition: Definition, texts: Texts): Reference[] {
  if (definition.entry.kind === 'constant') return constantUses(definition, texts);
  return definition.file.path.endsWith('.xml')
    ? androidUses(definition, texts, false)
    : tableUses(definition, texts);
}
