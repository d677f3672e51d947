import { writeFileSync } from 'node:fs';
import { rowsXml, writeProject } from './projects';

/** 600 screens of 200 lines that share a component and some of their texts. */
function generated(info) {
  const row = (screen, n) =>
    `    Row(Modifier.padding(8.dp).clickable { open(${n}) }) {\n      Line("Setting ${n % 9} of page ${screen}", state.value${n})\n      Text("Save")\n    }`;
  const screen = (n) =>
    `import androidx.compose.ui.*\n@Composable\nfun Page${n}Screen(state: State) {\n${Array.from({ length: 50 }, (_, at) => row(n, at)).join('\n')}\n}`;
  const files = Object.fromEntries(
    Array.from({ length: 600 }, (_, n) => [`m${n % 20}/Page${n}.kt`, screen(n)]),
  );
  files['Line.kt'] =
    'import androidx.compose.ui.*\n@Composable\nfun Line(title: String, value: String) {\nText(title)\nText(value)\n}';
  const dump = info.outputPath('dump.xml');
  writeFileSync(
    dump,
    rowsXml([0, 1, 2, 3, 4].map((n) => [`Setting ${n} of page 7`, `Value ${n}`, 'Save'])),
  );
  return [writeProject(info.outputPath('one'), files), dump];
}

/** The project and the dump that BENCH_PROJECT and BENCH_DUMP name, or else generated ones. */
export function benchProject(info) {
  const { BENCH_PROJECT, BENCH_DUMP } = process.env;
  return BENCH_PROJECT ? [BENCH_PROJECT, BENCH_DUMP] : generated(info);
}
