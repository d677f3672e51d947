import { describe, expect, it } from 'vitest';
import { hierarchy, node, NOTES_XML, rootsFrom, SIZE } from '../../../tests/support/fixtures';
import { parseDump } from './dump';
import { elementAt, elementTree } from './elements';
import { point } from './geometry';
import { labelOf } from './node';
import { packageOf } from './visible';

const FULL = [0, 0, 360, 640];
const text = (words, top, more) =>
  node('TextView', [16, top, 200, top + 30], { text: words, ...more });
const labels = (xml) =>
  rootsFrom(xml).flatMap((root) => root.unmergedNodes.flatMap((each) => each.text));
const withWindows = (before, after = '') =>
  NOTES_XML.replace('rotation="0">', `rotation="0">${before}`).replace(
    '</hierarchy>',
    `${after}</hierarchy>`,
  );

describe('a dump of several windows', () => {
  const system = { package: 'com.android.systemui' };
  const statusBar = node('FrameLayout', [0, 0, 360, 30], system, text('9:30', 0, system));

  it('reads as the window of its app alone', () => {
    const xml = withWindows(statusBar, node('FrameLayout', [0, 610, 360, 640], system));
    expect(packageOf(parseDump(xml))).toBe('com.example.notes');
    expect(rootsFrom(xml)).toEqual(rootsFrom(NOTES_XML));
  });

  it('has nothing to point at behind the keyboard', () => {
    const keyboard = node('FrameLayout', [0, 450, 360, 640], {
      package: 'com.example.inputmethod.latin',
    });
    expect(labels(withWindows(keyboard))).toContain('Save');
    expect(labels(withWindows(keyboard))).not.toContain('Share');
  });

  it('gives a click to the popup, and not to something smaller beneath it', () => {
    const row = node('TextView', [0, 30, 300, 90], { text: 'Sort by date' });
    const roots = rootsFrom(withWindows(node('FrameLayout', [0, 30, 300, 150], {}, row)));
    expect(labelOf(elementAt(elementTree(roots, SIZE), point(60, 56)).node)).toBe('Sort by date');
  });

  it('keeps the notification shade when that is all there is', () => {
    expect(labels(`<hierarchy>${statusBar}</hierarchy>`)).toEqual(['9:30']);
  });
});

describe('a screen that lies on another', () => {
  const lower = (more) =>
    node('LinearLayout', FULL, more, text('One', 50), text('Two', 100), text('Three', 150));

  it('hides it if it takes the taps', () => {
    const upper = node('LinearLayout', FULL, { clickable: true }, text('Sign in', 400));
    expect(labels(hierarchy(lower(), upper))).toEqual(['Sign in']);
  });

  it('is found by the drawing order, where the dump has one', () => {
    const upper = node(
      'LinearLayout',
      FULL,
      { clickable: true, 'drawing-order': 2 },
      text('Sign in', 400),
    );
    expect(labels(hierarchy(upper, lower({ 'drawing-order': 1 })))).toEqual(['Sign in']);
  });

  it('hides it if their labels lie on each other', () => {
    const upper = node('LinearLayout', FULL, {}, text('A', 50), text('B', 105), text('C', 150));
    expect(labels(hierarchy(lower(), upper))).toEqual(['A', 'B', 'C']);
  });

  it.each([
    ['a scrim', node('View', FULL, { clickable: true, 'content-desc': 'Close' })],
    ['a layer with a floating button', node('FrameLayout', FULL, {}, text('Add', 600))],
  ])('is not %s', (_, upper) => {
    expect(labels(hierarchy(lower(), upper))).toContain('Two');
  });
});
