import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { LIGHT_WINDOWS } from './chromium';
import { expect, test } from './reviewer';

/** The real picker cannot be driven, so it is given the handle of a folder dropped from disk. */
export async function offerFolder(page, folder) {
  await page.getByRole('main').waitFor();
  await page.evaluate(() => {
    window.folderDropped = false;
    const take = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.type !== 'drop') return;
      const handle = event.dataTransfer.items[0].getAsFileSystemHandle();
      window.showDirectoryPicker = () => handle;
      window.folderDropped = true;
      // Later drops are the page's own.
      for (const type of ['dragover', 'drop']) removeEventListener(type, take, { capture: true });
    };
    for (const type of ['dragover', 'drop']) addEventListener(type, take, { capture: true });
  });
  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  // The browser answers before the page has the drop, and on a busy machine may lose it.
  await expect(async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await cdp.send('Input.dispatchDragEvent', { type, x: 9, y: 9, data });
    await page.waitForFunction(() => window.folderDropped, null, { timeout: 3000, polling: 50 });
  }).toPass({ timeout: 30_000 });
}

/** The demo app's source, as this test's project. */
export function demoProject(info) {
  cpSync('public/demo/app', info.outputPath('project/app'), { recursive: true });
  return info.outputPath('project');
}

export async function linkFolder(reviewer, folder, button = 'Link project', within = undefined) {
  await offerFolder(reviewer.page, folder);
  await reviewer.press(button, within);
  await expect(reviewer.page.getByRole('button', { name: /^Project / })).toBeVisible();
}

export async function letAgentUsePhone(reviewer) {
  await reviewer.press('Agent');
  await reviewer.page.getByRole('switch', { name: 'Let the agent use the phone' }).check();
  await reviewer.press('Hide agent');
}

/** Links the demo project, and connects the phone, which the agent may use. */
export async function connectForAgent(reviewer, info) {
  await linkFolder(reviewer, demoProject(info));
  await letAgentUsePhone(reviewer);
  await reviewer.connect();
}

/** Chromium stores a folder's handle only in a profile on disk, and this one allows writing unasked. */
export function profileAt(folder) {
  mkdirSync(`${folder}/Default`, { recursive: true });
  // Safe Browsing would ask its service about each event file that the page writes.
  const preferences = {
    safebrowsing: { enabled: false },
    profile: { default_content_setting_values: { file_system_write_guard: 1 } },
  };
  if (!existsSync(`${folder}/Default/Preferences`))
    writeFileSync(`${folder}/Default/Preferences`, JSON.stringify(preferences));
  return folder;
}

/** Playwright keeps every page visible, through a session that it does not expose. */
export async function hide(page) {
  const session = page._connection.toImpl(page).delegate._mainFrameSession._client;
  await session.send('Emulation.setFocusEmulationEnabled', { enabled: false });
  const { windowId } = await session.send('Browser.getWindowForTarget');
  await session.send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'minimized' } });
  await expect.poll(() => page.evaluate(() => document.visibilityState)).toBe('hidden');
}

/** A browser as a person runs it. Playwright's own never throttles a timer. */
export async function startBrowser(chromium, executable, profile) {
  const flags = [
    '--headless',
    LIGHT_WINDOWS,
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--window-size=1280,900',
    '--remote-debugging-port=0',
  ];
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(executable, [...flags, ...sandbox, `--user-data-dir=${profileAt(profile)}`], {
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const exited = once(child, 'exit');
  const address = await new Promise((resolve, reject) => {
    createInterface({ input: child.stderr }).on(
      'line',
      (line) => /ws:\S+/.test(line) && resolve(/ws:\S+/.exec(line)[0]),
    );
    exited.then(() => reject(new Error('The browser did not start.')));
  });
  const browser = await chromium.connectOverCDP(address);
  return {
    context: browser.contexts()[0],
    /** Ends all of its processes with no warning. */
    async kill() {
      if (process.platform === 'win32') child.kill();
      else process.kill(-child.pid, 'SIGKILL');
      await exited;
    },
  };
}

export const withProfile = test.extend({
  /** Starts a browser with a profile of that name. */
  launch: async (
    { playwright, launchOptions, viewport, permissions, serviceWorkers },
    use,
    info,
  ) => {
    const contexts = [];
    await use(async (name) => {
      contexts.push(
        await playwright.chromium.launchPersistentContext(profileAt(info.outputPath(name)), {
          ...launchOptions,
          viewport,
          permissions,
          serviceWorkers,
        }),
      );
      return contexts.at(-1);
    });
    for (const context of contexts) await context.close();
  },
  unemulated: async ({ playwright, launchOptions }, use, info) => {
    const { context, kill } = await startBrowser(
      playwright.chromium,
      launchOptions.executablePath,
      info.outputPath('plain'),
    );
    await use(context);
    await kill();
  },
  context: async ({ launch }, use) => use(await launch('profile')),
});
