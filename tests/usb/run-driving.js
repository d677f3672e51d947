// Runs tests/usb/driving.ts in the rig's VM, where an adb server reaches the real adbd over USB.
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { needs } from '../support/programs.js';
import { must, sharedFolder } from '../support/shared.js';

const shared = sharedFolder('usb-rig');
needs('adb');

const stage = mkdtempSync(join(tmpdir(), 'fixthis-usb-'));
process.on('exit', () => rmSync(stage, { recursive: true, force: true }));
await build({
  configFile: false,
  publicDir: false,
  logLevel: 'error',
  ssr: { noExternal: true },
  build: { ssr: 'tests/usb/driving.ts', outDir: stage },
});
cpSync('package.json', join(stage, 'package.json'));
for (const [name, source] of Object.entries({
  'screen.xml': 'captures/radio-player.xml',
  'window-displays': 'device/dumpsys-window-displays/api35-focus.txt',
  'window-windows': 'device/dumpsys-window-windows/popup-menu.txt',
  touchscreen: 'driving/getevent-p-and-lp-emulator.txt',
  swipe: 'driving/getevent-lt-swipe.txt',
})) {
  cpSync(join(shared, 'corpus', source), join(stage, 'recorded', name));
}

mkdirSync(join(stage, 'standins'));
cpSync('tests/usb/standin.sh', join(stage, 'standin.sh'));
for (const name of ['uiautomator', 'dumpsys', 'wm', 'cmd', 'am', 'getevent']) {
  symlinkSync('../standin.sh', join(stage, 'standins', name));
}

must(join(shared, 'usb-rig/usb-rig'), [
  ...['run', '--project', stage, '--standins', join(stage, 'standins'), '--timeout', '300'],
  ...['--', 'node', 'driving.js'],
]);
