import type { DisplayChange, DisplaySettings, SettingName } from '../schema/display';

/** One value that Android stores. */
export type PhoneKey =
  | { name: 'night' | 'density' | 'font_scale' | 'accelerometer_rotation' | 'user_rotation' }
  | { name: 'locales'; packageName: string; userId: number };

/** What it takes to undo a change to one value. Values are as Android prints them. */
export interface ChangedValue {
  key: PhoneKey;
  original: string;
  /** What the phone may hold because of us. Anything else there is its owner's choice. */
  ours: string[];
  setting: SettingName;
  /** What that setting came to before the change, and what it was switched to. */
  from?: DisplaySettings[SettingName];
  to: DisplaySettings[SettingName];
}

/** By an id of the phone. A value is stored here before it is changed there. */
export type ChangedPhones = Record<string, ChangedValue[]>;

/** What the page shows of them. */
export interface PhoneChanges {
  /** On the connected phone. */
  switched: DisplayChange;
  /** A phone that is not connected still has changes. */
  elsewhere: boolean;
  /** That may be the phone which has just connected, whose id is not read yet. */
  mayBeHere?: boolean;
}

export function switchedBy(values: ChangedValue[]): DisplayChange {
  return Object.fromEntries(values.map(({ setting, to }) => [setting, to]));
}
