import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packBundle } from '../../src/core/files/bundle';
import { NOTES, Review } from '../support/fixtures';
import { writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';
import { BIN, runCommand } from '../support/shim';

test.skip(process.platform === 'win32', 'It needs ulimit');

/** A limit of one block on a file's size cuts a write short, as a full disk does, and needs no root. */
function runWithoutRoom(args, cwd) {
  const script = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, BIN, ...args];
  return spawnSync('sh', script, { cwd, encoding: 'utf8' });
}

const REFUSED = { status: 1, stderr: expect.stringMatching(/Raise the limit.*try again\.\n$/) };

// eslint-disable-next-line no-empty-pattern
test('init leaves the configuration whole when a write is cut short', ({}, info) => {
  const config = JSON.stringify({ note: 'x'.repeat(3000) });
  const cwd = writeProject(info.outputPath('app'), { '.mcp.json': config });
  expect(runWithoutRoom(['init'], cwd)).toMatchObject(REFUSED);
  expect(readdirSync(cwd)).toEqual(['.mcp.json']);
  expect(readFileSync(join(cwd, '.mcp.json'), 'utf8')).toBe(config);
});

// eslint-disable-next-line no-empty-pattern
test('a load and an export that are cut short say what to do, and leave no half zip', async ({}, info) => {
  const cwd = writeProject(info.outputPath('app'), { 'old.zip': 'old' });
  const { contents } = new Review().write([NOTES.save, 'Bigger']).send();
  const bundle = info.outputPath('a.zip');
  writeFileSync(bundle, await packBundle(contents, new Map(), 'a-browser'));
  expect(runWithoutRoom(['handoff', bundle], cwd)).toMatchObject(REFUSED);
  expect(runCommand(['handoff', bundle], { cwd }).stdout).toContain('[1] Bigger');
  expect(runWithoutRoom(['export'], cwd)).toMatchObject(REFUSED);
  expect(runWithoutRoom(['export', '--out', 'old.zip'], cwd)).toMatchObject(REFUSED);
  expect(readdirSync(cwd)).toEqual(['.fixthis', 'old.zip']);
  expect(readFileSync(join(cwd, 'old.zip'), 'utf8')).toBe('old');
});
