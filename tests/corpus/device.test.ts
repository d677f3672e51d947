import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseActivityState } from '../../src/adb/commands/dumpsys-activity';
import { parseDisplays } from '../../src/adb/commands/dumpsys-display';
import { parseFrames } from '../../src/adb/commands/dumpsys-gfxinfo';
import { parseMemory } from '../../src/adb/commands/dumpsys-meminfo';
import { parseLog } from '../../src/adb/commands/logcat';
import { groupBy } from '../../src/core/lists';
import { parseInputShown } from '../../src/adb/commands/dumpsys-input-method';
import { parsePackage } from '../../src/adb/commands/dumpsys-package';
import { parseWindowList, parseWindowState } from '../../src/adb/commands/dumpsys-window';
import { parseInputFailure } from '../../src/adb/commands/input';
import { parsePackageList } from '../../src/adb/commands/launcher';
import { parseUiautomator } from '../../src/adb/commands/uiautomator';
import { parseWmDensity, parseWmSize } from '../../src/adb/commands/wm';
import { walkDump } from '../support/walk-dump';
import { elementAt, elementTree } from '../../src/core/screen/elements';
import { areaOf, contains, point } from '../../src/core/screen/geometry';
import { rootsOf } from '../../src/core/screen/roots';
import { decodeText } from '../../src/core/text';

const folder = join(process.env.CORPUS, 'device');
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

const edges = ({ left, top, right, bottom }) => [left, top, right, bottom];
const pair = (size) => size && [size.width, size.height];

function dumpFacts(text, expected) {
  if (expected.error) {
    expect(() => parseUiautomator(text)).toThrow(expected.error);
    return { error: expected.error };
  }
  const dump = parseUiautomator(text);
  const nodes = [...walkDump(dump.windows)];
  const count = (test) => nodes.filter(test).length;
  const { x, y, text: label, attribute } = expected.tap;
  const [hit] = nodes
    .filter(
      ({ bounds, attributes }) =>
        contains(bounds, point(x, y)) && (attributes.text || attributes['content-desc']),
    )
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds));

  // The element that a click there selects carries that label.
  const { right: width, bottom: height } = dump.windows[0].bounds;
  const { node } = elementAt(elementTree(rootsOf(dump), { width, height }), point(x, y));
  expect([...node.text, ...node.contentDescription]).toContain(label);

  return {
    nodeCount: nodes.length,
    rotation: dump.rotation,
    rootBounds: edges(dump.windows[0].bounds),
    packages: [...new Set(nodes.map((each) => each.attributes.package))].sort(),
    clickableCount: count((each) => each.attributes.clickable === 'true'),
    passwordCount: count((each) => each.attributes.password === 'true'),
    emptyOrInvertedBoundsCount: count((each) => areaOf(each.bounds) === 0),
    tap: { x, y, attribute, text: hit.attributes[attribute], bounds: edges(hit.bounds) },
  };
}

function windowFacts(text) {
  const state = parseWindowState(text);
  const imeFrame = state.imeFrame && edges(state.imeFrame);
  return { ...state, focusedApp: state.focusedApp?.component, size: pair(state.size), imeFrame };
}

/** For each command, the facts that the product reads from it, under the manifest's names. */
const READERS = {
  'uiautomator dump': dumpFacts,
  'Appium page source': dumpFacts,
  'dumpsys window windows': (text, { visibleWindows = [] }) => {
    const { currentFocus, focusedApp, density } = windowFacts(text);
    const windows = parseWindowList(text);
    for (const { title, type, frame } of visibleWindows) {
      const listed = windows.find((window) => window.title === title);
      expect([title, listed.main, edges(listed.frame)]).toEqual([
        title,
        type === 'BASE_APPLICATION',
        frame,
      ]);
    }
    const secureWindows = windows.filter(({ secure }) => secure).map(({ title }) => title);
    return { currentFocus, focusedApp, density, windowCount: windows.length, secureWindows };
  },
  'dumpsys window': windowFacts,
  'dumpsys activity activities': (text) => {
    const { resumed, ...state } = parseActivityState(text);
    return { ...state, resumedActivity: resumed.component, taskId: resumed.taskId };
  },
  'dumpsys display': (text) => {
    const { activeId, count, size, density } = parseDisplays(text);
    return {
      activePhysicalDisplayId: activeId,
      physicalDisplayCount: count,
      size: pair(size),
      density,
    };
  },
  'dumpsys input_method': (text) => ({ imeVisible: parseInputShown(text) }),
  'dumpsys package': (text) => {
    const app = parsePackage(text);
    return { ...app, package: app?.packageName, installed: app !== undefined };
  },
  'dumpsys meminfo': parseMemory,
  'dumpsys gfxinfo': parseFrames,
  logcat: (text) => {
    const lines = parseLog(text);
    const levels = [...groupBy(lines, ({ level }) => level)].map(([level, { length }]) => [
      level,
      length,
    ]);
    const { time, pid, level, tag } = lines[0];
    return {
      logLines: lines.length,
      byLevel: Object.fromEntries(levels),
      first: { time, pid, level, tag },
    };
  },
  'wm size': (text) => ({ size: pair(parseWmSize(text)) }),
  'wm density': (text) => ({ density: parseWmDensity(text) }),
  'pm list packages': (text) => ({ package: parsePackageList(text)[0] }),
  input: (text) => ({ error: /java[\w.]+/.exec(parseInputFailure(text))[0] }),
};

const NOT_USED = /^(run-as|dumpsys SurfaceFlinger)/;

it.each(manifest.filter(({ command }) => !NOT_USED.test(command)))('$file', (entry) => {
  const [, read] = Object.entries(READERS).find(([command]) => entry.command.startsWith(command));
  const facts = read(decodeText(readFileSync(join(folder, entry.file))), entry.expect);
  const shared = Object.keys(entry.expect).filter((name) => name in facts);
  const pick = (from) => Object.fromEntries(shared.map((name) => [name, from[name] ?? null]));
  expect(shared).not.toEqual([]);
  expect(pick(facts)).toEqual(pick(entry.expect));
});
