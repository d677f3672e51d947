import { AdbPacketHeader, calculateChecksum } from '@yume-chan/adb';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { SimulatedDaemon } from '../../src/adb/simulator/daemon';
import { serviceOf } from '../../src/adb/simulator/services';
import { inputOf, nodePhone } from '../support/adb-server';

/** What `adb install` streams an APK to. Any file will do, and becomes the second build. */
function installer(android, name) {
  const size = /^exec:cmd package 'install'.* -S (\d+)/.exec(name)?.[1];
  if (!size) return undefined;
  return async function* (input) {
    await input.readExactly(Number(size));
    android.settings.build = 2;
    yield Buffer.from('Success\n');
  };
}

/** The simulated phone on a loopback port, as an emulator or a Wi-Fi phone is. */
export async function tcpPhone(port, settings) {
  const android = nodePhone(settings);
  const sockets = new Set();
  const phone = { android };

  async function serve(socket) {
    const transmit = (packet) => {
      const { command, payload } = packet;
      const checked = { payloadLength: payload.length, checksum: calculateChecksum(payload) };
      const header = AdbPacketHeader.serialize({ ...packet, ...checked, magic: ~command });
      socket.write(Buffer.concat([header, payload]));
    };
    const daemon = new SimulatedDaemon(
      android,
      transmit,
      (name) => installer(android, name) ?? serviceOf(android, name),
    );
    phone.daemon = daemon;
    socket.on('close', () => daemon.hangUp());
    for (const input = inputOf(socket); ;) {
      const header = await AdbPacketHeader.deserialize(input);
      const payload = header.payloadLength
        ? await input.readExactly(header.payloadLength)
        : new Uint8Array();
      daemon.receive({ ...header, payload });
    }
  }

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    serve(socket).catch(() => socket.destroy());
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(phone, {
    address: `127.0.0.1:${server.address().port}`,
    stop() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  });
}
