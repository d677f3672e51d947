import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodePng } from '../../src/core/picture/raster';
import { expect, test } from '../support/reviewer';

const file = (name) => join(process.env.CORPUS ?? '', 'captures', name);

/** For each request: its capture, the reviewer's actions besides typing, and what the agent must read. */
const REQUESTS = {
  'a gap between two elements': {
    capture: 'radio-player',
    actions: [(r) => r.click([540, 950]), (r) => r.shiftClick([540, 1050])],
    facts: [/element B: Text “FM 106.1”; box \(448.0,1021.0\)/, /^gap 11 px$/, /centres aligned/],
  },
  'three to align': {
    capture: 'fractalforge-controls',
    actions: [
      (r) => r.click([280, 1100]),
      (r) => r.shiftClick([120, 1260]),
      (r) => r.shiftClick([150, 1640]),
    ],
    facts: [/element B: .*CONTROLS/, /element C: .*Color Scheme/, /^left edges 147 px apart/],
  },
  'a move': {
    capture: 'radio-player',
    actions: [(r) => r.press('Move or resize'), (r) => r.drag([540, 2044], [540, 2128])],
    facts: [/^move 8\d px down; to box \(439.0,/],
  },
  'a colour taken from elsewhere': {
    capture: 'radio-player',
    actions: [
      (r) => r.click([540, 950]),
      (r) => r.press('Pick a colour'),
      (r) => r.click([470, 1822]),
    ],
    facts: [/^colour #4[\dA-F]5[\dA-F]9[\dA-F], taken from Button “暂停”/],
  },
  'the same fault on every row': {
    capture: 'radio-list',
    actions: [(r) => r.click([943, 736]), (r) => r.press('All like this')],
    facts: [/element B: Button “收藏”/, /element F: Button “收藏”/, /^every gap 85 px$/],
  },
  'a note on the screen': {
    capture: 'keydroidx-desktop',
    actions: [(r) => r.press('Note on the whole screen')],
    facts: [/^about the whole screen$/],
    check: ({ target }) =>
      expect(target).toMatchObject({
        summary: 'the whole screen',
        warnings: [expect.stringContaining('live phone')],
      }),
  },
  'a mock-up': {
    capture: 'radio-list',
    actions: [
      (r) => r.click([500, 736]),
      (r) => r.pastePicture(readFileSync(file('radio-player.png'))),
    ],
    facts: [],
    check({ images, attachedPictures }) {
      expect(attachedPictures).toMatchObject([{ size: '1080×2400', image: 2 }]);
      expect(decodePng(images[1]).height).toBeGreaterThan(800);
    },
  },
};

for (const [name, { capture, actions, facts, check }] of Object.entries(REQUESTS)) {
  test(`${name} takes at most three actions, and reaches the agent in one call`, async ({
    page,
    reviewer,
    agentFor,
  }, info) => {
    await reviewer.choose('Open capture', [file(`${capture}.png`), file(`${capture}.xml`)]);
    await reviewer.captured();
    expect(actions.length).toBeLessThanOrEqual(3);
    for (const action of actions) await action(reviewer);
    await expect(reviewer.comment).toBeFocused();
    await page.keyboard.type('Please change this');
    const agent = await agentFor(await reviewer.exportTo(info.outputPath('a.zip')), ['--lean']);
    const brief = await agent.call('next_feedback');
    if (process.env.SHOTS) writeFileSync(`${process.env.SHOTS}/${name}.png`, brief.images[0]);
    expect(brief).toMatchObject({ request: 'Please change this', waiting: 0 });
    expect(brief.marks ?? []).toEqual(
      expect.arrayContaining(facts.map((fact) => expect.stringMatching(fact))),
    );
    check?.(brief);
  });
}
