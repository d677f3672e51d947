import { strFromU8, unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { sidekickToken } from '../../src/adb/simulator/sidekick';
import { AT, expect, test } from '../support/reviewer';

const entry = (line, text, excerpt) => ({
  file: 'src/main/java/Cart.kt',
  line,
  symbols: ['CartScreen'],
  text: [text],
  excerpt,
});
const sourceIndex = {
  sourceRoot: { kind: 'gradle-project', projectDir: 'app' },
  entries: [
    entry(12, 'Your cart', 'Text("Your cart")'),
    entry(30, 'Free delivery over €50', 'Text("Free delivery over €50")'),
    entry(41, 'Check out', 'Button(onClick = pay) { Text("Check out") }'),
  ],
};

test('the sidekick gives the tree and the source line, and its token is kept nowhere', async ({
  page,
  reviewer,
}, info) => {
  await reviewer.connect({ sidekick: { sourceIndex } });
  await expect(page.getByText('This app’s sidekick is connected')).toBeVisible();
  await reviewer.tap(AT.cart);
  await reviewer.annotate();
  await expect(page.getByText('From the app’s sidekick.')).toBeVisible();
  await reviewer.pin(AT.checkOut, 'Make it taller');
  await expect(page.getByRole('region', { name: 'Source' })).toContainText(
    /Cart.kt:41.*onClick = pay/s,
  );
  await reviewer.done();

  const files = unzipSync(await readFile(await reviewer.exportTo(info.outputPath('out.zip'))));
  const texts = Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]);
  const json = (name) => JSON.parse(texts.find(([path]) => path.endsWith(name))[1]);
  expect(json('/session.json').items[0]).toMatchObject({
    selectedNode: { testTag: 'comp:PrimaryButton:checkout' },
    sourceCandidates: expect.arrayContaining([
      expect.objectContaining({ file: 'app/src/main/java/Cart.kt', line: 41 }),
    ]),
  });
  expect(Object.values(json('/web.json').screens)).toMatchObject([{ treeSource: 'sidekick' }]);

  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expect(stored).toContain('Make it taller');
  expect(stored + texts.join()).not.toContain(sidekickToken({ pid: 4321 }));
});

test('the page says when it read the accessibility tree instead, and why', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect({ sidekick: { protocol: '1.2' } });
  await reviewer.annotate();
  await expect(page.getByText('From the accessibility tree.')).toContainText('speaks protocol 1.2');
});

test('a source index that cannot be used is reported, and the tree stays', async ({
  page,
  reviewer,
}) => {
  await reviewer.connect({ sidekick: { sourceIndex: { entries: 'none' } } });
  await reviewer.annotate();
  await expect(page.getByText('The app’s source index could not be read')).toContainText(
    'Link the project',
  );
  await expect(page.getByText('From the app’s sidekick.')).toBeVisible();
});
