import { accessibilityFaults } from '../support/axe';
import { AT, expect, shot, test } from '../support/reviewer';

const WINDOWS = [
  [480, 400, 'light'],
  [480, 800, 'dark'],
  [760, 700, 'dark'],
  [1440, 900, 'light'],
];

/** The parts of the page that scroll sideways, or reach past the window. */
function tooWide() {
  const scrolls = (part) =>
    part.scrollWidth > part.clientWidth + 1 &&
    (part === document.documentElement || getComputedStyle(part).overflowX === 'auto');
  const sticksOut = (part) =>
    part.matches('button, dialog') &&
    (part.getBoundingClientRect().left < 0 || part.getBoundingClientRect().right > innerWidth);
  return [...document.querySelectorAll('*')]
    .filter((part) => scrolls(part) || sticksOut(part))
    .map((part) => part.outerHTML.slice(0, 120));
}

/** Checks the present state in each window. */
async function fits(page, state, ...inView) {
  await inView[0].waitFor();
  for (const [width, height, colorScheme] of WINDOWS) {
    const name = `${state}-${width}x${height}`;
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await expect
      .configure({ soft: true })
      .poll(() => page.evaluate(tooWide), name)
      .toEqual([]);
    for (const part of inView) await expect.soft(part, name).toBeInViewport();
    await shot(page, name);
    expect.soft(await accessibilityFaults(page), name).toEqual([]);
  }
}

test.describe('passes axe and fits each window @long', () => {
  test.slow();

  test('from the welcome to a draft', async ({ page, reviewer }) => {
    await reviewer.press("My phone isn't listed");
    await fits(page, 'welcome', reviewer.card);
    await reviewer.press('Try the demo phone');
    await reviewer.previewShows();
    await reviewer.press('Keyboard cursor');
    await fits(page, 'preview', reviewer.button('Annotate'), reviewer.picture);
    await reviewer.annotate();
    await reviewer.click(AT.title);
    await reviewer.pin(AT.fern, 'Taller');
    await fits(page, 'draft', reviewer.button('Done'), reviewer.button('Export bundle'));
    await reviewer.saved();
    await page.reload();
    await fits(page, 'recovery', reviewer.button('Recover'));
    await reviewer.press('Recover');
    await reviewer.press('Done');
    await fits(page, 'question', reviewer.button('Discard pin'));
  });

  test('from Overview to Verify', async ({ page, reviewer }) => {
    await reviewer.press('Try the demo phone');
    await reviewer.previewShows();
    await reviewer.annotate();
    await reviewer.pin(AT.checkOut, 'Taller');
    await reviewer.done();
    await reviewer.press('Overview');
    await page.getByRole('button', { name: 'Taller' }).click();
    await fits(page, 'overview', reviewer.button('Export bundle'));
    await fits(page, 'menu', await reviewer.menuItem('Copy Prompt'));
    await page.keyboard.press('Escape');
    await reviewer.press('History');
    await fits(page, 'history', reviewer.dialog.getByRole('listitem'));
    await reviewer.press('Hide history');
    await reviewer.press('Verify');
    await reviewer.press('Install it and compare');
    await expect(reviewer.button('Install the first')).toBeEnabled();
    await fits(page, 'verify', reviewer.button('Slider'));
  });
});
