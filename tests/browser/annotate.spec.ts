import { AT, expect, test } from '../support/reviewer';

const editing = (reviewer) => reviewer.pins.getByRole('heading');
const listed = (reviewer) => reviewer.pins.getByRole('listitem');

test.describe('on a captured screen', () => {
  test.beforeEach(async ({ reviewer }) => {
    await reviewer.connect();
    await reviewer.annotate();
  });

  test('hover names the element, and chips and arrows change the scope', async ({
    page,
    reviewer,
  }) => {
    await page.mouse.move(...(await reviewer.place(AT.addMonstera)));
    await expect(page.getByRole('tooltip')).toHaveText('Button Add to cart 48 × 48 dp');

    await reviewer.click(AT.addMonstera);
    await expect(editing(reviewer)).toHaveText('Button “Add to cart”');
    await page.keyboard.press('ArrowUp');
    await expect(editing(reviewer)).toHaveText('Row “Monstera”');
    await reviewer.comment.fill('Taller');
    await reviewer.press('Next');
    await expect(editing(reviewer)).toHaveText('Row “Boston fern”');
    await expect(reviewer.comment).toHaveValue('Taller');

    await reviewer.click(AT.fern);
    await expect(listed(reviewer)).toHaveCount(1);
  });

  test('delete, undo and redo keep the comment', async ({ reviewer }) => {
    await reviewer.pin(AT.title, 'First');
    await reviewer.pin(AT.fern, 'Second');
    await reviewer.press('Delete pin 2');
    await expect(listed(reviewer)).toHaveCount(1);
    await reviewer.press('Undo');
    await expect(reviewer.comment).toHaveValue('Second');
    await reviewer.press('Redo');
    await expect(listed(reviewer)).toHaveText([/First/]);
  });

  test('a zoomed picture is pinned in the right place', async ({ page, reviewer }) => {
    const { width } = await reviewer.picture.boundingBox();
    await page.keyboard.press('+');
    await page.keyboard.press('+');
    await expect
      .poll(async () => Math.round((await reviewer.picture.boundingBox()).width / width))
      .toBe(2);
    await reviewer.click(AT.fern);
    await expect(editing(reviewer)).toHaveText('Row “Boston fern”');
  });

  test('a whole review works from the keyboard', async ({ page, reviewer }) => {
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await expect(reviewer.picture).toBeFocused();
    await keys('ArrowDown', 'ArrowDown', 'ArrowRight', 'Enter');
    await page.keyboard.type('Account');
    await keys('Tab', 'Tab', 'ArrowRight', 'Shift+Tab', 'Shift+Tab', 'Control+Enter');

    await keys('a', 'ArrowDown', 'Shift+ArrowRight', 'Enter');
    await page.keyboard.type('Area');
    await keys('Escape', 'a', 'Delete', 'Control+z', 'Control+Shift+z');

    await page.getByRole('searchbox').focus();
    await page.keyboard.type('under');
    await expect(page.getByRole('treeitem')).toHaveText(['Checkbox Under €20', 'Text Under €20']);
    await keys('ArrowDown', 'Enter');
    await page.keyboard.type('Chip');
    await keys('Control+Enter', 'Control+Enter');
    await reviewer.previewShows();

    const prompt = await reviewer.copy('Copy Prompt');
    expect(prompt).toMatch(
      /\[1\] \[!\] Account\n.*\n {2}target: contentDescription="Account"; role=Button/,
    );
    expect(prompt).toMatch(/\[2\] Area\n[^[]*box=\(780\.0,150\.0\)-\(948\.0,294\.0\)/);
    expect(prompt).toMatch(/\[3\] Chip\n.*\n {2}target: text="Under €20"/);
  });

  test('Enter and Escape belong to the input method while it composes', async ({
    page,
    reviewer,
  }) => {
    await reviewer.click(AT.title);
    await expect(reviewer.comment).toBeFocused();
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Input.imeSetComposition', { text: '한', selectionStart: 1, selectionEnd: 1 });
    for (const key of ['Enter', 'Escape']) {
      await cdp.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key,
        windowsVirtualKeyCode: 229,
      });
    }
    await cdp.send('Input.insertText', { text: '한글' });
    await expect(reviewer.comment).toBeFocused();
    await expect(reviewer.comment).toHaveValue('한글');
    await page.keyboard.press('Control+Enter');
    await expect(reviewer.picture).toBeFocused();
  });

  test('undo does not bring back what an input method had not converted', async ({
    page,
    reviewer,
  }) => {
    await reviewer.click(AT.title);
    await expect(reviewer.comment).toBeFocused();
    const cdp = await page.context().newCDPSession(page);
    for (const text of ['と', 'とうきょう', '東京'])
      await cdp.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
    await cdp.send('Input.insertText', { text: '東京' });
    await reviewer.press('Undo');
    await expect(reviewer.comment).toHaveValue('');
  });
});

