import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { run } from '../../../tests/support/slow-phone';
import { coverDraft } from '../../core/draft/workspace';
import { itemBrief } from '../../core/handoff/brief';
import { compactMarkdown } from '../../core/handoff/compact';
import { reportParts } from '../../core/handoff/report';
import { encloses, rect } from '../../core/screen/geometry';
import { allNodes } from '../../core/screen/node';
import { annotateVariant } from './annotate-variant';
import { checkScreen } from './check-screen';
import { recapture } from './recapture';
import { saveDraft } from './save';

const QUICK = { screenTimeoutMs: 0, splashMs: 0, loadMs: 0, pictureMs: 1500 };

async function check(page, order) {
  let variants;
  const onProgress = (progress) => ({ variants } = progress);
  await run(
    checkScreen(page, { pins: [], signal: new AbortController().signal, onProgress, ...order }),
  );
  const [asItIs, dark, large, small, landscape] = variants;
  return { variants, asItIs, dark, large, small, landscape };
}

const named = ({ faults }, wanted) =>
  faults.filter(({ kind }) => kind === wanted).map(({ labels }) => labels.join(' + '));

it('names what overlaps, is cut off or has only scrolled away', async () => {
  const { page } = await drivenPage(QUICK);
  const { variants, dark, large, landscape } = await check(page);
  expect(variants.map(({ capture }) => capture.screen.display)).toMatchObject([
    { dark: false, fontScale: 1, widthDp: 0, landscape: false },
    { dark: true, fontScale: 1, widthDp: 0, landscape: false },
    { dark: false, fontScale: 2, widthDp: 0, landscape: false },
    { dark: false, fontScale: 1, widthDp: 320, landscape: false },
    { dark: false, fontScale: 1, widthDp: 0, landscape: true },
  ]);
  expect(dark).toMatchObject({ faults: [], notes: [] });
  expect(named(large, 'overlap')).toContain('Mist every day + Add to cart');
  expect(named(large, 'cut_off')).toContain('Easy care');
  expect(named(landscape, 'scrolled')).toContain('Calathea');
  expect(variants.flatMap((variant) => named(variant, 'missing'))).toEqual([]);
});

it('gets back by the route when the app loses its place, and finds the pins again', async () => {
  const { page, tap, review, desktop } = await drivenPage({ ...QUICK, losesPlace: true });
  await tap('Account');
  const screen = await review('Create account');
  await tap('Back');
  const { variants, landscape } = await check(page, { screen, pins: page.sessions.current.items });
  expect(variants.map(({ places }) => places[0].is)).toEqual([
    ...Array(4).fill('found'),
    'missing',
  ]);
  expect(named(landscape, 'missing')).toEqual(['Continue', 'Create account']);
  expect(desktop.page).toBe('sign-in');
});

it('knows a screen of which landscape leaves little in view', async () => {
  const { page, tap, review } = await drivenPage(QUICK);
  await tap('Monstera');
  const screen = await review('Care guide');
  const { landscape } = await check(page, { screen, pins: page.sessions.current.items });
  expect(landscape.places).toEqual([{ is: 'scrolled' }]);
  expect(named(landscape, 'missing')).toEqual([]);
});

it('says what an app ignores', async () => {
  const { page } = await drivenPage({ ...QUICK, appIgnores: ['dark', 'text', 'rotation'] });
  const { dark, large, small, landscape } = await check(page);
  expect(dark.notes).toEqual([expect.stringContaining('stays light')]);
  expect(large.notes).toEqual([expect.stringContaining('No text changed its size')]);
  expect(small.notes).toEqual([]);
  expect(landscape.notes).toEqual([expect.stringContaining('locked to one orientation')]);
  expect(landscape.capture).toBeUndefined();
});

it('covers on each picture what was covered on the draft, whose save then asks nothing', async () => {
  const { page, tap } = await drivenPage(QUICK);
  await tap('Account');
  const { workspaceId } = await run(page.annotate([[150, 200], 'Bolder']));
  page.drafts.update(workspaceId, (draft) => coverDraft(draft, rect(40, 380, 640, 500)));
  const { variants } = await check(page, { screen: page.drafts.open.screen });
  for (const { capture, faults } of variants) {
    expect(capture.screen.covers).toHaveLength(1);
    expect(JSON.stringify([capture.screen, faults])).not.toContain('Welcome back');
  }
  expect(await run(saveDraft(page, 'close'))).toBe(true);
});

