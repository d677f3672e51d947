import { textBytes } from '../../text';
import type { Outline } from '../syntax/outline';
import type { OutlinedFile } from './read-project';

export interface CacheUpdate {
  /** The whole project, as it is now. */
  files: OutlinedFile[];
  /** Those that were read anew, with their text if the cache keeps it. */
  changed: { file: OutlinedFile; text?: string }[];
  removed: string[];
}

/** Where a project's outlines outlast a page or a process. */
export interface SourceCache {
  keepsText: boolean;
  load(): Promise<OutlinedFile[]>;
  save(update: CacheUpdate): Promise<void>;
}

const LISTS = ['units', 'imports', 'calls', 'mentions', 'entries'] as const;
type List = (typeof LISTS)[number];

/** A file as it is cached. Its outline's lists are JSON, because a screen needs few of them. */
export interface PackedFile extends Omit<OutlinedFile, 'outline'> {
  rest: Omit<Outline, List>;
  /** One line for each list. */
  json: Uint8Array;
}

const NEWLINE = 10;
const DECODER = new TextDecoder();
const packedFiles = new WeakMap<OutlinedFile, PackedFile>();

export function pack(file: OutlinedFile): PackedFile {
  const known = packedFiles.get(file);
  if (known) return known;
  const { path, stamp, terms, outline } = file;
  const { units, imports = [], calls, mentions, entries, ...rest } = outline;
  const lists = [units, imports, calls, mentions, entries].map((list) => JSON.stringify(list));
  const json = textBytes(lists.join('\n'));
  const packed = { path, stamp, terms, rest, json };
  packedFiles.set(file, packed);
  return packed;
}

/** Gives an object that has `packed` each list, parsed when it is first asked for. */
const LAZY_LISTS = Object.defineProperties(
  {},
  Object.fromEntries(
    LISTS.map((name, at) => {
      function get(this: { packed: PackedFile }): unknown {
        const { json } = this.packed;
        let start = 0;
        for (let line = 0; line < at; line++) start = json.indexOf(NEWLINE, start) + 1;
        const end = json.indexOf(NEWLINE, start);
        const value: unknown = JSON.parse(
          DECODER.decode(json.subarray(start, end < 0 ? undefined : end)),
        );
        Object.defineProperty(this, name, { value });
        return value;
      }
      return [name, { get }];
    }),
  ),
);

export function unpack(packed: PackedFile): OutlinedFile {
  const { path, stamp, terms, rest } = packed;
  const outline: Outline = Object.assign(Object.create(LAZY_LISTS), rest, { packed });
  const file = { path, stamp, terms, outline };
  packedFiles.set(file, packed);
  return file;
}
