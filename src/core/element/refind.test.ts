import { describe, expect, it } from 'vitest';
import {
  composeButton,
  hierarchy,
  node,
  NOTES,
  NOTES_XML,
  screenFrom,
  SIZE,
} from '../../../tests/support/fixtures';
import {
  bottomBar,
  deleteAt,
  list,
  listXml,
  PANTRY,
  text,
  toolbar,
} from '../../../tests/support/list-screens';
import { elementAt, elementTree } from '../screen/elements';
import { scaleRoots } from '../screen/fit';
import { point, rect } from '../screen/geometry';
import { alignScreens, refind } from './refind';

const asScreen = (value) => (typeof value === 'string' ? screenFrom(value) : value);
const sameScreen = (a, b) => alignScreens(asScreen(a), asScreen(b)).screenMatch.verdict === 'same';

/** @param at `[x, y]` for the element there, or `[l, t, r, b]` for an area */
function follow(earlier, later, at) {
  const before = asScreen(earlier);
  const alignment = alignScreens(before, asScreen(later));
  if (at.length === 4)
    return refind(alignment, { type: 'visual_area', boundsInWindow: rect(...at) });
  const { uid, boundsInWindow } = elementAt(elementTree(before.roots, SIZE), point(...at)).node;
  return refind(alignment, { type: 'semantics_node', nodeUid: uid, boundsInWindow });
}

const form = (...rest) =>
  hierarchy(toolbar('Checkout'), text('Your order is ready', 120), text('Two items', 160), ...rest);
const FORM = form(composeButton('Pay', 400), composeButton('Keep shopping', 460));
const PAY = [180, 424];

describe('an element', () => {
  it('is found by its place when all its words changed', () => {
    const after = form(composeButton('Buy now', 400), composeButton('Keep shopping', 460));
    expect(follow(FORM, after, PAY)).toMatchObject({
      verdict: 'found',
      node: { treeKind: 'MERGED', text: ['Buy now'] },
      bounds: { top: 400 },
      reasons: expect.arrayContaining(['same place among its neighbours', 'different label']),
    });
  });

  it('is found in another class, parent and order', () => {
    const pay = node('Button', [200, 300, 340, 348], { text: 'PAY', clickable: true });
    const after = form(
      composeButton('Keep shopping', 220),
      node('View', [8, 290, 352, 360], {}, pay),
    );
    expect(follow(FORM, after, PAY).bounds).toEqual(rect(200, 300, 340, 348));
  });

  it('is gone when another moves into its place', () => {
    const answer = follow(FORM, form(composeButton('Keep shopping', 400)), PAY);
    expect(answer).toMatchObject({ verdict: 'gone' });
    expect(answer.bounds).toBeUndefined();
  });

  it('is not guessed when two new ones stand where it was', () => {
    const buttons = ['By card', 'In cash', 'Keep shopping'];
    const after = form(...buttons.map((label, at) => composeButton(label, 400 + 60 * at)));
    expect(follow(FORM, after, PAY).verdict).not.toBe('found');
  });

  it('is found by its id among changed numbers', () => {
    const figures = (...pairs) =>
      form(...pairs.map(([id, value], at) => text(value, 300 + 40 * at, { 'resource-id': id })));
    const before = figures(['tax', '4.00'], ['total', '24.00']);
    const after = figures(['total', '30.00'], ['tax', '5.00']);
    expect(follow(before, after, [100, 350]).node.text).toEqual(['30.00']);
  });

  it('is found on a screen with more pixels', () => {
    const later = screenFrom(form(composeButton('Buy', 400), composeButton('Keep shopping', 460)));
    const large = { roots: scaleRoots(later.roots, 3), screenshot: { width: 1080, height: 1920 } };
    expect(follow(FORM, { ...later, ...large }, PAY).bounds).toEqual(rect(48, 1200, 1032, 1344));
    expect(follow(FORM, { ...later, ...large }, [10, 110, 210, 190]).bounds).toEqual(
      rect(30, 330, 630, 570),
    );
  });

  it('is found in sidekick roots that have merged nodes only, in the second of them', () => {
    const sidekick = (xml) => {
      const screen = screenFrom(xml);
      const roots = [screenFrom(NOTES_XML), screen].map(({ roots: [root] }, rootIndex) => ({
        ...root,
        rootIndex,
        unmergedNodes: [],
        mergedNodes: root.mergedNodes.map((each) => ({
          ...each,
          rootIndex,
          uid: each.uid.replace(':0:', `:${rootIndex}:`),
          rawProperties: {},
        })),
      }));
      return { ...screen, roots };
    };
    const after = sidekick(form(composeButton('Buy', 300), composeButton('Keep shopping', 360)));
    const expected = { node: { rootIndex: 1, text: ['Buy'] }, bounds: { top: 300 } };
    expect(follow(sidekick(FORM), after, PAY)).toMatchObject(expected);
    expect(follow(FORM, after, PAY)).toMatchObject(expected);
  });

  it('is unsure without a tree, or for an unknown uid', () => {
    expect(follow(FORM, screenFrom(''), PAY)).toMatchObject({ verdict: 'unsure', score: 0 });
    expect(follow(screenFrom(''), FORM, [0, 0, 50, 50]).verdict).toBe('unsure');
    const target = { type: 'semantics_node', nodeUid: 'x', boundsInWindow: rect(0, 0, 1, 1) };
    expect(refind(alignScreens(screenFrom(), screenFrom()), target).verdict).toBe('unsure');
  });
});

