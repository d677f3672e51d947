// Reviewers who swap bundles, on a tiny white screen whose pixels can all be checked.
import { encode } from 'fast-png';
import { expect } from 'vitest';
import { packBundle, unpackBundle } from '../../src/core/files/bundle';
import { deletionsIn, importSession } from '../../src/core/files/intake';
import { idsOf } from '../../src/core/merge/deletions';
import { decodePng } from '../../src/core/picture/raster';
import { scrubEvents } from '../../src/core/privacy/scrub';
import { rect } from '../../src/core/screen/geometry';
import { withAgentRecords } from '../../src/core/session/agent-records';
import { removesContent } from '../../src/core/session/events';
import { artifactsOf, itemCrop, screenPicture } from '../../src/core/session/layout';
import { editChange } from '../../src/core/session/rounds';
import { findScreen } from '../../src/core/session/session';
import { cropBounds } from '../../src/core/target/describe';
import { draftWith, hierarchy, node, Review, screenFrom } from './fixtures';
import { MemoryStore } from './memory-store';

const SIDE = 30;
export const ROWS = [0, 1, 2].map((row) => rect(2, 2 + 9 * row, 28, 9 + 9 * row));
const secretOf = (screenId, row) => `secret ${screenId} ${row}`;
const isInside = (box, x, y) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

function tinyScreen() {
  const { screenId } = screenFrom('');
  const rows = ROWS.map(({ left, top, right, bottom }, row) =>
    node('TextView', [left, top, right, bottom], { text: secretOf(screenId, row) }),
  );
  const screen = screenFrom(hierarchy(...rows));
  return { ...screen, screenId, screenshot: { width: SIDE, height: SIDE } };
}

/** Each picture's key, with its screen and the part of it that it shows. */
function picturesOf(session) {
  return [
    ...session.screens.map((each) => [screenPicture(each.screenId), each, rect(0, 0, SIDE, SIDE)]),
    ...session.items.map((item) => {
      const screen = findScreen(session, item.screenId);
      return [itemCrop(item), screen, cropBounds(screen, item.target.boundsInWindow)];
    }),
  ];
}

/** For each pixel of a part of a screen, whether it may be seen. */
function openPixels({ covers = [] }, { left, top, right, bottom }) {
  const width = right - left;
  return Array.from({ length: width * (bottom - top) }, (_, at) =>
    covers.every((box) => !isInside(box, left + (at % width), top + Math.floor(at / width))),
  );
}

function painted(screen, box) {
  const data = Uint8Array.from(openPixels(screen, box), (open) => (open ? 255 : 0));
  const size = { width: box.right - box.left, height: box.bottom - box.top };
  return new Blob([encode({ ...size, data, channels: 1 })]);
}

/** Every picture is there, with just its covers painted out, and no covered text is anywhere. */
export async function expectCovered({ session, events, artifacts }) {
  const text = JSON.stringify([session, events]);
  for (const { screenId, covers = [] } of session.screens)
    for (const { top } of covers) {
      const secret = secretOf(screenId, (top - 2) / 9);
      expect(text.includes(secret), secret).toBe(false);
    }
  for (const [key, screen, box] of picturesOf(session)) {
    const { rgb } = decodePng(new Uint8Array(await artifacts.get(key).arrayBuffer()));
    const white = Array.from({ length: rgb.length / 3 }, (_, at) => rgb[3 * at] === 255);
    expect(white.join(), key).toBe(openPixels(screen, box).join());
  }
}

export async function throughZip(contents) {
  const { sessions, problems } = await unpackBundle(await packBundle(contents, new Map(), 'db'));
  expect(problems).toEqual([]);
  return sessions[0];
}

/** One reviewer's browser. */
export class Colleague {
  store = new MemoryStore();

  /** @param now where this computer's clock stands */
  constructor(now = 2000) {
    this.now = now;
  }

  static async starting(...comments) {
    const first = new Colleague();
    await first.store.put(new Review().contents);
    await first.add(comments);
    return first;
  }

  get contents() {
    return this.store.sessions.get('review-1');
  }

  get session() {
    return withAgentRecords(this.contents.session, this.contents.records);
  }

  /** Each item as `number comment`, with its other wordings. */
  get requests() {
    return this.session.items.map(({ sequenceNumber, comment, otherComments = [] }) =>
      [`${sequenceNumber} ${comment}`, ...otherComments].join(' / '),
    );
  }

  item(number) {
    return this.session.items.find(({ sequenceNumber }) => sequenceNumber === number);
  }

  /** @param redraws the id of a screen whose pictures the page would draw again */
  async work(change, redraws) {
    const { session, events, records, artifacts } = this.contents;
    const review = Object.assign(new Review(), { session, events, now: (this.now += 10) });
    change(review);
    const drawn = picturesOf(review.session)
      .filter(([key, { screenId }]) => screenId === redraws || !artifacts.has(key))
      .map(([key, screen, box]) => [key, painted(screen, box)]);
    const removes = review.events.slice(events.length).some(({ type }) => removesContent(type));
    const used = artifactsOf(review.session);
    this.store.sessions.set('review-1', {
      session: review.session,
      events: removes ? scrubEvents(review.events, review.session) : review.events,
      records: records.filter(({ itemId }) => review.items.some((item) => item.itemId === itemId)),
      artifacts: new Map([...artifacts, ...drawn].filter(([key]) => used.includes(key))),
    });
  }

  add(comments, screen = tinyScreen()) {
    const pins = comments.map((comment, row) => [[15, ROWS[row].top + 3], comment]);
    return this.work((review) => review.save(draftWith(pins, screen)));
  }

  change(type, payload) {
    return this.work((review) => review.change(type, payload));
  }

  edit(item, changes) {
    return this.work((review) => review.apply([editChange(item, changes)]));
  }

  cover({ screenId }, row) {
    const payload = { screenId, box: ROWS[row] };
    return this.work((review) => review.change('web.coverScreen', payload), screenId);
  }

  async export() {
    await this.work((review) => review.send());
    return this.contents;
  }

  /** @param answer what to do about deleted work: `delete` theirs, `keep` it, or also `restore` ours */
  async import(bundle, answer = 'delete') {
    const deleted = await deletionsIn(this.store, bundle);
    const shown = deleted ? idsOf(deleted) : [];
    const choices = { deletes: answer === 'delete' ? shown : [], restores: [] };
    const imported = await importSession(this.store, bundle, choices);
    if (answer === 'restore' && imported.leftOut)
      await importSession(this.store, bundle, { deletes: [], restores: idsOf(imported.leftOut) });
    return { ...imported, shown };
  }
}
