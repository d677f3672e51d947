import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { plugged } from '../../../tests/support/plugged';

const type = (link, text) => link.phone.perform({ action: 'text', text }, 1080);

it('types any printable ASCII as it is, shell syntax and "%s" included', async () => {
  const { link, android } = await plugged().connected();
  const examples = [["'; input keyevent 4; $(x) `y` \\"], ['100%s % s %%s'], ['long '.repeat(60)]];
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...`%s '"\\;a`) }), async (text) => {
      android.typed = '';
      await type(link, text);
      expect(android.typed).toBe(text);
    }),
    { examples, numRuns: 40 },
  );
});

it('joins what is typed during a command, and keeps it in order with other input', async () => {
  const { link, android } = await plugged().connected();
  const run = vi.spyOn(android, 'run');
  const erase = () => link.phone.perform({ action: 'keys', keys: ['Backspace'] }, 1080);
  await Promise.all([type(link, 'a'), type(link, 'b'), erase(), erase(), type(link, 'c\nd')]);
  expect(android.typed).toBe('ab{67}{67}c{66}d');
  expect(run.mock.calls.filter(([line]) => line.startsWith('input'))).toHaveLength(5);
});

it.each(['é', '한', '😀'])(
  'refuses %s by name, and still types what is around it',
  async (character) => {
    const { link, android } = await plugged().connected();
    const [, refused] = await Promise.allSettled([
      type(link, 'a'),
      type(link, `x${character}`),
      type(link, 'b'),
    ]);
    expect(refused.reason.message).toContain(`“${character}” cannot be typed`);
    expect(android.typed).toBe('ab');
  },
);
