import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { FakeProject } from '../../../../tests/support/fake-project';
import { NOTES, Review } from '../../../../tests/support/fixtures';
import { seeded } from '../../../../tests/support/screen-changes';
import { followUpChange } from '../../../core/handoff/handoffs';
import { handoffPage } from '../../../core/handoff/page';
import { detailedMarkdown } from '../../../core/handoff/precise';
import { reportParts } from '../../../core/handoff/report';
import { withAgentRecords } from '../../../core/session/agent-records';
import { asWritten } from '../../../core/session/layout';
import { nextFeedback } from './feedback';
import { toResult } from './reply';

const SIZE = { width: 300, height: 400 };
const pathOf = (id) => `.fixthis/feedback-sessions/review-1/artifacts/attached/${id}.png`;

/** A request that was reopened. Each letter is the id of a picture. */
function reopened(ofRequest, ofReopening, name) {
  const review = new Review().write([NOTES.save, 'Like this']);
  const pictures = (ids) => [...ids].map((pictureId) => ({ pictureId, name, ...SIZE }));
  for (const picture of pictures(ofRequest))
    review.change('web.attachPicture', { itemId: review.items[0].itemId, picture });
  const followUp = { reason: 'reopen', pictures: pictures(ofReopening) };
  const { session, items } = review.send();
  return review.apply([followUpChange(session, items[0], followUp, { batchId: 'b2', now: 5000 })]);
}

async function next(folder) {
  const result = toResult(await nextFeedback({ waitSeconds: 0 }, folder.agent()), false);
  const images = result.content.filter(({ type }) => type === 'image');
  return {
    ...JSON.parse(result.content[0].text),
    images,
    bytes: Buffer.byteLength(JSON.stringify(result)),
  };
}

it('sends what fits in 1 MB, the latest first, and gives the paths of the rest', async () => {
  const folder = await new FakeProject().write(reopened('abcdef', 'uvwxyz'));
  const random = seeded(1);
  const data = new Uint8Array(SIZE.width * SIZE.height * 3).map(() => random() * 256);
  const noise = encode({ ...SIZE, data, channels: 3 });
  for (const path of folder.paths(/\.png$/)) folder.tree.files.set(path, noise);

  const { attachedPictures, pictureScales, images, bytes, truncated } = await next(folder);
  expect([bytes < 1_000_000, truncated]).toEqual([true, undefined]);
  const sent = attachedPictures.filter(({ image }) => image);
  expect(sent.filter((each) => each.with === 'reopen')).toHaveLength(6);
  expect(images).toHaveLength(1 + sent.length);
  for (const { image, number } of sent)
    expect(pictureScales[image - 1]).toMatch(
      new RegExp(`at scale 0\\.\\d+ of the 300×400 attached picture ${number}$`),
    );
  expect(attachedPictures[5]).toMatchObject({
    path: `/app/${pathOf('f')}`,
    leftOut: expect.stringContaining('no room'),
  });
}, 30_000);

it('says which file is missing or damaged, and sends the others', async () => {
  const folder = await new FakeProject().write(reopened('ab', 'c'));
  folder.tree.files.delete(pathOf('a'));
  folder.tree.files.set(pathOf('b'), Uint8Array.of(1));
  const { attachedPictures } = await next(folder);
  expect(attachedPictures.map(({ leftOut, image }) => leftOut ?? image)).toEqual([
    expect.stringContaining('not here'),
    expect.stringContaining('damaged'),
    2,
  ]);
});

it('links them in Markdown and shows them in the report, with names as text', () => {
  const session = withAgentRecords(reopened('a', 'b', '<b>\n# x').session, []);
  const page = handoffPage(session, 'x.zip', new Set(), (key) => !key.endsWith('/a.png'));
  expect(page).toContain(`![Attached picture 2 of request 1](${pathOf('b')})`);
  expect(page).toMatch(
    /attached picture 1 \(with the request, "<b> # x", 300×400\): its file is not here/,
  );
  expect(detailedMarkdown(asWritten(session), 'precise')).toContain(`: \`${pathOf('a')}\``);
  const report = reportParts(session, new Map([['b', 'QUJD']]), 'today').join('');
  expect(report).toMatch(/its file is missing.*reopened it.*src="data:image\/png;base64,QUJD"/s);
  expect(report).not.toContain('<b>');
});
