import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Scrubber } from '../../src/adb/check/scrub';
import { parseActivityState } from '../../src/adb/commands/dumpsys-activity';
import { parseDisplays } from '../../src/adb/commands/dumpsys-display';
import { parseFrames } from '../../src/adb/commands/dumpsys-gfxinfo';
import { parseInputShown } from '../../src/adb/commands/dumpsys-input-method';
import { parseMemory } from '../../src/adb/commands/dumpsys-meminfo';
import { parsePackage } from '../../src/adb/commands/dumpsys-package';
import { parseWindowList, parseWindowState } from '../../src/adb/commands/dumpsys-window';
import { parseInputFailure } from '../../src/adb/commands/input';
import { parseUiautomator } from '../../src/adb/commands/uiautomator';
import { decodeText } from '../../src/core/text';
import { walkDump } from '../support/walk-dump';

const folder = join(process.env.CORPUS, 'device');
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

function boundsIn(text) {
  try {
    return [...walkDump(parseUiautomator(text).windows)].map(({ bounds }) => bounds);
  } catch (error) {
    return error.constructor.name;
  }
}

const PARSERS = {
  uiautomator: boundsIn,
  'dumpsys window': (text) => [parseWindowState(text), parseWindowList(text)],
  'dumpsys activity activities': parseActivityState,
  'dumpsys display': parseDisplays,
  'dumpsys input_method': parseInputShown,
  'dumpsys package': (text) => ({ ...parsePackage(text), versionCode: undefined }),
  'dumpsys meminfo': parseMemory,
  'dumpsys gfxinfo': parseFrames,
  input: (text) => parseInputFailure(text) !== undefined,
};
const parserOf = ({ command }) =>
  Object.entries(PARSERS).find(([start]) => command.startsWith(start))?.[1];

/** Names become stand-ins. Every number, flag and mode must stay. */
const withoutNames = (facts) =>
  JSON.stringify(facts, (key, value) =>
    typeof value === 'string' && key !== 'windowingMode' && key !== '' ? 'a name' : value,
  );

it.each(manifest.filter(parserOf))('a report keeps what is read of $file', (entry) => {
  const text = decodeText(readFileSync(join(folder, entry.file)));
  const scrubbed = new Scrubber([]).output(entry.command, text);
  expect(withoutNames(parserOf(entry)(scrubbed))).toBe(withoutNames(parserOf(entry)(text)));
  if (entry.expect.tap) {
    const labels = [...walkDump(parseUiautomator(scrubbed).windows)].flatMap(({ attributes }) =>
      ['text', 'content-desc', 'hint', 'resource-id', 'package'].map((name) => attributes[name]),
    );
    expect(labels.filter((label) => label && !/^q\d+$/.test(label))).toEqual([]);
  }
});
