import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { accessibilityFaults } from '../support/axe';
import { captureFiles, composeButton, hierarchy, NOTES, NOTES_XML } from '../support/fixtures';
import { connectForAgent, withProfile } from '../support/folder';
import { bottomBar, deleteAt, list, PANTRY, text, toolbar } from '../support/list-screens';
import { AT, expect, shot, test } from '../support/reviewer';

const panel = (page) => page.getByRole('region', { name: 'Verification' });

/** Up to a claimed request about the cart's button, whose agent has the phone. */
async function untilReleased(reviewer, agentFor, info) {
  await connectForAgent(reviewer, info);
  await reviewer.tap(AT.cart);
  await reviewer.annotate();
  await reviewer.pin(AT.checkOut, 'Say where it leads');
  await reviewer.handOff('Send to agent');
  const agent = await agentFor();
  const { itemId } = await agent.call('next_feedback');
  expect((await agent.call('release_phone')).released).toBe(true);
  expect(await reviewer.usb('claimed')).toEqual([false]);
  await expect(reviewer.page.getByText('The agent has the phone')).toBeVisible();
  return { agent, itemId };
}

withProfile(
  'annotate, send, claim, release, new build, verify, resolve, accept',
  async ({ page, reviewer, agentFor }, info) => {
    const { agent, itemId } = await untilReleased(reviewer, agentFor, info);
    await shot(page, 'lent');
    await reviewer.usb('set', { build: 2, usbFault: 'busy' });
    await expect(agent.call('verify_feedback', { itemId })).rejects.toThrow(
      /^PHONE_BUSY:.*adb kill-server/,
    );
    await reviewer.usb('set', { usbFault: undefined });

    const checked = await agent.call('verify_feedback', { itemId });
    expect(checked).toMatchObject({
      verdict: 'found',
      looksTheSame: false,
      changes: [{ what: 'text', before: 'Check out', after: 'Go to checkout' }],
    });
    expect([checked.images.length, checked.changedPixelShare > 0.01]).toEqual([2, true]);
    await expect(page.getByText('The agent has the phone')).toBeHidden();
    await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'Reworded' });

    await expect(page).toHaveTitle('(1) fixthis-web');
    await reviewer.press('Overview');
    await shot(page, 'verified-row');
    await reviewer.press('Verify');
    await expect(panel(page)).toContainText(
      /Its text and look changed.*Check out → Go to checkout/s,
    );
    await expect(page.getByRole('img', { name: 'After' })).toBeVisible();
    await shot(page, 'verify');
    expect(await accessibilityFaults(page)).toEqual([]);
    await reviewer.press('Slider');
    await page.getByRole('slider').fill('55');
    await shot(page, 'slider');
    await reviewer.press('Accept');
    await expect(panel(page)).toContainText('Accepted');
    await expect(page).toHaveTitle('fixthis-web');

    // The agent's capture went with its comparison, which the reviewer's replaced.
    await expect
      .poll(
        async () =>
          (await agent.call('read_feedback', { includeAll: true })).items[0].acceptedRound,
      )
      .toBeTruthy();
    expect((await agent.call('list_feedback')).screensCount).toBe(2);
  },
);

withProfile(
  'the same with a reopening, which takes the new picture back @long',
  async ({ page, reviewer, agentFor }, info) => {
    const { agent, itemId } = await untilReleased(reviewer, agentFor, info);
    await agent.call('resolve_feedback', { itemId, status: 'resolved' });
    await expect(page).toHaveTitle('(1) fixthis-web');
    await reviewer.press('Overview');
    await reviewer.press('Verify');
    await expect(panel(page)).toContainText('It is marked resolved, and it looks the same');
    await reviewer.press('Reopen');
    await page.getByRole('textbox', { name: 'What is still wrong' }).fill('Nothing changed');
    await shot(page, 'reopen');
    await reviewer.press('Send back');

    const again = await agent.call('next_feedback');
    expect(again).toMatchObject({ itemId, reopenedOn: { looksTheSame: true } });
    expect([again.thread.at(-1).text, again.images.length]).toEqual(['Nothing changed', 2]);
    await agent.call('release_phone');
    await reviewer.usb('set', { build: 2 });
    expect((await agent.call('verify_feedback', { itemId })).looksTheSame).toBe(false);
    await agent.call('resolve_feedback', { itemId, status: 'resolved' });
    await reviewer.press('Accept');

    // Renamed, the element is lost to its fingerprint, and not to the alignment.
    const lost = await agent.raw('find_by_fingerprint', { itemId });
    expect([lost.isError, JSON.parse(lost.content[0].text)]).toMatchObject([
      true,
      { found: false, screenId: 'live' },
    ]);
    expect((await agent.call('navigate_app', { action: 'tap', itemId })).activityName).toBe(
      'com.example.fernway.SignInActivity',
    );
    await expect(agent.call('navigate_app', { action: 'tap', itemId })).rejects.toThrow(
      /^ELEMENT_NOT_FOUND: Nothing was tapped/,
    );
    const elsewhere = await agent.call('verify_feedback', { itemId });
    expect(elsewhere).toMatchObject({
      verdict: 'different_screen',
      before: { activity: 'com.example.fernway.MainActivity' },
      images: [expect.anything(), expect.anything()],
    });
  },
);

