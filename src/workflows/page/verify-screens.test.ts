import { describe, expect, it } from 'vitest';
import { DEMO_AT, showDemo } from '../../../tests/support/demo-screens';
import { hierarchy } from '../../../tests/support/fixtures';
import {
  bottomBar,
  deleteAt,
  list,
  PANTRY,
  text,
  toolbar,
} from '../../../tests/support/list-screens';
import { openPage } from '../../../tests/support/page';
import { rect } from '../../core/screen/geometry';
import { verificationReply } from '../../core/handoff/verification-reply';
import { acceptChange } from '../../core/session/rounds';
import { headlineOf } from '../../core/session/verdicts';
import { answerAgent } from './agent-requests';
import { coverRegion } from './cover';
import { renameDraft, saveDraft } from './save';
import { verifyCapture } from './verify';
import { verifyPhone } from './verify-phone';

const PINS = {
  shop: DEMO_AT.title,
  cart: DEMO_AT.checkOut,
  plant: DEMO_AT.addToCart,
  'another plant': DEMO_AT.addToCart,
  scrolled: DEMO_AT.lastPlant,
};

async function reviewOf(...screens) {
  const page = await openPage();
  for (const screen of screens) {
    showDemo(page, screen);
    await page.review([PINS[screen], `About ${screen}`]);
  }
  return page;
}

function orderOf({ sessions: { current: session } }, at = 0) {
  return { session, items: session.items, by: 'reviewer', meant: session.items[at].screenId };
}

function verifyOn(page, screen, build, at) {
  showDemo(page, screen, build);
  return verifyPhone(page, orderOf(page, at));
}

const latest = (page) => page.sessions.current.items.map((item) => item.verifications?.at(-1));

function ask(page, action) {
  const { sessionId, items } = page.sessions.current;
  const { itemId } = items[0];
  const navigation = { action: 'tap', itemId, captureAfter: false };
  const request = { kind: action, sessionId, itemId, navigation, launch: false };
  return answerAgent(page, request, new AbortController().signal);
}

async function replyToAgent(page) {
  const { screenId, verification } = await ask(page, 'verify');
  const session = page.sessions.current;
  return verificationReply(session, session.items[0], { screenId, verification });
}

describe('on another screen', () => {
  it.for(['shop', 'plant'])(
    'the cart’s button is not gone or changed on the %s',
    async (screen) => {
      const page = await reviewOf('cart');
      showDemo(page, screen, 2);
      expect((await replyToAgent(page)).verdict).toBe('different_screen');
    },
  );

  it('a capture leaves the comparisons of the others alone', async () => {
    const screens = ['shop', 'cart', 'plant', 'another plant', 'scrolled'];
    const page = await reviewOf(...screens);
    const captures = [];
    for (const [at, screen] of screens.slice(0, 4).entries())
      captures.push((await verifyOn(page, screen, 2, at)).capture.screen.screenId);
    expect(latest(page).map((each) => each?.screenId)).toEqual([...captures, undefined]);
  });

  it.for(['cart', 'another plant'])(
    'the plant’s button is not tapped on the %s',
    async (screen) => {
      const page = await reviewOf('plant');
      showDemo(page, screen, 2);
      await expect(ask(page, 'navigate')).rejects.toThrow('Nothing was tapped');
      expect(page.device.gestures).toEqual([]);
    },
  );
});

it('compares two captures of one screen, of two builds, alike', async () => {
  const page = await reviewOf('shop');
  showDemo(page, 'shop', 2);
  await page.review([DEMO_AT.title, 'Still too small']);
  expect((await verifyOn(page, 'shop', 2, 1)).itemIds).toHaveLength(2);
});

it('never changes an accepted comparison, and still answers the agent', async () => {
  const page = await reviewOf('cart');
  const payload = { itemId: page.sessions.current.items[0].itemId, status: 'resolved' };
  await page.sessions.apply(page.sessions.current, { type: 'web.editItem', payload });
  await verifyOn(page, 'cart', 2);
  const [accepted] = latest(page);
  const session = page.sessions.current;
  await page.sessions.apply(session, acceptChange(session.items[0], accepted.verificationId));
  await verifyOn(page, 'cart', 1);
  expect((await replyToAgent(page)).looksTheSame).toBe(true);
  expect(page.sessions.current.items[0].verifications).toEqual([accepted]);
});

