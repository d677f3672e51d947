import { describe, expect, it, vi } from 'vitest';
import { composeButton, hierarchy, node, NOTES } from '../../../tests/support/fixtures';
import { deleteAt, listXml, PANTRY, text, toolbar } from '../../../tests/support/list-screens';
import { APP, openPage, pauseAt } from '../../../tests/support/page';
import { point, rect } from '../../core/screen/geometry';
import { answerAgent } from './agent-requests';
import { annotatePhone } from './annotate';
import { coverRegion } from './cover';

const ask = (page, action, waits, signal = new AbortController().signal) =>
  answerAgent(page, action, signal, waits);
const look = (page, number = 1) => ask(page, { kind: 'look', page: number });
const act = (page, ...steps) => ask(page, { kind: 'act', steps });
const tap = (target) => ({ action: 'tap', target });
const tapped = ([x, y]) => ({ action: 'tap', at: point(x, y) });
const BACK = { action: 'back' };

async function showing(xml) {
  const page = await openPage();
  page.device.xml = xml ?? page.device.xml;
  return page;
}

/** The ref on the nth line that holds these words. */
function refOf({ outline }, words, nth = 0) {
  const lines = outline.split('\n').filter((line) => line.includes(words));
  return lines[nth].trim().split(' ')[0];
}

/** Calls `effect` after each gesture, as the app would react. */
function onGesture({ device }, effect) {
  device.perform = async (gesture) => void (device.gestures.push(gesture), effect(gesture));
}

describe('look', () => {
  it('outlines what is labelled or tappable, without what was typed, and stores nothing', async () => {
    const page = await showing();
    const { outline, picture, width } = await look(page);
    expect(outline.replace(/^[a-z]{3}/gm, '').split('\n')).toEqual([
      '1 Text "Notes 메모" 16,40,200,72',
      '2 TextField "Title" (filled) 16,100,344,156',
      '3 Button "Save" 16,400,344,448',
      '4 Button "Share" 16,460,344,508',
    ]);
    expect([atob(picture).slice(1, 4), width, page.sessions.current]).toEqual([
      'PNG',
      360,
      undefined,
    ]);
  });

  it('keeps text from the screen from passing for a line', async () => {
    const { outline } = await look(await showing(hierarchy(text('a&quot;&#10;zzz9 Button', 40))));
    expect(outline).toMatch(/^\w+ Text "a\\" zzz9 Button" [\d,]+$/);
  });

  it('pages a long outline', async () => {
    const rows = Array.from({ length: 600 }, (_, n) => text(`Row ${n} of a very long screen`, n));
    const page = await showing(hierarchy(...rows));
    const [first, last] = [await look(page), await look(page, 3)];
    expect([first.pages, last.outline.includes('Row 599')]).toEqual([3, true]);
    await expect(look(page, 4)).rejects.toThrow('ends on page 3');
  });

  it('hides what the reviewer covered, from the outline and from steps that probe it', async () => {
    const page = await showing();
    await page.annotate();
    await Promise.all([coverRegion(page, rect(0, 30, 360, 80)), page.answer('Cover')]);
    const paint = vi.spyOn(page.pictures, 'paintOver');
    expect((await look(page)).outline).not.toContain('메모');
    expect(paint.mock.lastCall[1].covers).toHaveLength(1);
    for (const step of [
      tap({ text: 'Notes 메모' }),
      { action: 'scroll', direction: 'down', until: '메모' },
    ])
      expect((await act(page, step)).failure).toMatch(/^ELEMENT_NOT_FOUND/);
  });
});

describe('a reference', () => {
  it('follows its element when the list has moved', async () => {
    const page = await showing(listXml(PANTRY));
    const ref = refOf(await look(page), '"Delete"', 3);
    page.device.xml = listXml(PANTRY, 160);
    expect((await act(page, tap({ ref }))).done).toEqual(['Tapped Button "Delete"']);
    expect(page.device.gestures).toEqual([tapped(deleteAt(1))]);
  });

  it.each([
    ['another row has taken its place', listXml(PANTRY.toSpliced(1, 1))],
    ['its row was renamed', listXml(PANTRY.with(1, 'Breadsticks'))],
    ['its row has scrolled away', listXml(PANTRY, 320)],
    ['another screen is on show', hierarchy(toolbar('Account'), composeButton('Delete', 176))],
  ])('taps nothing when %s', async (_, xml) => {
    const page = await showing(listXml(PANTRY));
    const ref = refOf(await look(page), '"Delete"', 1);
    page.device.xml = xml;
    const { failure, look: now } = await act(page, tap({ ref }), BACK);
    expect(failure).toMatch(/^STALE_REFERENCE/);
    expect([page.device.gestures, now.outline.includes(ref)]).toEqual([[], false]);
  });

  it('taps nothing in a dialog that now asks about something else', async () => {
    const asking = (name) =>
      hierarchy(
        text('Are you sure?', 200),
        text(`This deletes ${name}.`, 240),
        composeButton('Cancel', 300),
        composeButton('OK', 360),
      );
    const page = await showing(asking('one note'));
    const { capture } = page.device;
    page.device.capture = (listener) => (
      listener({ part: { conditions: ['dialog'] } }),
      capture(listener)
    );
    const ref = refOf(await look(page), '"OK"');
    page.device.xml = asking('all notes');
    expect((await act(page, tap({ ref }))).failure).toMatch(/^STALE_REFERENCE/);
  });

  it('means nothing after a reload', async () => {
    const ref = refOf(await look(await showing()), 'Save');
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3000);
    const page = await showing();
    await look(page);
    expect((await act(page, tap({ ref }))).failure).toMatch(/^STALE_REFERENCE/);
  });

  it('lasts through the steps that fill in a form', async () => {
    const field = (hint, top, value) =>
      node('EditText', [16, top, 344, top + 56], { text: value ?? hint, hint, clickable: true });
    const form = (name) =>
      hierarchy(
        toolbar('Sign up'),
        field('Name', 100, name),
        field('City', 180),
        composeButton('Send', 400),
      );
    const page = await showing(form());
    onGesture(page, ({ text: typed }) => typed && (page.device.xml = form(typed)));
    const seen = await look(page);
    const type = (words, label) => ({
      action: 'type',
      text: words,
      into: { ref: refOf(seen, label) },
    });
    const { failure } = await act(
      page,
      type('Ada', 'Name'),
      type('Oslo', 'City'),
      tap({ ref: refOf(seen, 'Send') }),
    );
    expect(failure).toBeUndefined();
    expect(page.device.gestures.map(({ text: typed, at }) => typed ?? at.yInWindow)).toEqual([
      128,
      'Ada',
      208,
      'Oslo',
      424,
    ]);
  });
});

