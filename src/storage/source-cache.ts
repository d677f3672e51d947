import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import {
  pack,
  unpack,
  type CacheUpdate,
  type PackedFile,
  type SourceCache,
} from '../core/source/index/cache';
import { OUTLINE_VERSION } from '../core/source/syntax/outline';

/** Both by path. The text is kept so that code can be shown before the browser allows the folder again. */
interface Stores extends DBSchema {
  outlines: { key: string; value: PackedFile };
  texts: { key: string; value: string };
}

let opening: Promise<IDBPDatabase<Stores>> | undefined;

/** A database of its own: it is only a cache, and a new outline format starts it afresh. */
function cache(): Promise<IDBPDatabase<Stores>> {
  return (opening ??= openDB<Stores>('fixthis-web-source', OUTLINE_VERSION, {
    upgrade(db) {
      for (const name of [...db.objectStoreNames]) db.deleteObjectStore(name);
      db.createObjectStore('outlines');
      db.createObjectStore('texts');
    },
  }));
}

export async function loadSourceText(path: string): Promise<string | undefined> {
  return (await cache()).get('texts', path);
}

async function save({ changed, removed }: CacheUpdate): Promise<void> {
  const tx = (await cache()).transaction(['outlines', 'texts'], 'readwrite', {
    durability: 'relaxed',
  });
  const [outlines, texts] = [tx.objectStore('outlines'), tx.objectStore('texts')];
  await Promise.all([
    ...removed.flatMap((path) => [outlines.delete(path), texts.delete(path)]),
    ...changed.flatMap(({ file, text = '' }) => [
      outlines.put(pack(file), file.path),
      texts.put(text, file.path),
    ]),
    tx.done,
  ]);
}

export const sourceCache: SourceCache = {
  keepsText: true,
  load: async () => (await (await cache()).getAll('outlines')).map(unpack),
  save,
};

export async function clearSourceCache(): Promise<void> {
  const db = await cache();
  await Promise.all([db.clear('outlines'), db.clear('texts')]);
}