it.each([
  ['Cart', 'Free delivery over €50'],
  ['Cart', 'Total €52'],
  ['Monstera', 'Care: Bright shade'],
])('on %s, keeps all of “%s” covered as it grows', async (place, secret) => {
  const { page, tap } = await drivenPage(QUICK);
  await tap(place);
  const boxOf = ({ roots }) =>
    allNodes(roots).find(({ text }) => text.includes(secret))?.boundsInWindow;
  const plain = await check(page);
  const { workspaceId, screen } = await run(page.annotate());
  page.drafts.update(workspaceId, (draft) => coverDraft(draft, boxOf(screen)));
  const { variants } = await check(page, { screen: page.drafts.open.screen });
  for (const [at, variant] of variants.entries()) {
    const box = boxOf(plain.variants[at].capture.screen);
    if (box) expect(encloses(variant.capture.screen.covers[0], box)).toBe(true);
    expect(variant.faults?.some(({ kind }) => kind === 'missing')).not.toBe(true);
  }
});

it('hands off a request on one of the pictures with its conditions', async () => {
  const { page } = await drivenPage(QUICK);
  const { small } = await check(page);
  await run(annotateVariant(page, small.capture));
  page.pin([150, 220], 'Too large here');
  expect(await run(saveDraft(page, 'close'))).toBe(true);
  const session = page.sessions.current;
  expect(session.screens).toMatchObject([{ fingerprintCheck: 'matched', densityDpi: 540 }]);
  const brief = await itemBrief(session, session.items[0], async () => undefined);
  expect(brief.screen.conditions).toBe('320 dp display');
  expect(compactMarkdown(session, { mcp: false })).toContain('conditions: 320 dp display');
  expect(reportParts(session, new Map(), '').join('')).toContain('Conditions: 320 dp display');
});

it('recaptures one of the pictures under its own conditions, and puts the phone back', async () => {
  const { page, tap, settings, desktop } = await drivenPage({ ...QUICK, losesPlace: true });
  const before = structuredClone(settings.stored);
  await tap('Cart');
  await run(annotateVariant(page, (await check(page)).landscape.capture));
  page.pin([300, 190], 'Too large here');
  const old = page.drafts.open;
  await run(recapture(page, old));
  const { screen, items } = page.drafts.open;
  expect(screen.screenId).not.toBe(old.screen.screenId);
  expect(screen.display).toEqual(old.screen.display);
  expect(items).toMatchObject([{ bounds: old.items[0].bounds }]);
  expect([settings.stored, desktop.page]).toEqual([before, 'cart']);
  expect(await run(saveDraft(page, 'close'))).toBe(true);
});

it('reports that the app lost its place until it is back', async () => {
  const { page, tap } = await drivenPage({ ...QUICK, losesPlace: true });
  await tap('Cart');
  const told = [];
  const onProgress = ({ displaced }) => told.push(displaced);
  await run(checkScreen(page, { pins: [], signal: new AbortController().signal, onProgress }));
  expect([told[0], told.includes(true), told.at(-1)]).toEqual([false, true, false]);
});

it('ends, with the phone put back and no tap of its own, when somebody uses the phone', async () => {
  const { page, glass, desktop, settings } = await drivenPage(QUICK);
  const before = structuredClone(settings.stored);
  const onProgress = ({ doing }) => doing.includes('200%') && void glass.tap(996, 198);
  await expect(check(page, { onProgress })).rejects.toThrow('somebody used the phone');
  expect([settings.stored, desktop.page, desktop.hits.length]).toEqual([before, 'cart', 1]);
});

it('leaves in force what the reviewer had switched', async () => {
  const { page, device, settings, desktop } = await drivenPage(QUICK);
  await run(device.setDisplay({ dark: true, language: 'de-DE' }, desktop.front));
  const before = structuredClone(settings.stored);
  const { dark, large } = await check(page);
  expect(dark.capture.screen.display).toMatchObject({ dark: false, language: 'de-DE' });
  expect(large.capture.screen.display).toMatchObject({ dark: true, fontScale: 2 });
  expect(settings.stored).toEqual(before);
});
