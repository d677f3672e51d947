// Enough of an adb server for the relay's tests to run where adb is not installed.
import { BufferedReadableStream, ReadableStream } from '@yume-chan/stream-extra';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { serviceOf } from '../../src/adb/simulator/services';
import { simulatedPhone } from '../../src/adb/simulator/usb';
import { png } from './fixtures';

const PICTURE = png(1080, 2400);
const sized = (text) => text.length.toString(16).padStart(4, '0') + text;

export function nodePhone(settings) {
  return simulatedPhone(async () => PICTURE, settings);
}

export function inputOf(socket) {
  return new BufferedReadableStream(
    new ReadableStream({
      start(controller) {
        socket.on('data', (bytes) => controller.enqueue(new Uint8Array(bytes)));
        socket.on('close', () => controller.close()).on('error', () => {});
      },
    }),
  );
}

export async function mockAdbServer(port = 0) {
  const phones = new Map();
  const sockets = new Set();
  const trackers = new Set();
  let lastId = 0;
  const listing = () =>
    sized(
      [...phones]
        .map(
          ([id, { serial, state, model }]) =>
            `${serial} ${state} model:${model} transport_id:${id}\n`,
        )
        .join(''),
    );

  async function answer(socket) {
    const input = inputOf(socket);
    const text = async (length) => Buffer.from(await input.readExactly(length)).toString();
    const request = async () => text(parseInt(await text(4), 16));
    const first = await request();
    if (first === 'host:track-devices-l') {
      trackers.add(socket);
      return socket.write(`OKAY${listing()}`);
    }
    const phone = phones.get(Number(/^host:transport-id:(\d+)$/.exec(first)?.[1]));
    if (phone?.state !== 'device') return socket.end(`FAIL${sized('no such device')}`);
    socket.write('OKAY');
    const name = (await request()).replace(/\0$/, '');
    if (name === 'host:features') return socket.end(`OKAY${sized('shell_v2,cmd')}`);
    const service = serviceOf(phone.android, name);
    if (!service) return socket.end(`FAIL${sized('closed')}`);
    const ended = new AbortController();
    socket.on('close', () => ended.abort()).write('OKAY');
    for await (const bytes of service(input, ended.signal)) socket.write(bytes);
    socket.end();
  }

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => [sockets, trackers].forEach((set) => set.delete(socket)));
    answer(socket).catch(() => socket.destroy());
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');

  const announce = () => trackers.forEach((socket) => socket.write(listing()));
  return {
    port: server.address().port,
    connections: () => sockets.size,
    add(serial, { state = 'device', model = 'Pixel_9', ...settings } = {}) {
      const id = ++lastId;
      const phone = { serial, state, model, android: nodePhone(settings) };
      phones.set(id, phone);
      announce();
      return {
        android: phone.android,
        become: (next) => ((phone.state = next), announce()),
        remove: () => (phones.delete(id), announce()),
      };
    },
    stop() {
      for (const socket of sockets) socket.destroy();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