describe('a look-alike', () => {
  const without = (at) => PANTRY.toSpliced(at, 1);

  it('goes with its row', () => {
    const top = (after) => follow(listXml(PANTRY), after, deleteAt(3)).bounds.top;
    expect(top(listXml(PANTRY, 160))).toBe(176);
    expect(top(listXml(without(0)))).toBe(256);
    expect(top(listXml(['Dates', ...without(3)]))).toBe(96);
    expect(top(listXml(PANTRY.with(3, 'Figs')))).toBe(336);
  });

  it.for([0, 1, 2, 3, 4, 5])('is not found in another row when row %i is removed', (at) => {
    expect(follow(listXml(PANTRY), listXml(without(at)), deleteAt(at)).verdict).not.toBe('found');
  });

  it.for([80, 240, 480])('is not found when its row scrolled away by %i', (by) => {
    const numbered = PANTRY.map((_, at) => `Item ${at + 1}`);
    for (const rows of [PANTRY, numbered]) {
      expect(follow(listXml(rows), listXml(rows, by), deleteAt(0)).verdict).not.toBe('found');
    }
  });

  it('is not found when a whole page scrolled by between two bars', () => {
    const page = (by) => hierarchy(toolbar('Shop'), list(PANTRY, by), bottomBar('Home'));
    expect(follow(page(0), page(480), deleteAt(2)).verdict).not.toBe('found');
  });

  it('is not taken by a new row that has the same price', () => {
    const rows = PANTRY.map((title, at) => [title, `€${at % 6}.50`]);
    for (const at of [deleteAt(0), [60, 132]]) {
      expect(follow(listXml(rows), listXml(rows, 80), at).verdict).not.toBe('found');
    }
  });

  it('is known among identical rows only while they stay as they were', () => {
    const rows = (count) => Array(count).fill('Untitled');
    const renamed = hierarchy(toolbar('Pantry (4)'), list(rows(4)));
    expect(follow(listXml(rows(4)), renamed, deleteAt(2)).bounds.top).toBe(256);
    expect(follow(listXml(rows(4)), listXml(rows(3)), deleteAt(1)).verdict).toBe('unsure');
    expect(follow(listXml(rows(9), 10), listXml(rows(9), 50), deleteAt(2)).verdict).toBe('unsure');
  });

  it('belongs to the text on its line where rows have no node', () => {
    const line = (label, at) =>
      text(label, 112 + 60 * at) +
      node('View', [290, 100 + 60 * at, 344, 148 + 60 * at], { checkable: true, clickable: true });
    const switches = (...labels) => hierarchy(toolbar('Settings'), ...labels.map(line));
    const before = switches('Sound', 'Vibration', 'Dark theme', 'Backups');
    const after = switches('Sound', 'Dark theme', 'Backups');
    expect(follow(before, after, [320, 244]).bounds.top).toBe(160);
    expect(follow(before, after, [320, 184]).verdict).not.toBe('found');
  });
});

describe('an area', () => {
  const moved = form(composeButton('Pay', 300), composeButton('Keep shopping', 360));

  it('keeps its margins around the elements in it', () => {
    expect(follow(FORM, moved, [8, 390, 352, 520])).toMatchObject({
      verdict: 'found',
      bounds: rect(8, 290, 352, 420),
    });
  });

  it('stays beside the nearest element', () => {
    expect(follow(FORM, moved, [100, 515, 200, 540]).bounds).toEqual(rect(100, 415, 200, 440));
  });

  it('stays over the same part of a picture', () => {
    const picture = (box) => form(node('ImageView', box, { 'content-desc': 'Map' }));
    const answer = follow(
      picture([0, 200, 200, 400]),
      picture([0, 300, 300, 600]),
      [100, 300, 150, 350],
    );
    expect(answer.bounds).toEqual(rect(150, 450, 225, 525));
  });

  it('is gone with its row', () => {
    for (const area of [
      [0, 80, 360, 160],
      [220, 100, 280, 140],
    ]) {
      expect(follow(listXml(PANTRY), listXml(PANTRY, 160), area).verdict).toBe('gone');
    }
  });
});