describe('a text', () => {
  it.each([
    ['Delete', /^AMBIGUOUS_TARGET: 6 elements/],
    ['App', /^ELEMENT_NOT_FOUND.*whole label/],
    ['Milk', /^ELEMENT_NOT_FOUND.*Scroll/],
  ])('taps nothing for %s', async (words, failure) => {
    const page = await showing(listXml(PANTRY));
    expect((await act(page, tap({ text: words }))).failure).toMatch(failure);
    expect(page.device.gestures).toEqual([]);
  });

  it('advises no scrolling where nothing scrolls', async () => {
    expect((await act(await showing(), tap({ text: 'Milk' }))).failure).toContain('from the look');
  });

  it('means the button, not the heading of that name, in any letter case', async () => {
    const page = await showing(hierarchy(text('Save', 40), composeButton('Save', 400)));
    await act(page, { action: 'long_press', target: { text: ' SAVE' } });
    const at = point(...NOTES.save);
    expect(page.device.gestures).toEqual([{ action: 'swipe', from: at, to: at, ms: 800 }]);
  });

  it('keeps off a control in the middle of its row, and off a disabled one', async () => {
    const button = (label, box, more) =>
      node('Button', box, { text: label, clickable: true, ...more });
    const row = node(
      'View',
      [0, 100, 360, 160],
      { clickable: true },
      text('Fern', 110),
      button('Buy', [140, 100, 220, 160]),
    );
    const page = await showing(
      hierarchy(row, button('Pay', [0, 300, 90, 350], { enabled: false })),
    );
    const { failure } = await act(page, tap({ text: 'Fern' }), tap({ text: 'Pay' }));
    expect([page.device.gestures, failure]).toEqual([
      [tapped([108, 130])],
      expect.stringContaining('is disabled'),
    ]);
  });
});

describe('typing', () => {
  const type = (into) => ({ action: 'type', text: 'fern', into });

  it('presses no button, by its text or by its ref', async () => {
    const page = await showing();
    for (const into of [{ text: 'Save' }, { ref: refOf(await look(page), 'Save') }])
      expect((await act(page, type(into))).failure).toMatch(/^ELEMENT_NOT_FOUND.*not a text field/);
    expect(page.device.gestures).toEqual([]);
  });

  it('means the field, not the button of that name', async () => {
    const field = node('EditText', [16, 100, 344, 156], {
      text: 'Search',
      hint: 'Search',
      clickable: true,
    });
    const page = await showing(hierarchy(field, composeButton('Search', 400)));
    await act(page, type({ text: 'Search' }));
    expect(page.device.gestures).toEqual([tapped([180, 128]), { action: 'text', text: 'fern' }]);
  });

  it('does not claim that text arrived while no keyboard is open', async () => {
    expect((await act(await showing(), type())).done[0]).toMatch(/^Sent 4 .*no keyboard is open/);
  });
});

