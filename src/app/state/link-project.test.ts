import { expect, it, onTestFinished, vi } from 'vitest';
import { pickProject } from './link-project';

it.each([
  ['Windows NT 10.0', [[expect.stringContaining('WSL')]]],
  ['Macintosh', []],
])('explains a refused folder where it may be in WSL: %s', async (userAgent, notes) => {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('navigator', { userAgent });
  vi.stubGlobal('showDirectoryPicker', () => Promise.reject(new DOMException('', 'AbortError')));
  const note = vi.fn();
  await pickProject({ notices: { note } }, 'readwrite');
  expect(note.mock.calls).toEqual(notes);
});
