import { expect, it } from 'vitest';
import { NOTES, SIZE } from '../../../../../tests/support/fixtures';
import { openStage } from '../../../../../tests/support/stage';
import { point } from '../../../../core/screen/geometry';
import { toggleTool } from './commands';
import { sampleAt } from './eyedropper';

/** White, with a black stroke in the middle of "Save". */
const pixels = { ...SIZE, data: new Uint8Array(SIZE.width * SIZE.height * 4).fill(255) };
for (let y = 418; y < 430; y++)
  pixels.data.fill(0, (y * SIZE.width + 179) * 4, (y * SIZE.width + 182) * 4);

it('gives the contrast of a text and of its background, and none on a flat fill', () => {
  expect(sampleAt(pixels, point(180, 424)).contrast).toEqual({ ratio: 21, against: '#FFFFFF' });
  expect(sampleAt(pixels, point(186, 424)).contrast).toEqual({ ratio: 21, against: '#000000' });
  expect(sampleAt(pixels, point(180, 100))).toEqual({ colour: '#FFFFFF' });
});

it('adds a colour from elsewhere, and a double click makes no second pin', () => {
  const { click, pins } = openStage({ pixels });
  click(NOTES.title);
  toggleTool(pins, 'eyedropper');
  click(NOTES.save);
  click(NOTES.save, { repeated: true });
  expect(pins.all).toMatchObject([{ label: 'Text “Notes 메모”', marks: [{ colour: '#000000' }] }]);
});

it('picks from the keyboard, starting in the middle of the element', () => {
  const { click, keys, pins } = openStage({ pixels });
  click(NOTES.save);
  keys('Escape', 'i', 'Enter');
  expect(pins.all).toMatchObject([{ marks: [{ colour: '#000000' }] }]);
});

it('says why when there are no true pixels', () => {
  const { click, keys, labels, sketch } = openStage();
  keys('i');
  click(NOTES.save);
  expect([labels(), sketch.refusal]).toEqual([[], 'No picture']);
});
