import { zlibSync } from 'fflate';
import { crc32 } from 'node:zlib';
import { addPin } from '../../src/core/draft/history';
import { newPin, onArea, onTap } from '../../src/core/target/placement';
import { saveChanges } from '../../src/core/draft/save';
import { openDraft } from '../../src/core/draft/workspace';
import { artifactsOf } from '../../src/core/session/layout';
import { sendChanges } from '../../src/core/handoff/handoffs';
import { parseDump } from '../../src/core/screen/dump';
import { elementTree } from '../../src/core/screen/elements';
import { point, rect } from '../../src/core/screen/geometry';
import { rootsOf } from '../../src/core/screen/roots';
import { blankScreen, treeFields, withPart } from '../../src/core/screen/screen';
import { recordChanges } from '../../src/core/session/events';
import { emptySession } from '../../src/core/session/session';

export const SIZE = { width: 360, height: 640 };

/** A dump element. `className` is short for one in android.widget, or View. */
export function node(className, [left, top, right, bottom], attributes = {}, ...children) {
  const all = {
    class: className === 'View' ? 'android.view.View' : `android.widget.${className}`,
    package: 'com.example.notes',
    ...attributes,
    bounds: `[${left},${top}][${right},${bottom}]`,
  };
  const text = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<node ${text.join(' ')}>${children.join('\n')}</node>`;
}

export function hierarchy(...children) {
  const window = node('FrameLayout', [0, 0, SIZE.width, SIZE.height], {}, ...children);
  return `<?xml version='1.0' encoding='UTF-8' ?>\n<hierarchy rotation="0">\n${window}\n</hierarchy>`;
}

export function composeButton(text, top) {
  return node(
    'View',
    [16, top, 344, top + 48],
    { clickable: true },
    node('TextView', [140, top + 14, 220, top + 34], { text }),
    node('Button', [16, top + 4, 344, top + 44]),
  );
}

export const NOTES_XML = hierarchy(
  node('TextView', [16, 40, 200, 72], {
    text: 'Notes 메모',
    'resource-id': 'com.example.notes:id/title',
  }),
  node(
    'EditText',
    [16, 100, 344, 156],
    { text: 'my-private-note', clickable: true },
    node('TextView', [24, 104, 100, 120], { text: 'Title' }),
  ),
  composeButton('Save', 400),
  composeButton('Share', 460),
);

export const NOTES = {
  title: [60, 56],
  field: [200, 140],
  save: [180, 424],
  share: [180, 484],
  blank: [180, 280],
};

export function rootsFrom(xml) {
  return rootsOf(parseDump(xml));
}

/** A grey PNG. */
export function png(width = SIZE.width, height = SIZE.height) {
  const u32 = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([u32(data.length), body, u32(crc32(body))]);
  };
  const rows = Buffer.alloc((width + 1) * height, 200);
  for (let row = 0; row < height; row++) rows[row * (width + 1)] = 0;
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([u32(width), u32(height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk('IDAT', zlibSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

let ids = 0;
const newId = () => `id-${String(++ids).padStart(6, '0')}`;

export function screenFrom(xml = NOTES_XML) {
  const tree = xml ? treeFields(rootsFrom(xml)) : {};
  return withPart(blankScreen(newId(), 1000, 'file'), { ...tree, screenshot: SIZE });
}

/** @param pins `[[x, y], comment]` for a click, or `[[l, t, r, b], comment]` for an area */
export function draftWith(pins, screen = screenFrom()) {
  const tree = elementTree(screen.roots, SIZE);
  const start = { sessionId: 's', workspaceId: newId(), screen, lifecycle: 'editing', now: 1000 };
  return pins.reduce((draft, [at, comment]) => {
    const placement = at.length === 2 ? onTap(point(...at), tree) : onArea(rect(...at), SIZE);
    return addPin(draft, { ...newPin(newId(), placement), comment });
  }, openDraft(start));
}

/** A feedback session with its history, driven as the page drives it. */
export class Review {
  events = [];
  records = [];
  now = 1000;

  constructor(sessionId = 'review-1') {
    this.session = emptySession(sessionId, 'com.example.notes', this.now);
    this.change('web.create', { packageName: 'com.example.notes' });
  }

  apply(changes) {
    const clock = { now: ++this.now, newId };
    const { session, events } = recordChanges(this.session, this.events.at(-1), changes, clock);
    this.session = session;
    this.events = [...this.events, ...events];
    return this;
  }

  change(type, payload = {}) {
    return this.apply([{ type, payload }]);
  }

  save(draft, fingerprintCheck = 'matched') {
    return this.apply(
      saveChanges(this.session, draft, { now: this.now + 1, newId, fingerprintCheck }),
    );
  }

  write(...pins) {
    return this.save(draftWith(pins));
  }

  send() {
    return this.apply(sendChanges(this.session, { batchId: newId(), now: this.now + 1 }));
  }

  fork() {
    return Object.assign(Object.create(Review.prototype), this);
  }

  get items() {
    return this.session.items;
  }

  get contents() {
    const { session, events, records } = this;
    const artifacts = new Map(artifactsOf(session).map((key) => [key, new Blob([png(2, 2)])]));
    return { session, events, records, artifacts };
  }
}

/** A picture and its dump, as a file chooser takes them. */
export function captureFiles(xml = NOTES_XML, name = 'a') {
  const picture = { name: `${name}.png`, mimeType: 'image/png', buffer: png() };
  return xml
    ? [picture, { name: `${name}.xml`, mimeType: 'text/xml', buffer: Buffer.from(xml) }]
    : [picture];
}
