import type { Outline } from '../syntax/outline';
import { readLayout, readValues } from './android-xml';
import { readCode, type CodeLanguage } from './code';
import { DART } from './dart';
import { readGradle } from './gradle';
import { JAVA } from './java';
import { readJsonTable } from './json-table';
import { KOTLIN } from './kotlin';
import { readUpstreamIndex } from './upstream-index';
import { script } from './script';

export type Reader = (source: string, path: string) => Outline;

function code(language: CodeLanguage): Reader {
  return (source, path) => readCode(path, source, language);
}

const LAYOUT = /(?:^|\/)(layout|menu|navigation|xml)(?:-[^/]+)?\/([^/]+)\.xml$/;

const layout: Reader = (source, path) =>
  readLayout(LAYOUT.exec(path)?.slice(1).join('/') ?? 'manifest', source);

/** The first match wins. `true` marks what counts only inside a React Native package. */
const READERS: [RegExp, Reader, boolean?][] = [
  [/\.kt$/, code(KOTLIN)],
  [/(^|\/)fixthis-source-index\.json$/, readUpstreamIndex],
  [/\.java$/, code(JAVA)],
  [/(^|\/)values(-[^/]+)?\/[^/]+\.xml$/, readValues],
  [LAYOUT, layout],
  [/(^|\/)AndroidManifest\.xml$/, layout],
  [/\.dart$/, code(DART)],
  [
    /\.arb$|(^|\/)(i18n|l10n|locales?|lang(uage)?s?|translations?|strings)(\/.+)?\.json$/,
    readJsonTable,
  ],
  [/(^|\/)[a-z]{2}([-_][A-Za-z]{2,4})?\.json$/, readJsonTable],
  [/\.[jt]sx$/, code(script(true))],
  [/\.js$/, code(script(true)), true],
  [/\.ts$/, code(script(false)), true],
  [/(^|\/)build\.gradle(\.kts)?$/, readGradle],
];

const TEST_OR_GENERATED =
  /(\.(test|spec|stories|d|min|config)\.[jt]sx?|(_test|\.g|\.freezed|\.mocks)\.dart)$/;

export function readerFor(path: string, inReactNative: boolean): Reader | undefined {
  const [, reader, scriptsOnly] = READERS.find(([pattern]) => pattern.test(path)) ?? [];
  return (scriptsOnly && !inReactNative) || TEST_OR_GENERATED.test(path) ? undefined : reader;
}
