import { expect, it } from 'vitest';
import { step, tapOn } from '../../../tests/support/routes';
import { touchWarning } from './wording';

it('warns of a touch that a replay cannot find, and of no other step', () => {
  const steps = [
    step('tap'),
    tapOn(undefined, {}, { covered: true }),
    tapOn(undefined, { id: 'row' }, { covered: true }),
    step('tap', { picture: { thumbnail: 'AAAA', strip: 'AAAA' } }),
    step('back'),
  ];
  expect(steps.map((each) => touchWarning(each)?.split('. ')[0])).toEqual([
    'Nothing shows what was touched',
    'A cover hides its words',
    ...Array(3),
  ]);
});
