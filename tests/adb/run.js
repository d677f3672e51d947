// Runs relay.spec.ts with the real adb server. That server probes local ports and takes every USB
// phone, so it gets namespaces of its own: only a loopback, no USB, and an end with the tests.
import { needs } from '../support/programs.js';
import { must } from '../support/shared.js';

needs('adb', 'unshare', 'ip');
must('npm', ['run', 'build']);
const inside = `
  ip link set lo up
  [ ! -d /dev/bus/usb ] || mount -t tmpfs none /dev/bus/usb
  npx playwright test --config tests/adb/playwright.config.ts`;
must('unshare', [
  ...['--map-root-user', '--net', '--pid', '--mount-proc', '--kill-child'],
  ...['sh', '-ec', inside],
]);
