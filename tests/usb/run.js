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
import { needs } from '../support/programs.js';
import { must, sharedFolder } from '../support/shared.js';

const shared = sharedFolder('usb-rig');
needs('ffmpeg', 'adb');
must('npm', ['run', 'build']);
must('node', ['tests/usb/run-driving.js', shared]);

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
  'window-displays': 'device/dumpsys-window-displays/api35-focus.txt',
  'window-windows': 'device/dumpsys-window-windows/popup-menu.txt',
  input_method: 'device/dumpsys-input-method/api33-hidden.txt',
  package: 'device/dumpsys-package/api35-debuggable.txt',
  'sidekick.json': 'upstream-sessions/bridge/device-session.json',
})) {
  writeFileSync(join(stage, 'recorded', name), readFileSync(join(shared, 'corpus', source)));
}

// The recordings are of two apps, and the page leaves out a tree that is not of the app in front.
writeFileSync(
  join(stage, 'recorded/screen.xml'),
  readFileSync(join(shared, 'corpus/captures/radio-player.xml'), 'utf8').replaceAll(
    'com.radio.chinese.debug',
    'com.example.composefixture',
  ),
);

for (const method of ['heartbeat', 'status', 'inspectCurrentScreen', 'readSourceIndex']) {
  const reply = readFileSync(
    join(shared, `corpus/upstream-sessions/bridge/${method}.response.json`),
  );
  const length = Buffer.alloc(4);
  length.writeUInt32BE(reply.length);
  writeFileSync(join(stage, 'recorded', `${method}.reply`), Buffer.concat([length, reply]));
}

// Only its last frame is blue. It is small, because the VM's one emulated core decodes it.
must('ffmpeg', [
  ...['-loglevel', 'error', '-f', 'lavfi', '-i', 'testsrc2=size=144x320:rate=10:duration=1'],
  ...['-vf', "drawbox=color=blue:thickness=fill:enable='eq(n,9)'"],
  ...['-c:v', 'libx264', '-bf', '0', '-pix_fmt', 'yuv420p', join(stage, 'recorded/video.h264')],
]);

mkdirSync(join(stage, 'standins'));
cpSync('tests/usb/standin.sh', join(stage, 'standin.sh'));
for (const name of [
  'getprop',
  'screencap',
  'uiautomator',
  'dumpsys',
  'wm',
  'cmd',
  'input',
  'screenrecord',
  'run-as',
  'sidekick',
]) {
  symlinkSync('../standin.sh', join(stage, 'standins', name));
}

must(join(shared, 'usb-rig/usb-rig'), [
  ...['run', '--project', stage, '--standins', join(stage, 'standins')],
  ...['--origin', 'http://localhost:4747', '--timeout', '1800', '--cpus', '2'],
  ...['--', 'node', 'check.js'],
]);
