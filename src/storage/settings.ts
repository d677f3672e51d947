import { database, type Settings } from './database';

export async function readSetting<K extends keyof Settings>(
  key: K,
): Promise<Settings[K] | undefined> {
  return (await (await database()).get('settings', key)) as Settings[K] | undefined;
}

export async function writeSetting<K extends keyof Settings>(
  key: K,
  value: Settings[K],
): Promise<void> {
  await (await database()).put('settings', value, key);
}

/** Resolves only once the value is on the disk. */
export async function writeSettingDurably<K extends keyof Settings>(
  key: K,
  value: Settings[K],
): Promise<void> {
  const writing = (await database()).transaction('settings', 'readwrite', { durability: 'strict' });
  await Promise.all([writing.store.put(value, key), writing.done]);
}

/** A setting that is made once and then kept. */
export async function ensureSetting<K extends keyof Settings>(
  key: K,
  make: () => Settings[K] | Promise<Settings[K]>,
): Promise<Settings[K]> {
  const stored = await readSetting(key);
  if (stored) return stored;
  const made = await make();
  await writeSetting(key, made);
  return made;
}

export async function removeSetting(key: keyof Settings): Promise<void> {
  await (await database()).delete('settings', key);
}

/** Names this database as the owner of the folders and bundles that it writes. */
export function databaseId(newId: () => string): Promise<string> {
  return ensureSetting('databaseId', newId);
}
