import type { AdbServerClient } from '@yume-chan/adb';
import { MaybeConsumable, ReadableStream } from '@yume-chan/stream-extra';

/** One connection to the adb server. The relay carries each in a WebSocket of its own. */
export function openRelaySocket(url: string): Promise<AdbServerClient.ServerConnection> {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  let end = (): void => {};

  const readable = new ReadableStream<Uint8Array>({
    start(controller) {
      socket.onmessage = ({ data }) => controller.enqueue(new Uint8Array(data as ArrayBuffer));
      end = () => controller.close();
    },
    cancel() {
      socket.onmessage = null;
      end = () => {};
      socket.close();
    },
  });
  const writable = new MaybeConsumable.WritableStream<Uint8Array>({
    write(bytes) {
      if (socket.readyState !== WebSocket.OPEN) throw new Error('The relay closed the connection.');
      socket.send(bytes as Uint8Array<ArrayBuffer>);
    },
  });

  return new Promise((resolve, reject) => {
    const closed = new Promise<undefined>((onClosed) => {
      socket.onclose = () => {
        end();
        onClosed(undefined);
        reject(new Error('The relay does not answer.'));
      };
    });
    socket.onopen = () => resolve({ readable, writable, closed, close: () => socket.close() });
  });
}
