import { expect, it } from 'vitest';
import { treeOf } from '../../../../tests/support/projects';
import { readProject } from '../index/read-project';
import { ANY } from '../syntax/outline';

const TABLES = [
  [
    'Strings.kt',
    'class Words(\n  val title: String = "Käse",\n  val count: (Int) -> String = { n -> "$n left" },\n)',
  ],
  ['i18n/German.kt', 'val german = Words(\n  title = "Käse",\n  count = { n -> "$n left" },\n)'],
  [
    'AppStrings.kt',
    'object German {\n  override val title: String get() = "Käse"\n  fun count(n: Int) = "$n left"\n}',
  ],
  [
    'l10n/de.dart',
    "class German {\n  String get title => 'Käse';\n  String count(int n) => '$n left';\n}",
  ],
  ['locales/de/common.tsx', 'export default {\n  title: "Käse",\n  count: (n) => `${n} left`,\n};'],
  ['locales/de.json', '{\n  "title": "Käse",\n  "count_other": "{{n}} left"\n}'],
  ['locales/de.yml', '# German\ntitle: Käse\ncount: "%{n} left"'],
  ['de.po', 'msgid "title"\nmsgstr "Käse"\nmsgid "count"\nmsgstr "%s left"', 4],
  [
    'de.xlf',
    '<xliff>\n<unit id="title"><source>Käse</source></unit>\n<unit id="count"><source><ph/> left</source></unit></xliff>',
  ],
  ['i18n/messages_de.properties', '# German\ntitle = K\\u00e4se\ncount={0} left'],
];
const SAVED = [
  (text) => text,
  (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`,
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
];

it.each(TABLES)('reads the rows of %s, however it is saved', async (path, text, secondLine = 3) => {
  for (const save of SAVED) {
    const [{ outline }] = await readProject(treeOf({ [path]: save(text) }));
    expect(outline.problem).toBeUndefined();
    expect(outline.entries).toEqual([
      { kind: 'resource', key: 'title', text: 'Käse', line: 2 },
      { kind: 'resource', key: 'count', text: `${ANY} left`, line: secondLine },
    ]);
  }
});

it('reads broken YAML in part, and says so', async () => {
  const [{ outline }] = await readProject(treeOf({ 'locales/de.yml': 'title: Käse\nrest: [' }));
  expect(outline).toMatchObject({
    problem: expect.stringContaining('YAML'),
    entries: [{ key: 'title' }],
  });
});
