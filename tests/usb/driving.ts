// Runs inside the rig's VM. See run-driving.js.
import { Adb, AdbServerClient } from '@yume-chan/adb';
import { MaybeConsumable, ReadableStream } from '@yume-chan/stream-extra';
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { readProcessAgeMs } from '../../src/adb/commands/app-process';
import { Phone } from '../../src/adb/phone';
import { phoneCommands } from '../../src/adb/port/phone-commands';
import { servicesOf } from '../../src/adb/transport/services';

assert(process.env.USB_RIG, 'Run this with "node tests/usb/run-driving.js".');

const PORT = 5948;
const env = { ...process.env, ANDROID_ADB_SERVER_PORT: String(PORT), ADB_MDNS: '0' };
const adb = (...args) => promisify(execFile)('adb', args, { env });

async function openSocket() {
  const socket = connect(PORT, '127.0.0.1');
  await once(socket, 'connect');
  return {
    readable: ReadableStream.from(socket),
    writable: new MaybeConsumable.WritableStream({ write: (bytes) => void socket.write(bytes) }),
    closed: new Promise((resolve) => socket.on('close', resolve)),
    close: () => void socket.end(),
  };
}

async function until(check) {
  for (let wait = 0; !check(); wait++) {
    assert(wait < 120, `Still false: ${check}`);
    await pause(500);
  }
}

async function step(name, run) {
  await run();
  console.log(`ok ${name}`);
}

mkdirSync('/data/local/tmp', { recursive: true });
for (const name of [`fixthis-${crypto.randomUUID()}.xml`, 'fixthis-notes.xml'])
  writeFileSync(`/data/local/tmp/${name}`, '');
await adb('wait-for-usb-device');
const transport = await new AdbServerClient({ connect: openSocket }).createTransport({ usb: true });
const phone = new Phone(servicesOf(new Adb(transport), new AbortController().signal), () => {});
const device = phoneCommands(() => phone);
const { packageName } = await device.front();

await step('a dump that was left behind is swept, and no other file', async () => {
  await phone.trees.dump();
  assert.deepEqual(readdirSync('/data/local/tmp'), ['fixthis-notes.xml']);
});

await step('a link reaches am as one argument', async () => {
  const link = "app://a/b?c='d e'&f=$HOME;*\"";
  await device.launch(packageName, { restart: true, link });
  assert.deepEqual(readFileSync('/tmp/am.log', 'utf8').trim().split('\n'), [
    ...['force-stop', packageName, 'start', '-W', '-a', 'android.intent.action.VIEW'],
    ...['-d', link, '-p', packageName],
  ]);
});

await step('ps tells a process’s age', async () => {
  assert((await readProcessAgeMs(phone.shell, process.pid)) > 0);
});

await step('a swipe comes through a PTY', async () => {
  const touches = [];
  await device.watchTouches(packageName, (touch) => touches.push(touch));
  await until(() => touches.length === 2);
  assert.deepEqual(touches[1].gesture, {
    action: 'swipe',
    from: { xInWindow: 700, yInWindow: 1600 },
    to: { xInWindow: 700, yInWindow: 1000 },
    ms: 1150,
  });
});

await step('getevent ends with the watch', async () => {
  const process = `/proc/${readFileSync('/tmp/getevent.pid', 'utf8').trim()}`;
  assert(existsSync(process));
  await device.watchTouches(undefined, () => {});
  await until(() => !existsSync(process));
});

await adb('kill-server');
process.exit(0);