async function pinOnDemoPhone(reviewer) {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger <img src=x onerror=alert(1)>');
  await reviewer.pin(AT.cart, 'Leave it');
  await reviewer.done();
  await reviewer.previewShows();
}

test('a newcomer is told of another screen, and compares with the second build', async ({
  page,
  reviewer,
}) => {
  await pinOnDemoPhone(reviewer);
  await reviewer.tap(AT.account);
  await reviewer.press('Overview');
  await reviewer.press('Verify');
  await expect(panel(page)).toContainText(
    /This is a different screen.*com\.example\.fernway\.MainActivity/s,
  );
  await expect(page.getByRole('img', { name: 'Before' })).toBeVisible();
  await shot(page, 'elsewhere');

  await reviewer.press('Phone');
  await reviewer.previewShows();
  await reviewer.changesPreview(() => reviewer.press('Back'));
  await reviewer.press('Overview');
  await reviewer.press('Verify');
  await reviewer.press('Install it and compare');
  await expect(panel(page)).toContainText(/Size\s*101 × 36 dp → 116 × 42 dp.*It looks the same/s);
  await shot(page, 'demo');
  await page.reload();
  await reviewer.press('Overview');
  await reviewer.press('Verify');
  await expect(panel(page)).toContainText(/has the second build.*116 × 42 dp/s);
});

test('a comparison travels in a bundle and a report', async ({
  page,
  reviewer,
  browser,
  open,
}, info) => {
  await pinOnDemoPhone(reviewer);
  await reviewer.press('Overview');
  await reviewer.press('Verify');
  await reviewer.press('Install it and compare');
  await expect(panel(page)).toContainText('116 × 42 dp');
  await reviewer.press('All requests');
  const download = page.waitForEvent('download');
  await reviewer.handOff('Export report');
  await (await download).saveAs(info.outputPath('report.html'));
  const bundle = await reviewer.exportTo(info.outputPath('a.zip'));

  const context = await browser.newContext();
  const colleague = await open(await context.newPage());
  await colleague.choose('Import bundle', bundle);
  await colleague.button('Before and after').first().click();
  await expect(colleague.page.getByRole('img', { name: 'After' })).toBeVisible();
  await expect(panel(colleague.page)).toContainText('116 × 42 dp');

  const report = await context.newPage();
  await report.goto(pathToFileURL(info.outputPath('report.html')).href);
  await expect(report.getByRole('article').first()).toContainText(
    /Open.*Bigger <img src=x onerror=alert\(1\)>.*Before.*After.*116 × 42 dp/s,
  );
  await shot(report, 'report');
  expect(
    readFileSync(info.outputPath('report.html'), 'utf8').match(/(?:src|href)="[^#][^,"]*/g),
  ).toEqual(Array(2).fill('href="data:image/png;base64'));
  await context.close();
});

test('opened captures are compared, by eye when one has no tree', async ({ page, reviewer }) => {
  await reviewer.choose('Open capture', captureFiles(NOTES_XML));
  await reviewer.pin(NOTES.share, 'Remove this');
  await reviewer.done();
  await reviewer.press('Verify');
  await shot(page, 'waiting');
  await reviewer.choose(
    'Open capture',
    captureFiles(NOTES_XML.replace(composeButton('Share', 460), '')),
  );
  await expect(panel(page)).toContainText('It is gone from this screen');
  await reviewer.choose('Open capture', captureFiles(hierarchy(composeButton('Unrelated', 100))));
  await expect(panel(page)).toContainText('This is a different screen');
  await reviewer.choose('Open capture', captureFiles(''));
  await expect(panel(page)).toContainText('Judge it by eye');
  await expect(page.getByRole('img', { name: 'After' })).toBeVisible();
});

test('when it cannot tell, it says so, and the reviewer decides', async ({ page, reviewer }) => {
  const shop = (body) => captureFiles(hierarchy(toolbar('Shop'), body, bottomBar('Home')));
  await reviewer.choose('Open capture', shop(list(PANTRY)));
  await reviewer.pin(deleteAt(0), 'Remove this');
  await reviewer.done();
  await reviewer.press('Verify');
  await reviewer.choose('Open capture', shop(text('Ada Lovelace', 200)));
  await expect(panel(page)).toContainText('Cannot tell whether this is the same screen');
  await page.emulateMedia({ colorScheme: 'dark' });
  await shot(page, 'cannot-tell');
  await reviewer.press('Compare anyway');
  await expect(panel(page)).toContainText('It is gone from this screen');
});
