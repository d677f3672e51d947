import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { onTap } from '../../src/core/target/placement';
import { groupBy } from '../../src/core/lists';
import { elementTree } from '../../src/core/screen/elements';
import { linkProject } from '../../src/core/source/index/link';
import { readProject } from '../../src/core/source/index/read-project';
import { Locator } from '../../src/core/source/locator';
import { decodeText } from '../../src/core/text';
import { dumpScreen, guessSize } from '../../src/shim/cli/input-files';
import { sourceTree } from '../../src/shim/disk/source-tree';

function readScreen(file, cases) {
  const screen = dumpScreen(decodeText(readFileSync(file)));
  const tree = elementTree(screen.roots, guessSize(screen));
  const taps = cases.map((each) => {
    const [xInWindow, yInWindow] = each.at;
    const { nodeUid, bounds, tap } = onTap({ xInWindow, yInWindow }, tree);
    return { ...each, pointed: { node: tree.byUid.get(nodeUid)?.node, bounds, tap } };
  });
  return { screen, taps };
}

/** The apps of one `CORPUS=APPS` argument, each with its index and its labelled screens. */
export async function readCorpus(argument) {
  const [folder, checkouts] = argument.split('=');
  if (!checkouts) throw new Error(`Give ${argument} as CORPUS=APPS.`);
  const lines = readFileSync(join(folder, 'cases.jsonl'), 'utf8').trim().split('\n');
  const cases = lines.map((line) => JSON.parse(line));
  const apps = [];
  for (const [name, own] of groupBy(cases, ({ app }) => app)) {
    const index = linkProject(await readProject(sourceTree(resolve(checkouts, name))));
    const screens = [...groupBy(own, ({ dump }) => dump)].map(([dump, taps]) =>
      readScreen(join(folder, dump), taps),
    );
    apps.push({
      name,
      corpus: `${basename(resolve(folder, '..'))}/${basename(folder)}`,
      index,
      screens,
    });
  }
  return apps;
}

/** Every tap of an app with the lines that these weights find for it, best first. */
export function answersOf({ index, screens, corpus }, weights) {
  return screens.flatMap(({ screen, taps }) => {
    const locator = new Locator(index, screen, undefined, weights);
    return taps.map((tap) => {
      const matches = locator.leads(tap.pointed);
      const right = matches.map(({ unit, line }) =>
        tap.accept.some(
          ({ file, lines }) => file === unit.file.path && line >= lines[0] && line <= lines[1],
        ),
      );
      return {
        ...tap,
        corpus,
        matches,
        right,
        noSource: locator.match.noSource,
        explanation: locator.explanation,
      };
    });
  });
}
