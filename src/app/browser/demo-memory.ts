const KEYS = { running: 'fixthis-web.demo', build: 'fixthis-web.demo-build' };
type Name = keyof typeof KEYS;

function put(storage: Storage, key: string, value: string | null): void {
  if (value === null) storage.removeItem(key);
  else storage.setItem(key, value);
}

function copy(from: Storage, to: Storage): void {
  for (const key of Object.values(KEYS)) put(to, key, from.getItem(key));
}

/**
 * The demo phone's state is kept for the tab, so that it is back after a reload but not on the next
 * visit. The active tab also publishes it, for a tab that takes over.
 */
export const demoMemory = {
  read: (name: Name): string | null => sessionStorage.getItem(KEYS[name]),
  write(name: Name, value: string | null): void {
    put(sessionStorage, KEYS[name], value);
    this.publish();
  },
  publish: (): void => copy(sessionStorage, localStorage),
  takeOver: (): void => copy(localStorage, sessionStorage),
};
