import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { linkProject } from '../../src/core/source/index/link';
import { listedTree } from '../../src/core/source/index/listed-tree';
import { readProject } from '../../src/core/source/index/read-project';
import { findSource } from '../../src/core/source/item-source';
import { Locator } from '../../src/core/source/locator';
import { projectLines } from '../../src/core/source/stale';
import { draftWith, hierarchy, node, Review, screenFrom } from './fixtures';

/** A project in memory, from its files by path. */
export function treeOf(files) {
  const entries = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content);
    return [
      path,
      { size: bytes.length, stamp: bytes.toString('base64'), bytes: async () => bytes },
    ];
  });
  return listedTree(new Map(entries));
}

export function writeProject(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

const ROW = 40;

/**
 * A screen of rows, 40 px each. A row is a text, `{ desc }`, `{ text, id }`, `{ view, ... }` with any
 * attributes, or a list for a clickable that holds those rows.
 */
export function rowsXml(rows) {
  let top = 0;
  const build = (row) => {
    const start = top;
    if (Array.isArray(row)) {
      const inner = row.map(build);
      return node('View', [0, start, 360, top], { clickable: true }, ...inner);
    }
    const { view, desc, id, ...rest } = typeof row === 'string' ? { text: row } : row;
    const attributes = {
      ...rest,
      ...(desc && { 'content-desc': desc }),
      ...(id && { 'resource-id': id }),
    };
    return node(
      view ?? (rest.text ? 'TextView' : 'View'),
      [0, start, 300, (top += ROW)],
      attributes,
    );
  };
  return hierarchy(...rows.map(build));
}

/** The middle of a row's label, or the empty end of the clickable around it. */
export const onRow = (index) => [100, index * ROW + 20];
export const besideRow = (index) => [340, index * ROW + 20];

/** Pins a place on a screen, and returns the item's findings with the text of the first line. */
export async function locate(
  files,
  xml,
  at,
  { comment = 'x', packageName = 'com.example.notes', display, ...more } = {},
) {
  const tree = treeOf(files);
  const screen = { ...screenFrom(Array.isArray(xml) ? rowsXml(xml) : xml), app: { packageName } };
  const [item] = new Review().save(draftWith([[at, comment]], screen)).items;
  const locator = new Locator(linkProject(await readProject(tree)), screen);
  const { findings, properties } = await findSource(
    locator,
    { ...item, ...more },
    projectLines(tree),
    display && { ...screen, display },
  );
  const linesOf = (file) => String(files[file] ?? '').split('\n');
  const textAt = ({ file, line }) => linesOf(file)[line - 1]?.trim();
  const [first] = findings.sourceCandidates;
  const surfaces = findings.editSurfaceCandidates.map((surface) => ({
    ...surface,
    text: textAt(surface),
  }));
  return {
    item,
    findings,
    properties,
    first,
    text: first && textAt(first),
    lines: findings.sourceCandidates.map(textAt),
    surfaces,
  };
}

/** The project of the fixtures' notes screen. "Save" is also on another screen. */
export const NOTES_PROJECT = {
  'app/build.gradle.kts': 'android { defaultConfig { applicationId = "com.example.notes" } }',
  'app/src/main/res/values/strings.xml': `<resources>
  <string name="title">Notes 메모</string>
  <string name="save">Save</string>
</resources>`,
  'app/src/main/java/notes/Account.kt': `import androidx.compose.material3.*
@Composable
fun AccountScreen() {
    Text("Your account")
    Button(onClick = {}) { Text(stringResource(R.string.save)) }
}`,
  'app/src/main/java/notes/Editor.kt': `import androidx.compose.material3.*
val Brand = Color(0xFF2244AA)

@Composable
fun EditorScreen(note: Note) {
    Text(stringResource(R.string.title), color = Brand, fontSize = 24.sp)
    TextField(value = note.title, onValueChange = {}, label = { Text("Title") })
    Button(
        onClick = {},
        colors = ButtonDefaults.buttonColors(containerColor = Brand),
        modifier = Modifier.padding(16.dp),
    ) {
        Text(stringResource(R.string.save))
    }
    Button(onClick = {}) { Text("Share") }
}`,
};
