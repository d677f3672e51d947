import { expect, it } from 'vitest';
import { NOTES_XML } from '../../../tests/support/fixtures';
import { pairFiles, readDumpFile } from './opened-files';

function pair(...names) {
  const { pairs, problems } = pairFiles(names.map((name) => ({ name })));
  return { pairs: pairs.map(({ picture, dump }) => [picture.name, dump?.name]), problems };
}

it('pairs by name in any letter case, in natural order', () => {
  expect(pair('s10.JPG', 'S2.xml', 's2.png', 's10.jpg.xml', 'z.webp')).toEqual({
    pairs: [
      ['s2.png', 'S2.xml'],
      ['s10.JPG', 's10.jpg.xml'],
      ['z.webp', undefined],
    ],
    problems: [],
  });
});

it('pairs a lone picture with a lone dump', () => {
  expect(pair('screen.png', 'window_dump.xml').pairs).toEqual([['screen.png', 'window_dump.xml']]);
});

it('names each file that it leaves out', () => {
  expect(pair('a.png', 'b.png', 'c.xml', 'd.pdf').problems).toEqual([
    expect.stringMatching(/^c\.xml .* c\.png/),
    expect.stringMatching(/^d\.pdf .*PNG, JPEG or WebP/),
  ]);
});

it('scales the nodes onto a larger picture', async () => {
  const part = await readDumpFile(new File([NOTES_XML], 'a.xml'), { width: 720, height: 1280 });
  expect(part.app.packageName).toBe('com.example.notes');
  expect(part.roots[0].mergedNodes[1].boundsInWindow).toEqual({
    left: 32,
    top: 80,
    right: 400,
    bottom: 144,
  });
});

it('records why a dump was not used', async () => {
  const part = await readDumpFile(new File([NOTES_XML], 'a.xml'), { width: 640, height: 360 });
  expect(part.roots).toBeUndefined();
  expect(part.errors[0].message).toMatch(/^a\.xml cannot be used\..*turned/);
});
