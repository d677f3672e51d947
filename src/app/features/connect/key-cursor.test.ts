import { expect, it } from 'vitest';
import { point } from '../../../core/screen/geometry';
import { KeyCursor } from './key-cursor.svelte';

function pressing(...names) {
  const gestures = [];
  const cursor = new KeyCursor((gesture) => gestures.push(gesture));
  const used = names.map((name) =>
    cursor.key(
      { key: name.replace('Shift+', ''), shiftKey: name.startsWith('Shift+') },
      { width: 1000, height: 2000 },
    ),
  );
  return { gestures, used };
}

it('leaves Enter and the arrows to the phone while it is hidden', () => {
  expect(pressing('Enter', 'ArrowLeft', 'Shift+ArrowUp', 'a', 'Escape', 'Enter')).toEqual({
    gestures: [],
    used: [false, false, true, false, true, false],
  });
});

it('taps and long-presses where it was moved to', () => {
  const { gestures } = pressing(
    'Shift+ArrowUp',
    'ArrowLeft',
    'Shift+ArrowUp',
    'Enter',
    'Shift+Enter',
  );
  const at = point(450, 800);
  expect(gestures).toEqual([
    { action: 'tap', at },
    { action: 'swipe', from: at, to: at, ms: 800 },
  ]);
});

it('scrolls down, and sideways with Shift', () => {
  expect(pressing('Shift+ArrowUp', 'PageDown', 'Shift+PageUp').gestures).toMatchObject([
    { from: point(500, 1100), to: point(500, 300) },
    { from: point(450, 1000), to: point(850, 1000) },
  ]);
});
