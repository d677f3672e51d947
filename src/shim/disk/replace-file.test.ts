import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { replaceFile } from './replace-file';

let folder;
beforeEach(() => void (folder = fs.mkdtempSync(join(tmpdir(), 'replace-'))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

describe.skipIf(process.platform === 'win32')('replacing a file', () => {
  it.each([0o600, 0o666])('keeps its mode %o, and the link that leads to it', async (mode) => {
    const real = join(folder, 'real');
    fs.writeFileSync(real, 'old');
    fs.chmodSync(real, mode);
    fs.symlinkSync('real', join(folder, 'link'));
    await replaceFile(join(folder, 'link'), 'new');
    expect([fs.readFileSync(real, 'utf8'), fs.statSync(real).mode & 0o777]).toEqual(['new', mode]);
    expect(fs.readlinkSync(join(folder, 'link'))).toBe('real');
    expect(fs.readdirSync(folder)).toEqual(['link', 'real']);
  });

  it('follows a link to a file that is not there yet', async () => {
    fs.symlinkSync('real', join(folder, 'link'));
    await replaceFile(join(folder, 'link'), 'new');
    expect(fs.readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
  });
});
