// Runs tests/usb/check.js in the rig's VM, where Chromium reaches the real adbd over real WebUSB.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { must, sharedFolder } from '../support/shared.js';

const shared = sharedFolder('usb-rig');
must('npm', ['run', 'build']);

// The VM sees one folder. It gets the build, the driver and the recordings, and nothing else.
const stage = mkdtempSync(join(tmpdir(), 'fixthis-usb-'));
process.on('exit', () => rmSync(stage, { recursive: true, force: true }));
for (const path of [
  'dist',
  'package.json',
  'node_modules/playwright-core',
  'node_modules/fflate',
]) {
  cpSync(path, join(stage, path), { recursive: true });
}
cpSync('tests/usb/check.js', join(stage, 'check.js'));
mkdirSync(join(stage, 'recorded'));
for (const [name, source] of Object.entries({
  'screen.png': 'captures/radio-player.png',
  'screen.xml': 'captures/radio-player.xml',
  'window-displays': 'device/dumpsys-window-displays/api35-focus.txt',
  'window-windows': 'device/dumpsys-window-windows/popup-menu.txt',
  input_method: 'device/dumpsys-input-method/api33-hidden.txt',
  package: 'device/dumpsys-package/api35-debuggable.txt',
})) {
  writeFileSync(join(stage, 'recorded', name), readFileSync(join(shared, 'corpus', source)));
}

mkdirSync(join(stage, 'standins'));
cpSync('tests/usb/standin.sh', join(stage, 'standin.sh'));
for (const name of ['getprop', 'screencap', 'uiautomator', 'dumpsys', 'wm', 'cmd', 'input']) {
  symlinkSync('../standin.sh', join(stage, 'standins', name));
}

must(join(shared, 'usb-rig/usb-rig'), [
  ...['run', '--project', stage, '--standins', join(stage, 'standins')],
  ...['--origin', 'http://localhost:4747', '--timeout', '1800', '--cpus', '2'],
  ...['--', 'node', 'check.js'],
]);
