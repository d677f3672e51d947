import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * Chromium loads two pages for each window's address bar, which costs more than many a test.
 * This switch replaces Playwright's own, so the rest of the list repeats what that turns off.
 */
export const LIGHT_WINDOWS = `--disable-features=${[
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  ...['AimEnabled', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose'],
  ...['HttpsUpgrades', 'LensOverlay', 'MediaRouter', 'NetworkTimeServiceQuerying'],
  ...['OptimizationHints', 'PaintHolding', 'PreconnectToSearch'],
]}`;

function installed() {
  const { CHROMIUM, PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '' } = process.env;
  return [
    CHROMIUM,
    ...PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((root) =>
      join(root, 'Google/Chrome/Application/chrome.exe'),
    ),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

function install(command) {
  console.error(`No Chrome or Chromium was found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  return installed();
}

/** A browser that is already here, or else the system's package, or else Playwright's download. */
export function findChromium() {
  const hasApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const apt =
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium fonts-liberation';
  const found =
    installed() ??
    (hasApt ? install(apt) : undefined) ??
    install('npx playwright install --no-shell chromium');
  if (!found) throw new Error('Install Chrome or Chromium, or set CHROMIUM to its executable.');
  return found;
}
