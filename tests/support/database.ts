/** Every row of the page's database. A Blob or byte array becomes `{ base64, type }`. */
export function dumpDatabase(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const db = await done(indexedDB.open('fixthis-web'));
    const stores = {};
    for (const name of db.objectStoreNames) {
      const store = db.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      stores[name] = [];
      for (const [at, value] of values.entries()) {
        const bytes = value instanceof Blob ? new Uint8Array(await value.arrayBuffer()) : value;
        stores[name].push([
          keys[at],
          bytes instanceof Uint8Array ? { base64: bytes.toBase64(), type: value.type } : value,
        ]);
      }
    }
    db.close();
    return { version: db.version, stores };
  });
}

/** Puts rows into the database of the page's origin, which it makes if there is none. */
export function putRows(page, { version, stores }) {
  return page.evaluate(
    async ({ version, stores }) => {
      const opening = indexedDB.open('fixthis-web', version);
      opening.onupgradeneeded = () => {
        for (const name in stores)
          if (!opening.result.objectStoreNames.contains(name))
            opening.result.createObjectStore(name);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const tx = opening.result.transaction(Object.keys(stores), 'readwrite');
      for (const [name, rows] of Object.entries(stores)) {
        for (const [key, value] of rows) {
          const bytes = value?.base64 && Uint8Array.fromBase64(value.base64);
          tx.objectStore(name).put(
            bytes ? (value.type ? new Blob([bytes], { type: value.type }) : bytes) : value,
            key,
          );
        }
      }
      await new Promise((resolve) => (tx.oncomplete = resolve));
      opening.result.close();
    },
    { version, stores },
  );
}

/** A page of the app's origin that does not run the app. */
export async function besideApp(context, url) {
  const page = await context.newPage();
  await page.goto(new URL('icon.svg', url).href);
  return page;
}
