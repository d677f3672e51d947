import { emptyOutline, type Outline } from '../syntax/outline';
import { readLayout, readValues } from './android-xml';
import { readCode, type CodeLanguage } from './code';
import { DART } from './dart';
import { readGradle, readGradleSettings } from './gradle';
import { JAVA } from './java';
import { readJsonTable } from './json-table';
import { KOTLIN } from './kotlin';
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

/** So is the schema library. */
export const upstreamIndex: Reader = async (source) =>
  (await import('./upstream-index')).readUpstreamIndex(source);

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

/** `true` marks what counts only inside a React Native package. */
type Rule = [RegExp, Reader, boolean?];

const SCRIPT_WITH_ELEMENTS = code(script(true));
const ANY_PATH = /^/;
const GRADLE: Rule[] = [
  [/(^|\/)build\.gradle(\.kts)?$/, readGradle],
  [/(^|\/)settings\.gradle(\.kts)?$/, readGradleSettings],
];

/** By extension, and the first match wins. */
const READERS = new Map(
  Object.entries<Rule[]>({
    kt: [[ANY_PATH, code(KOTLIN)]],
    java: [[ANY_PATH, code(JAVA)]],
    dart: [[ANY_PATH, code(DART)]],
    jsx: [[ANY_PATH, SCRIPT_WITH_ELEMENTS]],
    tsx: [[ANY_PATH, SCRIPT_WITH_ELEMENTS]],
    js: [[ANY_PATH, SCRIPT_WITH_ELEMENTS, true]],
    ts: [[ANY_PATH, code(script(false)), true]],
    xml: [
      [/(^|\/)values(-[^/]+)?\/[^/]+\.xml$/, readValues],
      [LAYOUT, layout],
      [/(^|\/)AndroidManifest\.xml$/, layout],
      // These hold no text. They are listed so that a background can be followed into them.
      [/(^|\/)res\/(drawable|color)(-[^/]+)?\/[^/]+\.xml$/, emptyOutline],
      [/\/(MR|moko-resources)\/[^/]+\/[^/]+\.xml$/, readValues],
    ],
    json: [
      [/(^|\/)fixthis-source-index\.json$/, upstreamIndex],
      [/(^|\/)package\.json$/, rootOf('react-native'), true],
      [table('json'), readJsonTable],
    ],
    yaml: [
      [/(^|\/)pubspec\.yaml$/, rootOf('flutter')],
      [table('yaml'), yamlTable],
    ],
    yml: [[table('yml'), yamlTable]],
    properties: [[table('properties'), readPropertiesTable]],
    arb: [[ANY_PATH, readJsonTable]],
    po: [[ANY_PATH, readPoTable]],
    xlf: [[ANY_PATH, readXliffTable]],
    xliff: [[ANY_PATH, readXliffTable]],
    gradle: GRADLE,
    kts: GRADLE,
  }),
);

const TEST_OR_GENERATED =
  /(\.(test|spec|stories|d|min|config)\.[jt]sx?|(_test|\.g|\.freezed|\.mocks|\.pb\w*)\.dart)$/;

export function readerFor(path: string, inReactNative: boolean): Reader | undefined {
  const dot = path.lastIndexOf('.');
  const extension = dot < 0 ? '' : path.slice(dot + 1);
  // Only a table's extension may be in capitals.
  const rules =
    READERS.get(extension) ??
    READERS.get(extension.toLowerCase())?.filter(([{ ignoreCase }]) => ignoreCase);
  const rule = rules?.find((each) => each[0].test(path));
  if (!rule || (rule[2] && !inReactNative)) return undefined;
  const mayBeTest = extension !== 'kt' && extension !== 'xml' && extension !== 'java';
  return mayBeTest && TEST_OR_GENERATED.test(path) ? undefined : rule[1];
}
