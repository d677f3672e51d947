import { emptyOutline, type Outline } from '../syntax/outline';
import { readLayout, readValues } from './android-xml';
import { readCode, type CodeLanguage } from './code';
import { DART } from './dart';
import { readGradle, readGradleSettings } from './gradle';
import { JAVA } from './java';
import { readJsonTable } from './json-table';
import { KOTLIN } from './kotlin';
import { readUpstreamIndex } from './upstream-index';
import { script } from './script';
import { readPoTable, readPropertiesTable, readXliffTable } from './text-tables';

export type Reader = (source: string, path: string) => Outline | Promise<Outline>;

function code(language: CodeLanguage): Reader {
  return (source, path) => readCode(path, source, language);
}

const LAYOUT = /(?:^|\/)(layout|menu|navigation|xml)(?:-[^/]+)?\/([^/]+)\.xml$/;

const layout: Reader = (source, path) =>
  readLayout(LAYOUT.exec(path)?.slice(1).join('/') ?? 'manifest', source);

/** The YAML parser is large, and few projects need it. */
const yamlTable: Reader = async (source) => (await import('./yaml-table')).readYamlTable(source);

function rootOf(toolkit: 'flutter' | 'react-native'): Reader {
  return () => ({ ...emptyOutline(), root: { toolkit, includes: [] } });
}

/** A table is known by its folder's name, or by its own: `locales/a.json`, `app_en.json`, `de.i18n.yaml`. */
function table(extension: string): RegExp {
  const folder =
    '(i18n|l10n|intl|locali[sz]ations?|locales?|lang(uage)?s?|translations?|messages|strings)';
  const locale = '[a-z]{2}([-_][A-Za-z]{2,4})?';
  const name = `(${folder}/.+|[^/]*${folder}([-_.]${locale})?|(app_)?${locale})`;
  return new RegExp(`(^|/)${name}\\.${extension}$`, 'i');
}

/** The first match wins. `true` marks what counts only inside a React Native package. */
const READERS: [RegExp, Reader, boolean?][] = [
  [/\.kt$/, code(KOTLIN)],
  [/(^|\/)fixthis-source-index\.json$/, readUpstreamIndex],
  [/\.java$/, code(JAVA)],
  [/(^|\/)values(-[^/]+)?\/[^/]+\.xml$/, readValues],
  [LAYOUT, layout],
  [/(^|\/)AndroidManifest\.xml$/, layout],
  // These hold no text. They are listed so that a background can be followed into them.
  [/(^|\/)res\/(drawable|color)(-[^/]+)?\/[^/]+\.xml$/, emptyOutline],
  [/\.dart$/, code(DART)],
  [/\/(MR|moko-resources)\/[^/]+\/[^/]+\.xml$/, readValues],
  [/\.arb$/, readJsonTable],
  [/(^|\/)package\.json$/, rootOf('react-native'), true],
  [/(^|\/)pubspec\.yaml$/, rootOf('flutter')],
  [table('json'), readJsonTable],
  [table('ya?ml'), yamlTable],
  [table('properties'), readPropertiesTable],
  [/\.po$/, readPoTable],
  [/\.(xlf|xliff)$/, readXliffTable],
  [/\.[jt]sx$/, code(script(true))],
  [/\.js$/, code(script(true)), true],
  [/\.ts$/, code(script(false)), true],
  [/(^|\/)build\.gradle(\.kts)?$/, readGradle],
  [/(^|\/)settings\.gradle(\.kts)?$/, readGradleSettings],
];

const TEST_OR_GENERATED =
  /(\.(test|spec|stories|d|min|config)\.[jt]sx?|(_test|\.g|\.freezed|\.mocks|\.pb\w*)\.dart)$/;

export function readerFor(path: string, inReactNative: boolean): Reader | undefined {
  const [, reader, scriptsOnly] = READERS.find(([pattern]) => pattern.test(path)) ?? [];
  return (scriptsOnly && !inReactNative) || TEST_OR_GENERATED.test(path) ? undefined : reader;
}