describe('when it cannot tell', () => {
  const shop = (body) => hierarchy(toolbar('Shop'), body, bottomBar('Home'));
  async function inDoubt(first) {
    const page = await openPage();
    page.device.xml = shop(list(PANTRY));
    await page.review([deleteAt(0), 'Remove this']);
    await first?.(page);
    page.device.xml = shop(text('Ada Lovelace', 200));
    return page;
  }

  it('says so to the agent and in the stored comparison', async () => {
    const page = await inDoubt();
    const summary = 'Cannot tell whether this is the same screen';
    expect(await replyToAgent(page)).toMatchObject({ verdict: 'unsure', summary });
    expect(latest(page).map(headlineOf)).toEqual([summary]);
  });

  it('taps nothing', async () => {
    const page = await inDoubt();
    await expect(ask(page, 'navigate')).rejects.toThrow('cannot tell');
    expect(page.device.gestures).toEqual([]);
  });

  it('keeps an earlier comparison until the reviewer confirms the screen', async () => {
    const page = await inDoubt((page) => verifyPhone(page, orderOf(page)));
    const { doubt, capture } = await verifyPhone(page, orderOf(page));
    expect([doubt.fit, latest(page)[0].verdict]).toEqual(['unsure', 'found']);
    await verifyCapture(page, { ...orderOf(page), confirmed: true }, capture);
    expect(latest(page)[0].verdict).toBe('gone');
  });
});

describe('a difference that no build made', () => {
  it.for([
    ['scrolled', 'easy care', 1, ['other_filter', 'same_install']],
    ['shop', 'scrolled', 1, ['scrolled', 'same_install']],
    ['scrolled', 'shop', 2, ['scrolled']],
    ['plant', 'another plant', 2, ['other_record']],
    ['cart', 'cart', 1, ['same_install']],
    ['shop', 'shop', 2, undefined],
    ['cart', 'cart', 2, undefined],
    ['plant', 'plant', 2, undefined],
  ])('from %s to %s of build %i is %j', async ([from, to, build, caveats]) => {
    const page = await reviewOf(from);
    await verifyOn(page, to, build);
    expect(latest(page)[0].caveats).toEqual(caveats);
  });

  it('does not read as a fix', async () => {
    const page = await reviewOf('scrolled');
    showDemo(page, 'easy care');
    expect(await replyToAgent(page)).toMatchObject({
      summary: 'Only its position changed, but the list has another filter',
      notes: [expect.anything(), expect.stringContaining('not been installed again')],
    });
  });
});

describe('a screen’s name', () => {
  const names = (page) => page.sessions.current.screens.map(({ displayName }) => displayName);

  it('is its title, with what tells it from the others', async () => {
    const page = await reviewOf('shop', 'cart', 'plant', 'another plant', 'cart');
    expect(names(page)).toEqual([
      'Fernway',
      'Your cart',
      'Details',
      'Details: Boston fern',
      'Your cart (2)',
    ]);
  });

  it.for([
    [undefined, 'Screen'],
    ['Basket', 'Basket'],
  ])('has no covered words when the reviewer’s name is %s', async ([given, expected]) => {
    const page = await openPage();
    showDemo(page, 'cart');
    const draft = await page.annotate([DEMO_AT.checkOut, 'Bigger']);
    await saveDraft(page, 'keep');
    if (given) await renameDraft(page, draft, given);
    await page.typing.save();
    await Promise.all([coverRegion(page, rect(50, 40, 200, 90)), page.answer('Cover')]);
    await saveDraft(page, 'close');
    expect(names(page)).toEqual([expected]);
    expect(JSON.stringify(page.sessions.current)).not.toContain('Your cart');
  });
});
