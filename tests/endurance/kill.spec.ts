import { captureFiles, NOTES } from '../support/fixtures';
import { startBrowser } from '../support/folder';
import { expect, Reviewer, test } from '../support/reviewer';

const LIVES = 50;
const DOINGS = ['typing', 'saving', 'editing', 'exporting'];

/** Reports what the field holds whenever the page says that all is saved. */
function watchSaved() {
  setInterval(() => {
    const saved = [...document.querySelectorAll('footer span')].some(
      (span) => span.textContent === 'Saved',
    );
    const { value } = document.querySelector('textarea[aria-label="Comment"]') ?? {};
    if (saved && value && value !== window.reported) window.reportSaved((window.reported = value));
  }, 2);
}

/** Every request that the page has, after recovering and finishing a draft if there is one. */
async function requestsIn(reviewer) {
  const { page } = reviewer;
  await reviewer
    .button('Recover')
    .or(reviewer.button('Overview').and(page.locator(':enabled')))
    .waitFor();
  while (await reviewer.button('Recover').isVisible()) {
    await reviewer.press('Recover');
    await reviewer.press('Done');
    await expect(
      reviewer.button('Discard pin').or(reviewer.button('Overview').and(page.locator(':enabled'))),
    ).toBeVisible();
    if (await reviewer.button('Discard pin').isVisible()) await reviewer.press('Discard pin');
    await expect(reviewer.pins).toBeHidden();
  }
  await reviewer.press('Overview');
  await reviewer.saved().catch(() => {});
  return page
    .getByRole('article')
    .getByText(/^Request \d+:/)
    .allTextContents();
}

test(`${LIVES} kills lose nothing that was shown as saved`, async ({
  playwright,
  launchOptions,
  server,
}, info) => {
  test.setTimeout(1_200_000);
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const saved = new Map();

  for (let life = 0; life <= LIVES; life++) {
    const { context, kill } = await startBrowser(
      playwright.chromium,
      launchOptions.executablePath,
      info.outputPath('profile'),
    );
    const page = await context.newPage();
    const reviewer = new Reviewer(page);
    let killed;
    try {
      await page.exposeFunction(
        'reportSaved',
        (text) => /^Request \d+:/.test(text) && saved.set(text.split(':')[0], text),
      );
      await page.addInitScript(watchSaved);
      await page.goto(server.url);
      const requests = life === 0 ? [] : await requestsIn(reviewer);
      for (const [name, text] of saved) {
        expect(
          requests.filter((each) => each.startsWith(`${name}:`)),
          `after kill ${life}`,
        ).toEqual([expect.stringContaining(text)]);
      }
      await expect(page.getByText(/damaged|could not/)).toHaveCount(0);
      if (life === LIVES) {
        expect(await page.getByText('No picture').count()).toBe(0);
        break;
      }

      const doom = (doing, withinMs) => {
        if (DOINGS[life % DOINGS.length] === doing)
          killed = new Promise((resolve) => setTimeout(resolve, random() * withinMs)).then(kill);
      };
      const work = async () => {
        await reviewer.choose('Open capture', captureFiles());
        await reviewer.pin(NOTES.save, `Request ${life}:`);
        doom('typing', 400);
        await page.keyboard.type('make-it-a-good-deal-bigger', { delay: 15 });
        doom('saving', 250);
        await reviewer.done();
        await page.getByRole('button', { name: `Request ${life}:` }).click();
        await reviewer.comment.press('End');
        doom('editing', 1000);
        await page.keyboard.type('-and-green', { delay: 15 });
        await reviewer.saved();
        doom('exporting', 500);
        await reviewer.press('Export bundle');
      };
      await work().catch((error) => {
        if (!killed) throw error;
      });
    } finally {
      await (killed ?? kill());
    }
  }
  expect(saved.size).toBeGreaterThan(LIVES * 0.8);
});
