import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FrameSplitter, TornFrameError } from './frame-splitter';

const SPS = [0, 0, 0, 1, 0x67, 0x64, 0x00, 0x32, 0xac];
const PPS = [0, 0, 0, 1, 0x68, 0xee, 0x3c];
const SEI = [0, 0, 1, 0x06, 0x05, 0x80];

/** A unit's bytes as an encoder writes them: never a start code inside, and no zero at the end. */
function escaped(raw) {
  const bytes = [];
  for (const byte of [...raw, 0x80]) {
    if (byte <= 3 && bytes.at(-1) === 0 && bytes.at(-2) === 0) bytes.push(3);
    bytes.push(byte);
  }
  return bytes;
}

const slice = (key, first, body = [7, 7]) => [
  ...(first ? [0, 0, 0, 1] : [0, 0, 1]),
  key ? 0x65 : 0x41,
  first ? 0x88 : 0x12,
  ...escaped(body),
];

const frames = fc.array(
  fc.record({
    key: fc.boolean(),
    sei: fc.boolean(),
    slices: fc.array(fc.array(fc.constantFrom(0, 0, 1, 3, 0x41, 0x88)), {
      minLength: 1,
      maxLength: 3,
    }),
  }),
  { minLength: 1, maxLength: 6 },
);

it('gives the same frames wherever the chunks end, with a silence after any of them', () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  fc.assert(
    fc.property(frames, cuts, fc.nat(), (plan, lengths, silentAfter) => {
      const expected = plan.map(({ key, sei, slices }) => ({
        key,
        codec: key ? 'avc1.640032' : undefined,
        bytes: Uint8Array.from([
          ...(key ? [...SPS, ...PPS] : []),
          ...(sei ? SEI : []),
          ...slices.flatMap((body, index) => slice(key, index === 0, body)),
        ]),
      }));
      const splitter = new FrameSplitter();
      const got = [];
      const pause = (silentAfter % plan.length) + 1;
      for (const part of [expected.slice(0, pause), expected.slice(pause)]) {
        const stream = Uint8Array.from(part.flatMap(({ bytes }) => [...bytes]));
        for (let at = 0, turn = 0; at < stream.length; turn++) {
          got.push(...splitter.push(stream.subarray(at, (at += lengths[turn % lengths.length]))));
        }
        got.push(splitter.flush());
      }
      expect(got.filter(Boolean)).toEqual(expected);
    }),
    { numRuns: 1000 },
  );
});

it.each([1, 2, 3, 4, 5])('keeps %i bytes of the next frame out of a flushed one', (count) => {
  const [first, second] = [slice(true, true), slice(false, true)].map((bytes) =>
    Uint8Array.from(bytes),
  );
  const splitter = new FrameSplitter();
  splitter.push(Uint8Array.of(...first, ...second.subarray(0, count)));
  expect(splitter.flush().bytes).toEqual(first);
  splitter.push(second.subarray(count));
  expect(splitter.flush().bytes).toEqual(second);
});

it('holds parameter sets through a silence, and skips a warning before the stream', () => {
  const splitter = new FrameSplitter();
  splitter.push(Uint8Array.of(...Buffer.from('WARNING: linker\n'), ...SPS, ...PPS));
  expect(splitter.flush()).toBeUndefined();
  splitter.push(Uint8Array.from(slice(true, true)));
  expect([...splitter.flush().bytes]).toEqual([...SPS, ...PPS, ...slice(true, true)]);
});

it.each([
  ['more of its slice', [9, 9]],
  ['another slice', slice(true, false)],
])('notices when a flushed frame goes on with %s', (_, rest) => {
  const splitter = new FrameSplitter();
  splitter.push(Uint8Array.from(slice(true, true)));
  splitter.flush();
  expect(() => splitter.push(Uint8Array.from(rest))).toThrow(TornFrameError);
});

it('gives up on endless bytes that are no video', () => {
  const splitter = new FrameSplitter();
  const text = new Uint8Array(9_000_000).fill(65);
  expect(() => [1, 2, 3].forEach(() => splitter.push(text))).toThrow(/not H.264/);
});
