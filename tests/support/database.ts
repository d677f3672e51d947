/** Every row of the page's database. A Blob or byte array becomes `{ base64, type }`. */
export async function dumpDatabase(page) {
  // As one text, because Playwright is slow to carry many small values.
  const json = await page.evaluate(async () => {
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
    return JSON.stringify({ version: db.version, stores });
  });
  return JSON.parse(json);
}

/** Puts rows into the database of the page's origin, which it makes if there is none. */
export function putRows(page, { version, stores }) {
  return page.evaluate(async (json) => {
    const { version, stores } = JSON.parse(json);
    const opening = indexedDB.open('fixthis-web', version);
    opening.onupgradeneeded = () => {
      for (const name in stores)
        if (!opening.result.objectStoreNames.contains(name)) opening.result.createObjectStore(name);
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
  }, JSON.stringify({ version, stores }));
}

/** Tries to store this many bytes beside the app's own. Returns whether that worked. */
export function writeOtherDatabase(page, size) {
  return page.evaluate(async (size) => {
    const opening = indexedDB.open('other');
    // They are random, so that the browser cannot compress them.
    const bytes = new Uint8Array(size).map(() => Math.random() * 256);
    opening.onupgradeneeded = () => opening.result.createObjectStore('rows').put(bytes, 1);
    return new Promise((resolve) => {
      opening.onsuccess = () => resolve(true);
      opening.onerror = () => resolve(false);
    });
  }, size);
}

/** A page of the app's origin that does not run the app. */
export async function besideApp(context, url) {
  const front = context.pages().at(-1);
  const page = await context.newPage();
  await page.goto(new URL('icon.svg', url).href);
  // A page behind another draws a frame a second, and each click waits for two.
  await front?.bringToFront();
  return page;
}
