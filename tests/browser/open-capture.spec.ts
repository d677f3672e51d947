import { NOTES, NOTES_XML, png } from '../support/fixtures';
import { expect, test } from '../support/reviewer';

const file = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

async function encoded(page, type, width, height) {
  const bytes = await page.evaluate(
    async ([type, width, height]) => {
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext('2d').fillRect(0, 0, width, height);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type })).arrayBuffer())];
    },
    [type, width, height],
  );
  return Buffer.from(bytes);
}

test('many captures open in turn, and a bad file stops no other', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await reviewer.choose('Open capture', [
    file('1 home.png', png()),
    file('1 home.xml', Buffer.from(`\ufeff${NOTES_XML}`, 'utf16le')),
    file('2.jpg', await encoded(page, 'image/jpeg', 720, 1280)),
    file('2.xml', NOTES_XML),
    file('3.png', 'not a picture'),
    file('4.webp', await encoded(page, 'image/webp', 640, 360)),
    file('4.xml', NOTES_XML),
  ]);
  await expect(page.getByRole('alert')).toContainText('3.png is damaged');
  await expect(page.getByLabel('Screen name')).toHaveValue('1 home');
  await reviewer.pin(NOTES.save, 'One');
  await expect(reviewer.pins).toContainText('328 × 48 px');
  await reviewer.press('Done');

  await expect(page.getByLabel('Screen name')).toHaveValue('2');
  await reviewer.saved();
  await page.reload();
  await reviewer.press('Recover');
  await reviewer.pin(
    NOTES.share.map((value) => value * 2),
    'Two',
  );
  await reviewer.press('Done');

  await expect(reviewer.pins).toContainText(/4\.xml cannot be used.*turned/);
  await reviewer.pin([100, 100], 'Three');
  const agent = await agentFor(await reviewer.exportTo(info.outputPath('a.zip')));
  const { items, packageName } = await agent.call('read_feedback');
  expect(packageName).toBe('com.example.notes');
  expect(items.map((item) => item.selectedNode?.text)).toEqual([['Save'], ['Share'], undefined]);
});

for (const way of ['drop', 'paste']) {
  test(`a picture arrives by ${way}, of an unknown app`, async ({ page, reviewer }) => {
    await reviewer.card.waitFor();
    await page.evaluate(
      ([way, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], 'image.png', { type: 'image/png' }));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(new (way === 'drop' ? DragEvent : ClipboardEvent)(way, init));
      },
      [way, [...png()]],
    );
    await reviewer.drag([20, 20], [200, 120]);
    await reviewer.comment.fill('Here');
    expect(await reviewer.copy('Copy Prompt')).toMatch(/Package: `unknown`.*\[1\] Here/s);
  });
}
