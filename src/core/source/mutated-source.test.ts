import { describe, it } from 'vitest';
import {
  editedJson,
  editedText,
  FUZZING,
  survives,
  survivesText,
} from '../../../tests/support/mutations';
import { NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { locate, NOTES_PROJECT, treeOf } from '../../../tests/support/projects';
import { InputError } from '../errors';
import { exportIndex } from './index/export';
import { linkProject } from './index/link';
import { readProject } from './index/read-project';
import { readerFor } from './languages/readers';
import { readUpstreamIndex } from './languages/upstream-index';
import { projectLines } from './stale';

const SAMPLES = {
  'Editor.kt': `${NOTES_PROJECT['app/src/main/java/notes/Editor.kt']}
enum class Tab(val label: Int) { A(R.string.save), B(0) }
/* a /* nested */ comment */
object Names { const val SAVE = "Save"; fun <T> of(a: List<T>) = if (a.isEmpty()) "No \${a.size}" else when (a) { else -> """x""" } }`,
  'Editor.java': `package notes;
import notes.ui.Row;
@Keep public class Editor extends Activity {
  static final String SHARE = "Share";
  @Override void onCreate(Map<String, int[]> state) {
    setContentView(R.layout.editor);
    ((Button) findViewById(R.id.save)).setText(state == null ? "Save" : getString(R.string.save) + 'x');
  }
}`,
  'lib/editor.dart': `import 'package:notes/row.dart';
class Editor extends StatefulWidget { const Editor({super.key, required this.title}); }
class _EditorState extends State<Editor> {
  String get share => r'Share';
  @override
  Widget build(BuildContext context) => Column(children: [
    Text('Notes $title \${a.b}'), if (open) ElevatedButton(onPressed: () {}, child: Text(context.l10n.save)),
  ]);
}`,
  'Editor.tsx': `import { Row } from '../row';
export default function Editor({ title }: Props<T>) {
  const plain = title.replace(/[a/]+/g, \`x\${title}\`);
  return <View style={styles.row} {...rest}><Text testID="title">Notes &amp; {title}</Text>
    {open ? <Button title={t('save')} /> : <>Share</>}</View>;
}
const styles = StyleSheet.create({ row: { gap: 8 } });`,
  'i18n/en.ts': `export const en = { editor: { save: 'Save', count: '{{n}} notes' } };`,
  'app_en.arb': `{"save": "Save", "@save": {"a": [1]}, "n": {"one": "{n, plural, one{# note} other{%1$s}}"}}`,
  'res/layout/editor.xml': `<?xml version="1.0"?><!-- a --><LinearLayout xmlns:android="a">
  <Button android:id="@+id/save" android:text="@string/save" tools:text="x" />
  <notes.Title android:hint="Notes &#10; \\u00e9"></notes.Title><include layout="@layout/editor" />
</LinearLayout>`,
  'res/values/strings.xml': `<resources><string name="save">"Save" <b>%1$s</b> <![CDATA[<i>a</i>]]></string>
  <plurals name="n"><item quantity="one">%d note</item></plurals>
  <style name="A.B"><item name="android:textSize">@dimen/a</item></style></resources>`,
  'app/build.gradle': `android { namespace "notes"
  productFlavors { create("free") { applicationIdSuffix = ".free" } } }
dependencies { implementation project(':core'); api(projects.core.ui) }`,
};

describe('source, mutated, gives a result or a typed error', FUZZING, () => {
  describe.each(Object.entries(SAMPLES))('%s', (path, sample) => {
    const read = (text) => [{ path, stamp: '', outline: readerFor(path, true)(text, path) }];

    it('is read and linked', () =>
      survivesText([sample], (text) => linkProject(read(text)), [InputError]));

    it('is searched', () =>
      survives(
        editedText(sample),
        (text) =>
          locate({ [path]: text, 'package.json': '"expo"' }, NOTES_XML, NOTES.save, {
            comment: 'Make it red',
          }),
        [],
        25,
      ));
  });

  it('.gitignore', () =>
    survivesText(['# made\n/build/\n**/gen/*.kt\n![a-c]?\\ .kt\n'], (text) =>
      readProject(treeOf({ ...NOTES_PROJECT, '.gitignore': text })),
    ));

  it('FixThis’s index', async () => {
    const tree = treeOf(NOTES_PROJECT);
    const index = JSON.stringify(
      await exportIndex(linkProject(await readProject(tree)), projectLines(tree)),
    );
    const link = (text) =>
      linkProject([{ path: 'index.json', stamp: '', outline: readUpstreamIndex(text) }]);
    await survivesText([index], link, [InputError]);
    await survives(editedJson(index), link, [InputError]);
  });
});
