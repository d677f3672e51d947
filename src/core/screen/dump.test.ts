import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hierarchy, node, NOTES_XML } from '../../../tests/support/fixtures';
import { InputError } from '../errors';
import { decodeText } from '../text';
import { walkDump } from '../../../tests/support/walk-dump';
import { parseDump } from './dump';

const textsIn = (xml) =>
  [...walkDump(parseDump(xml).windows)].map((n) => n.attributes.text).filter(Boolean);
const TEXTS = ['Notes 메모', 'my-private-note', 'Title', 'Save', 'Share'];
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('a dump as people save it', () => {
  it.each([
    ['UTF-8 with a byte order mark', Buffer.from('\ufeff' + NOTES_XML)],
    ['UTF-16LE with CRLF', utf16('\ufeff' + NOTES_XML.replaceAll('\n', '\r\n'))],
    ['UTF-16BE', utf16('\ufeff' + NOTES_XML).swap16()],
    ['UTF-16 with no mark', utf16(NOTES_XML)],
    [
      'text around it',
      Buffer.from('at a.B.<init>(B.java)\n' + NOTES_XML + 'UI hierchary dumped to: /dev/tty'),
    ],
    ['a WebDriver reply', Buffer.from(JSON.stringify({ value: NOTES_XML }))],
  ])('reads the same from %s', (_, bytes) => {
    expect(textsIn(decodeText(bytes))).toEqual(TEXTS);
  });

  it('decodes references once, surrogate pairs included', () => {
    const text = 'a&#10;&#55357;&#56832;&#x1F4F7;&amp;lt;';
    expect(textsIn(hierarchy(node('TextView', [0, 0, 9, 9], { text })))).toEqual(['a\n😀📷&lt;']);
  });

  it('takes the class from the tag in an Appium page source', () => {
    const dump = parseDump('<hierarchy><android.widget.Button bounds="[-4,0][9,9]"/></hierarchy>');
    expect(dump.windows).toMatchObject([
      { className: 'android.widget.Button', bounds: { left: -4 } },
    ]);
  });

  it('gives one window for each hierarchy of a --windows dump', () => {
    const window =
      '<window bounds="[0,0][9,9]"><hierarchy><node bounds="[0,0][5,5]"/></hierarchy></window>';
    const { windows } = parseDump(
      '<displays><display id="0">' + window + window + '</display></displays>',
    );
    expect(windows.map(({ bounds }) => bounds.right)).toEqual([5, 5]);
  });
});

describe('a dump that cannot be used', () => {
  it.each([
    ['', /no <hierarchy>/],
    ['ERROR: could not get idle state.\n', /could not get idle state/],
    [NOTES_XML.slice(0, 500), /cut short/],
    ['<hierarchy rotation="0" />', /no elements/],
    ['<hierarchy><node bounds="0 0 1 1"/></hierarchy>', /bounds="0 0 1 1"/],
    ['<hierarchy>' + '<node bounds="[0,0][1,1]">'.repeat(9999) + '</hierarchy>', /levels/],
  ])('names the cause (%#)', (text, cause) => {
    expect(() => parseDump(text)).toThrow(cause);
  });

  it('gives a tree or an InputError however it is damaged', () => {
    const at = fc.nat(NOTES_XML.length);
    fc.assert(
      fc.property(at, fc.nat(60), fc.string(), (start, cut, junk) => {
        try {
          const damaged = NOTES_XML.slice(0, start) + junk + NOTES_XML.slice(start + cut);
          return parseDump(damaged).windows.length > 0;
        } catch (error) {
          return error instanceof InputError;
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
