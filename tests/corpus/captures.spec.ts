import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/reviewer';

const folder = join(process.env.CORPUS ?? '', 'captures');

/** For each pair: a place to click, and the role and bounds of what a person means by it. */
const CLICKS = {
  'radio-list': [[943, 736], 'Button', [881, 674, 1007, 800]],
  'radio-player': [[540, 1822], 'Button', [446, 1728, 635, 1917]],
  'fractalforge-controls': [[540, 1395], 'Slider', [42, 1358, 1038, 1431]],
  'keydroidx-desktop': [[60, 150], undefined, [8, 138, 224, 162]],
};

test('every pair has a case', () => {
  const names = readdirSync(folder).filter((name) => name.endsWith('.png'));
  expect(names.map((name) => name.slice(0, -4)).sort()).toEqual(Object.keys(CLICKS).sort());
});

for (const [name, [at, role, [left, top, right, bottom]]] of Object.entries(CLICKS)) {
  test(`${name} goes from "Open capture" to a resolved item`, async ({
    reviewer,
    agentFor,
  }, info) => {
    await reviewer.choose(
      'Open capture',
      ['png', 'xml'].map((type) => join(folder, `${name}.${type}`)),
    );
    await reviewer.pin(at, 'Make this larger');
    const agent = await agentFor(await reviewer.exportTo(info.outputPath('a.zip')));
    const { items, screens, markdown } = await agent.call('read_feedback');
    expect(screens[0].errors).toEqual([]);
    expect(items[0].target.boundsInWindow).toEqual({ left, top, right, bottom });
    expect(items[0].selectedNode.role).toBe(role);
    expect(markdown).toMatch(/Make this larger.*- (Text|Content Description): /s);
    const resolved = await agent.call('resolve_feedback', {
      itemId: items[0].itemId,
      status: 'resolved',
    });
    expect(resolved.status).toBe('resolved');
  });
}
