import { encode } from 'fast-png';
import { describe, it } from 'vitest';
import { NOTES_XML, png, SIZE } from '../../tests/support/fixtures';
import { editedBytes, FUZZING, survives, survivesText } from '../../tests/support/mutations';
import { jpegHeader, webpHeaders } from '../../tests/support/oversized';
import { InputError } from './errors';
import { redact } from './evidence/redact';
import { checkPicture } from './picture/header';
import { markedPicture } from './picture/raster';
import { parseDump } from './screen/dump';
import { elementTree } from './screen/elements';
import { scaleRoots, scaleToFit } from './screen/fit';
import { rect } from './screen/geometry';
import { rootsOf } from './screen/roots';
import { decodeText } from './text';

const SECRETS = [
  'Authorization: Bearer abcdef123456\nCookie: a=1; b=2\nBasic dXNlcjpwYXNzd29yZA==',
  String.raw`password = "a\"b" {\"api_key\":\"abc\"} token is 'x1' secret -> y`,
  'https://me:pw@host/a?code=1&key=2 eyJabcd.efghi.jkl ghp_abcdefghijklmnop',
];

describe('a capture, mutated, gives a result or a typed error', FUZZING, () => {
  function open(bytes) {
    const roots = rootsOf(parseDump(decodeText(bytes)));
    elementTree(scaleRoots(roots, scaleToFit(roots, SIZE)), SIZE);
  }

  it('a dump', () =>
    survivesText(
      [
        NOTES_XML,
        JSON.stringify({ value: NOTES_XML }),
        `<displays><window>${NOTES_XML}</window></displays>`,
      ],
      (text) => open(Buffer.from(text)),
      [InputError],
    ));

  it('a dump’s encoding', () =>
    survives(
      editedBytes(Buffer.from(NOTES_XML), Buffer.from(`\ufeff${NOTES_XML}`, 'utf16le')),
      open,
      [InputError],
    ));

  it.each(SECRETS)('the redaction of %j', (sample) => survivesText([sample], redact));

  it('a picture’s header', () =>
    survives(
      editedBytes(png(4, 4), jpegHeader(40, 30), ...webpHeaders(40, 30)),
      (bytes) => checkPicture(bytes, 'a'),
      [InputError],
      1000,
    ));

  it('a PNG’s pixels', () => {
    const size = { width: 8, height: 8 };
    const samples = [
      png(8, 8),
      encode({ ...size, data: new Uint16Array(256), depth: 16, channels: 4 }),
      encode({ ...size, data: new Uint8Array(192), channels: 3 }, { interlace: 'Adam7' }),
      encode({
        ...size,
        data: new Uint8Array(8),
        depth: 1,
        channels: 1,
        palette: [
          [0, 0, 0],
          [9, 9, 9],
        ],
      }),
    ];
    for (const sample of samples) markedPicture(sample);
    return survives(
      editedBytes(...samples),
      (bytes) => markedPicture(bytes, rect(2, 2, 5, 5)),
      [InputError],
      1000,
    );
  });
});
