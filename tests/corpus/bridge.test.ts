import { BufferedReadableStream, ReadableStream, WritableStream } from '@yume-chan/stream-extra';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Sidekick } from '../../src/adb/sidekick/client';
import { framed, readFramed } from '../../src/adb/sidekick/framing';
import { readComposeRoots } from '../../src/adb/sidekick/screen';
import { elementAt, elementTree } from '../../src/core/screen/elements';
import { point, rect } from '../../src/core/screen/geometry';
import { readUpstreamIndex } from '../../src/core/source/languages/upstream-index';

const folder = join(process.env.CORPUS, 'upstream-sessions/bridge');
const read = (name) => readFileSync(join(folder, name), 'utf8');
const names = readdirSync(folder).flatMap((file) => /^(.*)\.response\.json$/.exec(file)?.[1] ?? []);

/** A client whose socket gives one recorded reply, in pieces that split its length too. */
function replaying(name) {
  const sent = [];
  const reply = framed(read(`${name}.response.json`));
  const services = {
    closed: new AbortController().signal,
    stretched: (ms) => ms,
    shell: async () => ({ stdout: Buffer.from(read('device-session.json')), exitCode: 0 }),
    socket: async (socketName) => ({
      readable: ReadableStream.from([
        reply.subarray(0, 2),
        reply.subarray(2, 50),
        reply.subarray(50),
      ]),
      writable: new WritableStream({ write: (bytes) => void sent.push({ socketName, bytes }) }),
      close() {},
    }),
  };
  return { sent, sidekick: new Sidekick(services, { packageName: 'com.example.shop', userId: 0 }) };
}

it('has a reply of all eight methods and three errors to read', () => {
  expect(names).toHaveLength(12);
});

it.each(names)('sends the recorded request and reads the reply: %s', async (name) => {
  const { method, params } = JSON.parse(read(`${name}.request.json`));
  const { result, error } = JSON.parse(read(`${name}.response.json`));
  const { sent, sidekick } = replaying(name);
  if (error) {
    await expect(sidekick.call(method, params)).rejects.toThrow(`${error.code}: ${error.message}`);
  } else {
    const got = await sidekick.call(method, params);
    expect(Object.keys(got)).not.toEqual([]);
    expect(result).toMatchObject(JSON.parse(JSON.stringify(got)));
  }
  const [{ socketName, bytes }] = sent;
  const request = await readFramed(new BufferedReadableStream(ReadableStream.from([bytes])));
  expect(socketName).toBe('fixthis_com.example.shop');
  expect(JSON.parse(request)).toEqual({
    id: expect.any(String),
    token: 'example-token',
    method,
    params,
  });
});

it('picks the recorded tree’s elements in a window that is not at the origin', async () => {
  const { sidekick } = replaying('inspectCurrentScreen');
  const window = { main: true, frame: rect(0, 640, 360, 1280) };
  const roots = await readComposeRoots(sidekick, 'com.example.shop.SignInActivity', window);
  const tree = elementTree(roots, { width: 360, height: 1280 });
  expect(elementAt(tree, point(180, 940)).node).toMatchObject({
    testTag: 'comp:PrimaryButton:root',
    boundsInWindow: rect(16, 920, 344, 968),
  });
  expect(elementAt(tree, point(180, 860)).node.editableText).toBe('<redacted-password>');
});

it('passes on a source index that the ranking can read', async () => {
  const { sourceIndex } = await replaying('readSourceIndex').sidekick.call('readSourceIndex');
  expect(
    readUpstreamIndex(JSON.stringify(sourceIndex)).described.map(({ path }) => path),
  ).toContain('app/src/main/java/com/example/shop/ShopScreens.kt');
});
