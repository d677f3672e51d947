import { expect, it } from 'vitest';
import { DEMO_AT, showDemo } from '../../../tests/support/demo-screens';
import { NOTES } from '../../../tests/support/fixtures';
import { element, place, wanted, withMarks } from '../../../tests/support/marks';
import { openPage } from '../../../tests/support/page';
import { marksInWords } from '../../core/marks/request-text';
import { rect } from '../../core/screen/geometry';
import { measuredLines } from '../../core/session/measured';
import { headlineOf } from '../../core/session/verdicts';
import { onArea } from '../../core/target/placement';
import { setDensity } from './density';
import { saveDraft } from './save';
import { verifyPhone } from './verify-phone';

const AT = { ...DEMO_AT, all: [20, 156], easyCare: [124, 156], careGuide: [24, 636] };

/** Marks the demo's first build, and verifies on another. */
async function verified(name, at, marks, { build = 2, shown = name, colours, more } = {}) {
  const page = await openPage();
  if (colours) page.pictures.readColours = async () => [colours.shift()];
  showDemo(page, name);
  const draft = await page.annotate([at, '']);
  await setDensity(page, draft, 160);
  page.drafts.update(draft.workspaceId, (open) => withMarks(open, marks, more));
  await saveDraft(page, 'close');
  showDemo(page, shown, build);
  const session = page.sessions.current;
  await verifyPhone(page, { session, items: session.items, by: 'reviewer' });
  const [item] = page.sessions.current.items;
  const [verification] = item.verifications;
  return { item, verification, lines: measuredLines(verification).map(({ text }) => text) };
}

it.each([
  [
    'cart',
    AT.checkOut,
    wanted('wording', 'Go to checkout'),
    'Wording met: asked for “Go to checkout”',
  ],
  [
    'cart',
    AT.checkOut,
    wanted('wording', 'Pay'),
    'Wording missed: asked for “Pay”, got “Go to checkout”',
  ],
  ['plant', AT.addToCart, wanted('height', 60), 'Height met: asked for 60 dp'],
  ['plant', AT.addToCart, wanted('height', 56), 'Height missed: asked for 56 dp, got 60 dp'],
  [
    'plant',
    AT.careGuide,
    wanted('width', 160),
    'Width not measurable: asked for 160 dp, but the element is gone',
  ],
  ['plant', AT.addToCart, place([16, 699, 344, 760]), expect.stringMatching(/^Place met/)],
  [
    'cart',
    AT.checkOut,
    place([16, 700, 344, 752]),
    'Place missed: asked to move 8 dp up; measured: no change',
  ],
])('measures wanted value %# on the demo’s second build', async (name, at, mark, line) => {
  expect((await verified(name, at, [mark])).lines).toEqual([line]);
});

it('does not measure an area', async () => {
  const more = onArea(rect(20, 510, 100, 600), { width: 360, height: 800 });
  const { lines } = await verified('shop', AT.all, [wanted('height', 60)], { more });
  expect(lines).toEqual(['Height not measurable: asked for 60 dp, but an area is no element']);
});

it('measures a gap, and says what became of the second element', async () => {
  expect((await verified('shop', AT.all, [element(AT.easyCare), wanted('gap', 16)])).lines).toEqual(
    [
      'Gap missed: asked for 16 dp, got 12 dp',
      'Element B: size and position changed',
      'Before: gap 8 dp; tops aligned, middles aligned, bottoms aligned',
      'Now: gap 12 dp; tops aligned, middles aligned, bottoms aligned',
    ],
  );
});

it('does not call a request unchanged when only its second element has changed', async () => {
  const { verification, lines } = await verified(
    'plant',
    [40, 550],
    [element(AT.careGuide), wanted('gap', 16)],
  );
  expect(headlineOf(verification)).toBe('Only its other elements changed');
  expect(lines).toEqual([
    'Gap not measurable: asked for 16 dp, but element B is gone',
    'Element B: gone',
  ]);
});

it('does not measure a move on a screen that has scrolled', async () => {
  const { lines } = await verified('shop', AT.lastPlant, [place([16, 700, 344, 776])], {
    build: 1,
    shown: 'scrolled',
  });
  expect(lines[0]).toMatch(/^Place not measurable.*scrolled/);
});

it('stores the present colour, and measures the new one where the picture has one', async () => {
  const marks = [wanted('background', '#2244AA'), wanted('text-colour', '#FFFFFF')];
  const colours = [{ background: '#2F6B4A' }, { background: '#2245AB' }];
  const { item, lines } = await verified('cart', AT.checkOut, marks, { colours });
  expect(item.colours).toEqual({ background: '#2F6B4A' });
  expect(lines).toEqual([
    'Background met: asked for #2244AA, got #2245AB',
    'Text colour not measurable: asked for #FFFFFF, but the picture shows no single colour there',
  ]);
});

it('tells of a note on the screen which texts came and went', async () => {
  const bounds = { left: 0, top: 0, right: 360, bottom: 800 };
  const more = { comment: 'Calmer', wholeScreen: true, nodeUid: undefined, bounds };
  const { verification } = await verified('plant', AT.addToCart, [], { more });
  expect(verification).toMatchObject({
    verdict: 'found',
    changes: [{ what: 'text', before: 'Care guide', after: '' }],
  });
});

it('gives a saved screen its density, and refuses one that no phone has', async () => {
  const page = await openPage();
  const { workspaceId } = await page.annotate([NOTES.save, '']);
  page.drafts.update(workspaceId, (open) => withMarks(open, [element(NOTES.share)]));
  await saveDraft(page, 'keep');
  await setDensity(page, page.drafts.open, 320);
  await expect(setDensity(page, page.drafts.open, 3)).rejects.toThrow('from 72 to 1000 dpi');
  const { items, screens } = page.sessions.current;
  expect(marksInWords(items[0], screens[0])).toContain('gap 6 dp');
});
