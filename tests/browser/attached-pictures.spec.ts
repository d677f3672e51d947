import { decode } from 'fast-png';
import { writeFileSync } from 'node:fs';
import { accessibilityFaults } from '../support/axe';
import { dumpDatabase } from '../support/database';
import { png } from '../support/fixtures';
import { demoProject, linkFolder, withProfile as test } from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';

/** Pastes a 400×200 picture. As a JPEG it is a photo taken sideways, with a note in its EXIF. */
function paste(page, type, text) {
  return page.evaluate(
    async ([type, text]) => {
      const context = new OffscreenCanvas(400, 200).getContext('2d');
      Object.assign(context, { fillStyle: '#1463d8' }).fillRect(0, 0, 400, 100);
      const blob = await context.canvas.convertToBlob({ type });
      const exif =
        '\xff\xe1\0\x28Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0Berlin';
      const parts =
        type === 'image/jpeg'
          ? [blob.slice(0, 2), Uint8Array.from(exif, (each) => each.charCodeAt(0)), blob.slice(2)]
          : [blob];
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(parts, type.replace('image/', 'mock.'), { type }));
      if (text) clipboardData.setData('text/plain', text);
      const init = { bubbles: true, cancelable: true, clipboardData };
      document.activeElement.dispatchEvent(new ClipboardEvent('paste', init));
    },
    [type, text],
  );
}

async function storedPictures(page) {
  const { artifacts } = (await dumpDatabase(page)).stores;
  return artifacts
    .filter(([[, key]]) => key.includes('/attached/'))
    .map(([, { base64 }]) => Buffer.from(base64, 'base64'));
}

test('a pasted picture is laid over the screen, covered, sent and deleted', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await linkFolder(reviewer, demoProject(info));
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.monstera, 'Like this');
  await paste(page, 'image/webp', 'With text beside it');
  await reviewer.press('Lay mock.webp over the screen');
  await page.getByRole('slider', { name: 'Opacity' }).fill('70');
  await expect(page.getByRole('img', { name: 'Mock-up over the screen' })).toBeVisible();
  await shot(page, 'mock-up');
  expect(await accessibilityFaults(page)).toEqual([]);

  await reviewer.press('View mock.webp');
  await reviewer.press('Cover a region', reviewer.dialog);
  await page.keyboard.press('Shift+ArrowRight');
  await shot(page, 'covering-picture');
  await page.keyboard.press('Enter');
  await reviewer.press('Cover');
  await expect(reviewer.button('Cover')).toBeHidden();
  await reviewer.press('Close picture');
  await reviewer.handOff('Send to agent');
  const agent = await agentFor();
  const { itemId, images, attachedPictures } = await agent.call('next_feedback');
  expect(images).toHaveLength(2);
  expect(attachedPictures).toMatchObject([{ size: '400×200', image: 2, partlyCovered: true }]);
  const { data } = decode((await storedPictures(page))[0]);
  expect([...data.slice(0, 4), data.at(-1)]).toEqual([0x5c, 0x5a, 0x55, 255, 0]);

  await agent.call('resolve_feedback', {
    itemId,
    status: 'needs_clarification',
    summary: 'Where?',
  });
  await reviewer.press('Overview');
  await page.getByRole('textbox', { name: 'Answer' }).focus();
  await paste(page, 'image/jpeg');
  await expect(reviewer.button('View mock.jpeg')).toBeVisible();
  await shot(page, 'picture-in-answer');
  await reviewer.press('Send answer');
  const answered = await agent.call('next_feedback');
  expect(answered.attachedPictures[1]).toMatchObject({ with: 'answer', size: '200×400', image: 3 });
  expect(Buffer.concat(await storedPictures(page)).includes('Berlin')).toBe(false);

  await reviewer.press('View mock.jpeg');
  await reviewer.press('Delete picture');
  await reviewer.press('Delete');
  await expect.poll(() => storedPictures(page)).toHaveLength(1);
});

test('a dropped picture goes to the pin or the request under the pointer', async ({
  page,
  reviewer,
}, info) => {
  const cdp = await page.context().newCDPSession(page);
  async function drop(name, [x, y], receiver) {
    writeFileSync(info.outputPath(name), png(40, 40));
    const data = { items: [], files: [info.outputPath(name)], dragOperationsMask: 1 };
    const send = (type) => cdp.send('Input.dispatchDragEvent', { type, x, y, data });
    await send('dragEnter');
    await send('dragOver');
    await expect(page.getByText(`Drop to attach to ${receiver}`)).toBeVisible();
    await send('drop');
    await expect(reviewer.button(`View ${name}`)).toBeVisible();
  }
  async function middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.monstera, 'First');
  await reviewer.pin(AT.title, 'Second');
  await drop('a.png', await reviewer.place(AT.monstera), 'pin 1');
  await expect(reviewer.comment).toHaveValue('First');
  await drop('b.png', await reviewer.place(AT.fern), 'pin 1');
  await reviewer.comment.press('Escape');
  await drop('c.png', await middleOf(reviewer.pins.getByText('Second')), 'pin 2');
  await expect(reviewer.comment).toHaveValue('Second');

  await reviewer.done();
  await reviewer.press('Overview');
  await drop('d.png', await middleOf(page.getByRole('article').getByText('First')), 'request 1');
  await expect(reviewer.comment).toHaveValue('First');
});
