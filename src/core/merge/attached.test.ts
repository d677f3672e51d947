import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { Colleague, throughZip } from '../../../tests/support/colleagues';
import { packBundle, unpackBundle } from '../files/bundle';
import { bytesOf } from '../files/file-tree';
import { decodeWithAlpha } from '../picture/raster';
import { rect } from '../screen/geometry';
import { attachedPicture } from '../session/layout';

/** A row of four white pixels. The last is transparent, and a covered one is black. */
function paint(who, pictureId, ...covered) {
  const pixels = [0, 1, 2, 3].flatMap((x) => [covered.includes(x) ? 0 : 255, x < 3 ? 255 : 0]);
  const png = encode({ width: 4, height: 1, channels: 2, data: Uint8Array.from(pixels) });
  who.contents.artifacts.set(attachedPicture({ pictureId }), new Blob([png]));
}

async function attach(who, pictureId) {
  const picture = { pictureId, name: `${pictureId}-name`, width: 4, height: 1 };
  await who.change('web.attachPicture', { itemId: who.item(1).itemId, picture });
  paint(who, pictureId);
}

const idsAt = (who) => who.item(1).pictures?.map(({ pictureId }) => pictureId);

async function colleagues() {
  const ann = await Colleague.starting('One');
  await attach(ann, 'mock');
  const ben = new Colleague(100);
  const send = async (from, to) => to.import(await throughZip(await from.export()));
  await send(ann, ben);
  return { ann, ben, send, mock: { itemId: ann.item(1).itemId, pictureId: 'mock' } };
}

it('keeps the pictures that each side added, in one order', async () => {
  const { ann, ben, send } = await colleagues();
  await attach(ann, 'anns');
  await attach(ben, 'bens');
  const fromAnn = await throughZip(await ann.export());
  expect((await send(ben, ann)).arrivals.edits).toBe(1);
  await ben.import(fromAnn);
  expect(idsAt(ann).toSorted()).toEqual(['anns', 'bens', 'mock']);
  expect(idsAt(ben)).toEqual(idsAt(ann));
  await throughZip(ben.contents);
});

it('adds up covers in the pixels, and keeps what is transparent', async () => {
  const { ann, ben, send, mock } = await colleagues();
  for (const [x, who] of [ann, ben].entries()) {
    await who.change('web.coverPicture', { ...mock, box: rect(x, 0, x + 1, 1) });
    paint(who, 'mock', x);
  }
  expect((await send(ben, ann)).arrivals.covers).toBe(1);
  await send(ann, ben);
  for (const who of [ann, ben]) {
    const { rgb, alpha } = decodeWithAlpha(
      await bytesOf(who.contents.artifacts.get(attachedPicture(mock))),
    );
    expect([rgb[0], rgb[3], rgb[6], ...alpha]).toEqual([0, 0, 255, 255, 255, 255, 0]);
    expect(who.item(1).pictures[0].covers).toHaveLength(2);
  }
});

it('brings no deleted picture back, and passes the deletion on', async () => {
  const { ann, ben, send, mock } = await colleagues();
  await ann.change('web.deletePicture', mock);
  await ben.change('web.coverPicture', { ...mock, box: rect(0, 0, 1, 1) });
  await attach(ben, 'bens');
  await send(ben, ann);
  await send(ann, ben);
  for (const who of [ann, ben]) {
    const { session, events, artifacts } = await throughZip(who.contents);
    expect(idsAt(who)).toEqual(['bens']);
    expect(JSON.stringify([session, events])).not.toContain('mock-name');
    expect(artifacts.has(attachedPicture(mock))).toBe(false);
  }
});

it('opens a bundle without the file, says so, and takes it from the next one', async () => {
  const { ann, ben, send, mock } = await colleagues();
  ben.contents.artifacts.delete(attachedPicture(mock));
  const { problems, sessions } = await unpackBundle(
    await packBundle(ben.contents, new Map(), 'db'),
  );
  expect(problems).toEqual(['The file artifacts/attached/mock.png is missing.']);
  expect(sessions[0].session.items[0].pictures).toHaveLength(1);
  expect((await send(ann, ben)).arrivals.pictures).toBe(1);
});