test('a pin placed before the tree snaps to its element', async ({ reviewer }) => {
  await reviewer.usb('holdTrees');
  await reviewer.connect({ idleMs: 1000 });
  await reviewer.press('Annotate');
  await reviewer.pins.waitFor();
  await reviewer.pin(AT.easyCare, 'Early');
  await expect(editing(reviewer)).toHaveText('Point');
  await reviewer.usb('releaseTrees');
  await reviewer.captured();
  await expect(editing(reviewer)).toHaveText('Checkbox “Easy care”');
  await expect(reviewer.comment).toHaveValue('Early');
  await expect(reviewer.button('Recapture')).toBeHidden();
});

test('a screen that changes between picture and tree is not paired silently', async ({
  page,
  reviewer,
}) => {
  await reviewer.usb('holdTrees');
  await reviewer.connect({ idleMs: 1000 });
  await reviewer.press('Annotate');
  await reviewer.pins.waitFor();
  await reviewer.pin(AT.title, 'Keep me');
  await reviewer.usb('tap', AT.cart);
  await reviewer.usb('releaseTrees');
  await expect(reviewer.pins).toContainText(
    'The screen changed between the picture and its elements',
  );

  await reviewer.usb('set', { idleMs: 0 });
  await reviewer.press('Recapture');
  await reviewer.press('Recapture anyway');
  await expect(reviewer.pins).not.toContainText('between the picture');
  await expect(page.getByRole('tree')).toContainText('Your cart');
  await expect(reviewer.comment).toHaveValue('Keep me');
  await expect(reviewer.pins).toContainText('Check where it points');
});

test('without a tree an area still works, and the error is recorded', async ({ reviewer }) => {
  await reviewer.connect({ treeFault: 'never-idle' });
  await reviewer.annotate();
  await expect(reviewer.pins).toContainText('never stops changing');
  await reviewer.drag([100, 100], [500, 400]);
  await reviewer.comment.fill('Here');
  expect(JSON.parse(await reviewer.copy('Copy JSON'))).toMatchObject({
    selection: { kind: 'VISUAL_AREA', source: 'AREA_SELECT' },
    errors: [{ code: 'SEMANTICS_UNMERGED_INSPECTION_FAILED' }],
  });
});

test('without a picture the elements still work, and the reason is recorded', async ({
  page,
  reviewer,
}) => {
  await reviewer.usb('set', { screencapFault: 'fails' });
  await reviewer.press('Connect phone');
  await expect(page.getByText('The phone gave no picture')).toBeVisible();
  await reviewer.annotate();
  await page.getByRole('treeitem', { name: 'Button Cart' }).click();
  await reviewer.comment.fill('Here');
  expect(JSON.parse(await reviewer.copy('Copy JSON'))).toMatchObject({
    selectedNode: { contentDescription: ['Cart'] },
    screenshot: { captureFailedReason: expect.stringContaining('Capturing failed') },
  });
});

test('a frozen frame that the phone had left can be had back', async ({ reviewer }) => {
  await reviewer.connect();
  await reviewer.usb('set', { pictureMs: 3000 });
  await reviewer.usb('tap', AT.cart);
  await reviewer.annotate();
  await reviewer.press('Use the earlier picture');
  await expect(reviewer.pins).toContainText('The screen changed between the picture');
});
