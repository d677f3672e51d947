import { test as base, expect } from '@playwright/test';
import { mkdir } from 'node:fs/promises';
import { serve, startAgent } from './shim';
import { STAND_IN_DIST } from './stand-in-build';

export { expect };

/** Keeps a picture of a state for a person to look at, in the folder that SHOTS names. */
export async function shot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
}

/** Places in the demo app, in the pixels of its 1080 by 2400 screen. */
export const AT = {
  title: [150, 200],
  account: [852, 198],
  cart: [996, 198],
  easyCare: [504, 468],
  monstera: [450, 660],
  addMonstera: [936, 726],
  fern: [450, 970],
  checkOut: [540, 2202],
  email: [540, 690],
  password: [540, 915],
};

/** The page as a reviewer uses it, by accessible names alone. */
export class Reviewer {
  constructor(page) {
    this.page = page;
    this.picture = page.getByRole('img', { name: 'Phone screen' });
    this.comment = page.getByRole('textbox', { name: 'Comment', exact: true });
    this.pins = page.getByRole('region', { name: 'Pins' });
    this.card = page.getByRole('region', { name: 'Connection' });
    this.dialog = page.getByRole('dialog').last();
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  press(name, within) {
    return this.button(name, within).click();
  }

  /** Works the stand-in USB bus inside the device worker. */
  async usb(action, argument) {
    const call = ([name, value]) => globalThis.standIn(name, value);
    let worker;
    await expect(async () => {
      worker = this.page.workers().findLast((each) => each.url().includes('/device-'));
      await worker.evaluate(call, ['claimed']);
    }).toPass({ intervals: [50] });
    return worker.evaluate(call, [action, argument]);
  }

  async connect(settings = {}) {
    await this.usb('set', settings);
    await this.press('Connect phone');
    await this.previewShows();
  }

  async previewShows() {
    await expect(this.button('Annotate')).toBeVisible();
    await expect(this.picture).toHaveCSS('cursor', 'pointer');
  }

  async annotate() {
    await this.press('Annotate');
    await this.captured();
  }

  async captured() {
    await expect(this.pins).toHaveAttribute('aria-busy', 'false');
  }

  /** The place in the window of a pixel of the picture. */
  async place([x, y]) {
    await expect
      .poll(() => this.picture.evaluate((image) => image.complete && image.naturalWidth !== 300))
      .toBe(true);
    const width = await this.picture.evaluate((image) => image.naturalWidth);
    const box = await this.picture.boundingBox();
    return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
  }

  async click(at) {
    await this.page.mouse.click(...(await this.place(at)));
  }

  shiftClick(at) {
    return this.holding('Shift', () => this.click(at));
  }

  /** Pastes a PNG into what has the focus. */
  pastePicture(png, name = 'mock.png') {
    return this.page.evaluate(
      ([base64, name]) => {
        const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([bytes], name, { type: 'image/png' }));
        const init = { bubbles: true, cancelable: true, clipboardData };
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', init));
      },
      [png.toString('base64'), name],
    );
  }

  /** Asks for a value, such as the `Gap`. */
  want(name, value) {
    return this.page.getByRole('textbox', { name: `Wanted ${name}` }).fill(value);
  }

  /** Does something with a key held down. */
  async holding(key, action) {
    await this.page.keyboard.down(key);
    await action();
    await this.page.keyboard.up(key);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.place(from)));
    await mouse.down();
    await mouse.move(...(await this.place(to)), { steps: 4 });
    await mouse.up();
  }

  /** Taps the live phone, and waits for the preview to show the result. */
  async tap(at) {
    await this.changesPreview(() => this.click(at));
  }

  async changesPreview(action) {
    const before = await this.picture.getAttribute('src');
    await action();
    await expect(this.picture).not.toHaveAttribute('src', before);
  }

  async pin(at, comment) {
    await this.click(at);
    await expect(this.comment).toBeFocused();
    await this.comment.fill(comment);
  }

  async done() {
    await this.press('Done');
    await expect(this.pins).toBeHidden();
  }

  saved() {
    return expect(this.page.getByText('Saved', { exact: true })).toBeVisible();
  }

  /** A handoff in the menu, which this opens. */
  async menuItem(name) {
    const item = this.page.getByRole('menuitem', { name, exact: true });
    if (!(await item.isVisible())) await this.press('More handoffs');
    return item;
  }

  /** Presses a handoff, whether it is the page's main one or in the menu. */
  async handOff(name) {
    await expect(this.button('More handoffs').or(this.button(name)).first()).toBeVisible();
    if (await this.button(name).isVisible()) await this.press(name);
    else await (await this.menuItem(name)).click();
  }

  async copy(name) {
    await this.page.evaluate(() => navigator.clipboard.writeText('nothing yet'));
    await this.handOff(name);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe('nothing yet');
    return read();
  }

  async choose(name, files) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.press(name);
    await (await chooser).setFiles(files);
  }

  async exportTo(path) {
    const download = this.page.waitForEvent('download');
    await this.handOff('Export bundle');
    await (await download).saveAs(path);
    return path;
  }
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = await serve(STAND_IN_DIST);
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],

  /** Opens the app in a page. Any uncaught error, console error or foreign request fails the test. */
  open: async ({ server }, use) => {
    const faults = [];
    await use(async (page, url = server.url) => {
      const reviewer = new Reviewer(page);
      page.on('pageerror', (error) =>
        faults.push(`${error.name}: ${error.message} ${error.stack}`),
      );
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('request', (request) => {
        if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
      });
      await page.exposeFunction('grantStandIn', () => reviewer.usb('grant'));
      await page.addInitScript(() => {
        if (!navigator.usb) return;
        navigator.usb.requestDevice = async () => {
          const serialNumber = await window.grantStandIn();
          if (!serialNumber) throw new DOMException('No device selected.', 'NotFoundError');
          return { serialNumber };
        };
      });
      await page.goto(url);
      return reviewer;
    });
    expect(faults).toEqual([]);
  },

  reviewer: async ({ page, open }, use) => use(await open(page)),

  /** Starts an MCP server and client on this test's empty project. */
  // eslint-disable-next-line no-empty-pattern
  agentFor: async ({}, use, testInfo) => {
    const projectDir = testInfo.outputPath('project');
    const agents = [];
    await mkdir(projectDir, { recursive: true });
    await use(async (bundle, flags) => {
      const agent = await startAgent(projectDir, bundle, flags);
      agents.push(agent);
      return { ...agent, projectDir };
    });
    for (const { client } of agents) await client.close();
  },
});