describe('the same screen', () => {
  const profile = [text('Ada Lovelace', 200), text('Member since 1843', 240)];

  it('may be scrolled by a whole page', () => {
    expect(sameScreen(listXml(PANTRY), listXml(PANTRY, 480))).toBe(true);
  });

  it('may have all its body reworded under the same toolbar', () => {
    const inbox = (body) => hierarchy(toolbar('Inbox'), text(body, 200));
    expect(follow(inbox('No messages'), inbox('All done'), [60, 210]).node.text).toEqual([
      'All done',
    ]);
  });

  it('is not one that shares only the bars', () => {
    const home = hierarchy(toolbar('Shop'), list(PANTRY), bottomBar('Home'));
    expect(sameScreen(home, hierarchy(toolbar('Shop'), ...profile, bottomBar('Home')))).toBe(false);
    const results = list(PANTRY.slice(6));
    expect(sameScreen(home, hierarchy(toolbar('Shop'), results, bottomBar('Search')))).toBe(false);
    expect(sameScreen(home, hierarchy(toolbar('Saved'), results, bottomBar('Home')))).toBe(false);
  });

  it('is not one that only has the same layout', () => {
    const page = (title, body) => hierarchy(toolbar(title), text(body, 200));
    expect(sameScreen(page('About', 'Made in Oslo'), page('Inbox', 'No messages'))).toBe(false);
  });

  it('needs more in common in another activity', () => {
    const at = (activityName, xml) => ({ ...screenFrom(xml), activityName });
    const [start, further] = [listXml(PANTRY), listXml(PANTRY, 320)];
    expect(sameScreen(at('a.Old', start), at('a.New', start))).toBe(true);
    expect(sameScreen(at('a.Old', start), at('a.Old', further))).toBe(true);
    expect(sameScreen(at('a.Old', start), at('a.New', further))).toBe(false);
  });

  it('is needed for anything to be found', () => {
    const other = hierarchy(toolbar('Profile'), ...profile, composeButton('Save', 400));
    expect(follow(NOTES_XML, other, NOTES.save)).toEqual({
      verdict: 'unsure',
      score: 0,
      reasons: ['this is a different screen'],
    });
  });
});

describe('the three answers', () => {
  const verdictOf = (a, b) => alignScreens(screenFrom(a), screenFrom(b)).screenMatch.verdict;

  it('cannot tell with the same bars and nothing else in common', () => {
    const home = hierarchy(toolbar('Shop'), list(PANTRY), bottomBar('Home'));
    const other = hierarchy(toolbar('Shop'), text('Ada Lovelace', 200), bottomBar('Home'));
    expect(verdictOf(home, other)).toBe('unsure');
    expect(follow(home, other, deleteAt(0))).toMatchObject({ verdict: 'unsure' });
  });

  it('takes another selected tab for another screen, though the rows are the same', () => {
    const page = (tab, rows) => hierarchy(toolbar('Shop'), list(rows), bottomBar(tab));
    expect(verdictOf(page('Home', PANTRY), page('Search', PANTRY.slice(3)))).not.toBe('same');
  });

  it('takes an empty list for the same screen', () => {
    const message = node('TextView', [100, 300, 260, 324], { text: 'Nothing here yet' });
    expect(verdictOf(listXml(PANTRY), hierarchy(toolbar('Pantry'), message))).toBe('same');
  });

  it('takes a translation for the same screen', () => {
    const english = hierarchy(toolbar('Pantry'), list(PANTRY), bottomBar('Home'));
    const shifted = (letter) => String.fromCharCode(letter.charCodeAt(0) + 975);
    const translated = english.replace(/(?<=(?:text|content-desc)=")[^"]+/g, (label) =>
      label.toLowerCase().replace(/[a-z]/g, shifted),
    );
    expect(verdictOf(english, translated)).toBe('same');
  });

  it('leaves a counter in its place when a sibling now shows its old number', () => {
    const cell = (label, x, top) => node('TextView', [x, top, x + 80, top + 24], { text: label });
    const counters = (...values) =>
      form(
        ...['Cards', 'Done', 'Due'].flatMap((name, at) => [
          cell(values[at], 16 + 110 * at, 300),
          cell(name, 16 + 110 * at, 324),
        ]),
      );
    const answer = follow(counters('9', '0', '5'), counters('9', '5', '0'), [250, 310]);
    expect(answer.bounds.left).toBe(236);
  });
});