describe('beside the reviewer', () => {
  it('makes no tap that was aimed before the reviewer’s own, and looks afresh', async () => {
    const page = await showing();
    const waits = vi
      .fn(async () => true)
      .mockImplementationOnce(async () => {
        await page.recorder.perform(BACK, 360);
        page.device.xml = hierarchy(composeButton('Pay', 400));
        return true;
      });
    const acted = await ask(page, { kind: 'act', steps: [tap({ text: 'Save' })] }, waits);
    expect(acted.failure).toMatch(/^PHONE_BUSY: The reviewer used the phone/);
    expect([page.device.gestures, acted.look.outline]).toEqual([
      [BACK],
      expect.stringContaining('Pay'),
    ]);
  });

  it('stops between two steps at a finger on the glass', async () => {
    const page = await showing();
    page.recorder.follow();
    onGesture(page, () => page.device.touch({ is: 'down' }));
    expect(await act(page, BACK, tap({ x: 5, y: 6 }))).toMatchObject({
      done: ['Pressed Back'],
      failure: expect.stringMatching(/^PHONE_BUSY/),
    });
  });

  it('only looks while the reviewer’s replay runs, which goes on', async () => {
    const page = await showing();
    await page.recorder.replaying(APP, async (touched) => {
      for (const kind of ['act', 'navigate', 'visit', 'release'])
        await expect(ask(page, { kind, steps: [BACK] })).rejects.toThrow(/^PHONE_BUSY/);
      expect([(await look(page)).pages, touched.aborted]).toEqual([1, false]);
    });
    expect((await act(page, BACK)).done).toEqual(['Pressed Back']);
  });

  it('waits until a draft has its elements', async () => {
    const page = await showing();
    const tree = pauseAt(page.device, 'readTree');
    await annotatePhone(page);
    await tree.reached;
    let rootsAtGesture;
    onGesture(page, () => (rootsAtGesture = page.drafts.open.screen.roots.length));
    const acting = act(page, BACK);
    await look(page);
    tree.resume();
    await acting;
    expect(rootsAtGesture).toBe(1);
  });
});

describe('scrolling', () => {
  async function pantry() {
    const page = await showing(listXml(PANTRY));
    let offset = 0;
    onGesture(page, ({ from, to }) => {
      if (from) offset = Math.min(560, offset + Math.round(from.yInWindow - to.yInWindow));
      page.device.xml = listXml(PANTRY, offset);
    });
    return page;
  }
  const scroll = (until, direction = 'down') => ({ action: 'scroll', direction, until });

  it('goes on until the text shows, and reads each screen once', async () => {
    const page = await pantry();
    const trees = vi.spyOn(page.device, 'readTree');
    const { done } = await act(page, scroll('milk'), tap({ text: 'Milk' }));
    expect(done).toEqual(['Found "milk" after 2 swipes', 'Tapped Clickable "Milk" "In stock"']);
    expect(trees).toHaveBeenCalledTimes(4);
  });

  it('stops at the end of the list', async () => {
    expect((await act(await pantry(), scroll('Tea'))).failure).toMatch(
      /^ELEMENT_NOT_FOUND.*after 3 swipes/,
    );
  });

  it('swipes no row sideways unless its list is named', async () => {
    const page = await pantry();
    expect((await act(page, scroll(undefined, 'right'))).failure).toMatch(/^AMBIGUOUS_TARGET/);
    expect(page.device.gestures).toEqual([]);
  });
});

describe('steps', () => {
  it('take no capture before a point, Back, typing or a launch', async () => {
    const page = await showing();
    await page.sessions.ensure(APP);
    const trees = vi.spyOn(page.device, 'readTree');
    const launches = [
      { action: 'launch', restart: true },
      { action: 'open_link', url: 'notes://a' },
    ];
    const { done } = await act(
      page,
      tap({ x: 5, y: 6 }),
      BACK,
      { action: 'type', text: 'a' },
      ...launches,
    );
    expect([done.length, trees.mock.calls.length]).toEqual([5, 1]);
    expect(page.device.launch.mock.calls).toEqual([
      [APP, { restart: true }],
      [APP, { link: 'notes://a' }],
    ]);
  });

  it('refuse a point off the screen', async () => {
    expect((await act(await showing(), tap({ x: 900, y: 6 }))).failure).toContain(
      'outside the screen of 360×640',
    );
  });

  it.each([
    ['the agent cancels', (job) => (job.wanted = false), /cancelled/],
    [
      'the reviewer withdraws the permission',
      (job) => job.permission.abort(new Error('Withdrawn')),
      /Withdrawn/,
    ],
    ['the phone locks', (_, device) => (device.locked = true), /^PHONE_LOCKED/],
  ])('stop when %s, and say what was done', async (_, interrupt, failure) => {
    const page = await showing();
    const job = { wanted: true, permission: new AbortController() };
    onGesture(page, () => interrupt(job, page.device));
    const acted = await ask(
      page,
      { kind: 'act', steps: [BACK, BACK] },
      async () => job.wanted,
      job.permission.signal,
    );
    expect(acted).toMatchObject({
      done: ['Pressed Back'],
      failure: expect.stringMatching(failure),
    });
    expect([page.device.gestures.length, acted.look]).toEqual([1, undefined]);
  });

  it('are refused without the reviewer’s permission', async () => {
    const page = await showing();
    page.folder.agentMayUsePhone = false;
    await expect(act(page, BACK)).rejects.toThrow('PHONE_NOT_ALLOWED');
  });
});
