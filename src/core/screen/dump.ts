import { Parser } from 'htmlparser2';
import { decodeEntities } from '../entities';
import { InputError } from '../errors';
import { checkLimit, DUMP_LIMITS } from '../limits';
import type { Rect } from '../schema/node';
import { rect } from './geometry';

/** One element of a `uiautomator dump` or an Appium page source, before redaction. */
export interface DumpNode {
  className: string;
  bounds: Rect;
  attributes: Record<string, string>;
  children: DumpNode[];
}

export interface Dump {
  rotation: number;
  /** The top element of each window. */
  windows: DumpNode[];
}

const BOUNDS =
  /^\s*\[\s*(-?\d{1,10}),\s*(-?\d{1,10})\s*\]\s*\[\s*(-?\d{1,10}),\s*(-?\d{1,10})\s*\]\s*$/;

function parseBounds(value: string): Rect {
  const match = BOUNDS.exec(value);
  if (!match) {
    throw new InputError(
      `An element has bounds="${value.slice(0, 40)}", not [left,top][right,bottom]. Save the dump again, unedited.`,
    );
  }
  const [left = 0, top = 0, right = 0, bottom = 0] = match.slice(1).map(Number);
  return rect(left, top, right, bottom);
}

/** WebDriver's `/source` reply, as curl saves it, holds the XML in a JSON string. */
function unwrapJson(text: string): string {
  if (!/^\s*[{"]/.test(text)) return text;
  try {
    const reply: unknown = JSON.parse(text);
    const value = typeof reply === 'string' ? reply : (reply as { value?: unknown }).value;
    return typeof value === 'string' ? value : text;
  } catch {
    return text;
  }
}

/** Drops what surrounds the XML: MIUI's stack trace, the success line, a shell prompt. */
function cutXml(text: string): string {
  const start = /<(hierarchy|displays)[\s>/]/.exec(text);
  if (!start) {
    const said = /^ERROR: .*/m.exec(text)?.[0].trim();
    throw new InputError(
      `There is no <hierarchy> in it${said ? `, only "${said.slice(0, 100)}"` : ''}. ` +
        'Run "adb shell uiautomator dump", then "adb pull /sdcard/window_dump.xml".',
    );
  }
  const rest = text.slice(start.index);
  const end = new RegExp(`</${start[1]}\\s*>|^<${start[1]}[^<>]*/>`).exec(rest);
  if (!end) throw new InputError('The XML is cut short. Save the whole dump again.');
  return rest.slice(0, end.index + end[0].length);
}

export function hasHierarchy(text: string): boolean {
  return text.includes('<hierarchy');
}

export function parseDump(text: string): Dump {
  checkLimit(text.length, DUMP_LIMITS.bytes);
  const dump: Dump = { rotation: 0, windows: [] };
  // For each open tag, the list that its children join.
  const open: DumpNode[][] = [dump.windows];
  let count = 0;

  const parser = new Parser(
    {
      onopentag(name, raw) {
        checkLimit(open.length, DUMP_LIMITS.depth);
        const siblings = open.at(-1) ?? dump.windows;
        if (name === 'hierarchy') dump.rotation = Number(raw.rotation) || 0;
        // `--windows` wraps each hierarchy in a <window>, which has bounds but is no view.
        if (raw.bounds === undefined || name === 'window' || name === 'hierarchy') {
          open.push(siblings);
          return;
        }
        checkLimit(++count, DUMP_LIMITS.elements);
        const attributes = Object.fromEntries(
          Object.entries(raw).map(([key, value]) => [key, decodeEntities(value)]),
        );
        const className = attributes.class ?? (name === 'node' ? '' : name);
        const node = { className, bounds: parseBounds(raw.bounds), attributes, children: [] };
        siblings.push(node);
        open.push(node.children);
      },
      onclosetag() {
        open.pop();
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(cutXml(unwrapJson(text)));

  if (count === 0) {
    throw new InputError('The hierarchy has no elements. Wake the screen and dump it again.');
  }
  return dump;
}
