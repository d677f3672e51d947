import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { OutlinedFile } from '../core/source/index/read-project';
import { OUTLINE_VERSION } from '../core/source/syntax/outline';

/** Both by path. The text is kept so that code can be shown before the browser allows the folder again. */
interface Stores extends DBSchema {
  outlines: { key: string; value: OutlinedFile };
  texts: { key: string; value: string };
}

export interface ReadFile {
  file: OutlinedFile;
  text?: string;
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

export async function loadOutlines(): Promise<OutlinedFile[]> {
  return (await cache()).getAll('outlines');
}

export async function loadSourceText(path: string): Promise<string | undefined> {
  return (await cache()).get('texts', path);
}

export async function updateSourceCache(read: ReadFile[], removed: string[]): Promise<void> {
  const tx = (await cache()).transaction(['outlines', 'texts'], 'readwrite', {
    durability: 'relaxed',
  });
  const [outlines, texts] = [tx.objectStore('outlines'), tx.objectStore('texts')];
  await Promise.all([
    ...removed.flatMap((path) => [outlines.delete(path), texts.delete(path)]),
    ...read.flatMap(({ file, text = '' }) => [
      outlines.put(file, file.path),
      texts.put(text, file.path),
    ]),
    tx.done,
  ]);
}

export async function clearSourceCache(): Promise<void> {
  const db = await cache();
  await Promise.all([db.clear('outlines'), db.clear('texts')]);
}
