import { database } from './database';
import { readSetting } from './settings';

/** The keys of the suggestions that the reviewer has dismissed. */
export const dismissals = {
  read: async (): Promise<string[]> => (await readSetting('dismissedSuggestions')) ?? [],

  async change(change: (keys: string[]) => string[]): Promise<void> {
    const { store, done } = (await database()).transaction('settings', 'readwrite');
    const keys = (await store.get('dismissedSuggestions')) as string[] | undefined;
    await Promise.all([store.put(change(keys ?? []), 'dismissedSuggestions'), done]);
  },
};
