import { expect, it, vi } from 'vitest';
import { capture } from '../../tests/support/captured';

it('captures picture, trees and facts, and leaves no file on the phone', async () => {
  const { screen, picture, check, android } = await capture();
  expect([picture.width, check.width]).toEqual([1080, 1080]);
  expect(screen).toMatchObject({
    displayName: 'MainActivity',
    fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
    app: { packageName: 'com.example.fernway', debuggable: true, versionName: '1.4.0' },
    errors: [],
  });
  expect(screen.roots[0].mergedNodes).toContainEqual(
    expect.objectContaining({ role: 'Button', contentDescription: ['Cart'] }),
  );
  expect(android.files.size).toBe(0);
});

it.each([
  ['never-idle', 'SEMANTICS_UNMERGED_INSPECTION_FAILED', /never stops changing/],
  ['killed', 'SEMANTICS_UNMERGED_INSPECTION_FAILED', /Appium/],
  ['null-root', 'ROOT_DISCOVERY_FAILED', /Wake the screen/],
])('keeps picture and facts when the tree fails with %s', async (treeFault, code, message) => {
  const { screen, picture } = await capture({ treeFault });
  expect(screen.errors).toMatchObject([{ code, message: expect.stringMatching(message) }]);
  expect([picture.width, screen.densityDpi, screen.roots]).toEqual([1080, 480, []]);
});

it('tries once more after a null root', async () => {
  expect((await capture({ treeFault: 'null-root-once' })).screen.roots).toHaveLength(1);
});

it('keeps the tree when the picture fails', async () => {
  const { screen, pictureFailed } = await capture({ screencapFault: 'fails' });
  expect(pictureFailed).toMatch(/Capturing failed/);
  expect(screen.roots).toHaveLength(1);
});

it.each([26, 35])('says when the window is secure on API %i', async (sdk) => {
  expect((await capture({ sdk, secure: true })).screen.errors).toMatchObject([
    { code: 'SECURE_WINDOW' },
  ]);
});

it('pictures the display that is on when a foldable is closed', async () => {
  const { android } = await capture({ folded: true }, (android) => vi.spyOn(android, 'paint'));
  expect(android.paint.mock.calls.map(([screen]) => screen.fill)).toEqual(['#f7f5ee']);
});

it('never runs two dumps at once', async () => {
  const { link } = await capture({ treeMs: 20 });
  const dumps = await Promise.all([link.phone.trees.dump(), link.phone.trees.dump()]);
  expect(dumps.map(({ dump }) => dump.windows.length)).toEqual([1, 1]);
});

it('dumps again when the tree is of another app than the one in front', async () => {
  const { screen } = await capture({ strayDumps: 1 });
  expect([screen.roots.length, screen.errors]).toEqual([1, []]);
});

it('drops a tree that is of another app twice, and says so', async () => {
  const { screen } = await capture({ strayDumps: 2 });
  expect(screen.roots).toEqual([]);
  expect(screen.errors[0].message).toMatch(/com.example.launcher while com.example.fernway/);
});
