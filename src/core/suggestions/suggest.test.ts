import { describe, expect, it } from 'vitest';
import { hierarchy, node, rootsFrom, SIZE } from '../../../tests/support/fixtures';
import { alignScreens, followTarget } from '../element/refind';
import { coverScreen } from '../privacy/cover';
import { targetOf } from '../schema/pin-kind';
import { captureError } from '../schema/screen';
import { rect } from '../screen/geometry';
import { blankScreen, findNode } from '../screen/screen';
import { suggestionResults } from './compare';
import { pinOf } from './request';
import { readingsOf, suggest } from './suggest';
import { describeFinding, resultLines } from './wording';

const screenOf = (...nodes) => ({
  ...blankScreen('s', 0, 'file'),
  ...{ roots: rootsFrom(hierarchy(...nodes)), screenshot: SIZE, densityDpi: 160 },
});
const button = (box, label, more = {}) =>
  node('ImageButton', box, { clickable: true, 'content-desc': label, ...more });
const TEXT_BOX = [20, 300, 140, 330];
const text = () => node('TextView', TEXT_BOX, { text: 'Free delivery' });

/** A white picture with a row of strokes, of this shade and height, in the text's box. */
function strokes(shade, height = 10) {
  const data = new Uint8Array(SIZE.width * SIZE.height * 4).fill(255);
  for (let y = 305; y < 305 + height; y++)
    for (let x = 24; x < 130; x += 6) {
      const at = (y * SIZE.width + x) * 4;
      data.fill(shade, at, at + 8);
    }
  return { ...SIZE, data };
}

const found = (screen, pixels?) => suggest(screen, pixels).suggestions.map(describeFinding);

describe('touch targets', () => {
  it('makes one suggestion of equal small controls', () => {
    const screen = screenOf(
      button([100, 100, 124, 124], 'Like'),
      button([100, 200, 124, 224], 'Share'),
      button([100, 300, 148, 348], 'Send'),
    );
    expect(found(screen)).toEqual(['Small touch target: 24 × 24 dp']);
    expect(pinOf(screen, suggest(screen).suggestions[0], 'p')).toMatchObject({
      label: 'Button “Like”',
      marks: [{ kind: 'element', label: 'Button “Share”' }],
      comment: expect.stringContaining('48 × 48 dp'),
    });
  });

  const list = (...rows) => node('ListView', [0, 100, 360, 400], { scrollable: true }, ...rows);
  const toggle = node('Switch', [300, 110, 340, 134], { clickable: true, checkable: true });
  const row = node('View', [0, 100, 360, 156], { clickable: true, text: 'Wi-Fi' }, toggle);
  it.each([
    ['a row that its list cuts off', list(button([16, 380, 344, 400], 'Row'))],
    ['32 dp at the edge of the screen', button([0, 100, 32, 148], 'Menu')],
    ['a disabled control', button([100, 100, 124, 124], 'Like', { enabled: false })],
    ['a switch in a row that takes the tap', row],
    ['a link in a web page', node('WebView', [0, 0, 360, 600], {}, button([9, 9, 60, 29], 'Go'))],
  ])('leaves alone %s', (_, element) => expect(found(screenOf(element))).toEqual([]));

  it('says that it needs the density', () => {
    const screen = { ...screenOf(button([100, 100, 124, 124], 'Like')), densityDpi: undefined };
    expect(suggest(screen, strokes(0))).toEqual({
      suggestions: [],
      notes: [expect.stringContaining('density is unknown')],
    });
  });
});

describe('contrast', () => {
  it('holds small text to 4.5, and large text to 3', () => {
    const screen = screenOf(text());
    expect(found(screen, strokes(0x88))).toEqual(['Low text contrast: 3.5:1, #888888 on #FFFFFF']);
    expect(found(screen, strokes(0x76))).toEqual([]);
    expect(found(screen, strokes(0x88, 18))).toEqual([]);
    expect(found(screen, strokes(0xaa, 18))).toHaveLength(1);
  });

  it('leaves alone what a scrim, a drawer or a cover hides', () => {
    const scrim = node('View', [0, 0, 360, 640], { clickable: true });
    const drawers = node(
      'View',
      [0, 0, 360, 640],
      { class: 'androidx.drawerlayout.widget.DrawerLayout' },
      node('View', [0, 0, 360, 640], {}, text()),
      node('View', [200, 0, 360, 640]),
    );
    const covered = coverScreen(screenOf(text()), [rect(20, 300, 30, 310)]);
    for (const screen of [screenOf(text(), scrim), screenOf(drawers), covered])
      expect(found(screen, strokes(0xaa))).toEqual([]);
  });

  it('does not trust a picture of another moment', () => {
    const errors = [captureError('SCREEN_CHANGED_DURING_CAPTURE', '')];
    expect(suggest({ ...screenOf(text()), errors }, strokes(0xaa))).toEqual({
      suggestions: [],
      notes: [expect.stringContaining('Contrast was not checked')],
    });
  });
});

describe('labels', () => {
  it('finds a control with none, but not a field or a thumb over its text', () => {
    const field = node('EditText', [16, 200, 344, 256], { clickable: true });
    const thumb = node('View', [16, 290, 150, 340], { clickable: true });
    expect(found(screenOf(button([100, 100, 148, 148], ''), field, thumb, text()))).toEqual([
      'No label: no text or description',
    ]);
  });

  it('finds controls that share one', () => {
    const more = (top) => button([300, top, 348, top + 48], 'More');
    expect(found(screenOf(more(100), more(200), button([16, 100, 64, 148], 'Play')))).toEqual([
      'Duplicate label: 2 controls share it',
    ]);
  });
});

describe('after a change', () => {
  const title = node('TextView', [16, 40, 200, 72], { text: 'Basket' });
  const like = (side) => button([100, 100, 100 + side, 100 + side], 'Like');
  const before = screenOf(title, like(24), text());

  function results(after, pixels, moved = {}) {
    const { matching } = alignScreens(before, after);
    const follow = (uid) => followTarget(matching, targetOf(rect(0, 0, 1, 1), uid));
    const pin = pinOf(before, suggest(before).suggestions[0], 'p');
    const item = { ...pin, selectedNode: findNode(before, pin.nodeUid), ...moved };
    const pair = {
      before: readingsOf(before, strokes(0)),
      after: readingsOf(after, pixels),
      follow,
    };
    return resultLines(suggestionResults(pair)(item, pin.bounds)).map((line) => line.text);
  }

  it('says that a finding is gone, or what it measures now', () => {
    expect(results(screenOf(title, like(48), text()), strokes(0))).toEqual([
      'Small touch target is gone: 48 × 48 dp',
    ]);
    expect(results(screenOf(title, like(40), text()), strokes(0))).toEqual([
      'Small touch target remains: 40 × 40 dp',
    ]);
  });

  it('does not call it gone when it cannot be measured', () => {
    expect(results({ ...before, densityDpi: undefined }, strokes(0))).toEqual([
      'Small touch target could not be measured again',
    ]);
  });

  it('does not call it gone when the pin was moved to an element that never had it', () => {
    const selectedNode = readingsOf(before, strokes(0)).find(({ fails }) => !fails).node;
    expect(results(before, strokes(0), { selectedNode, suggestion: 'contrast' })).toEqual([]);
  });

  it('names a fault of an element that passed before', () => {
    expect(results(screenOf(title, like(48), text()), strokes(0xaa))[1]).toBe(
      'New at (20, 300). Low text contrast: 2.3:1, #AAAAAA on #FFFFFF',
    );
  });
});
