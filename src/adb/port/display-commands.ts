import {
  switchedBy,
  type ChangedPhones,
  type PhoneChanges,
} from '../../core/connection/changed-phones';
import { queue } from '../../core/queue';
import type { DisplayChange, SettingName } from '../../core/schema/display';
import { readDisplay } from '../commands/configuration';
import type { UndoLog } from '../display/undo-log';
import type { Phone } from '../phone';
import { pause } from '../transport/deadline';
import { DisconnectedError } from '../transport/errors';

/** A phone that has stopped answering must not hold up its release. */
const LEAVING_MS = 8000;

export interface ChangeStore {
  read(): Promise<ChangedPhones | undefined>;
  /** Resolves once it would outlive the tab. */
  write(phones: ChangedPhones): Promise<void>;
}

/** One connection to a phone. */
interface Connection {
  phone: Phone;
  id?: string;
  log?: UndoLog;
  left?: boolean;
}

const loadSwitching = () => import('../display/switching');

/**
 * The commands of the page's `Device` port that change how the phone shows apps, one at a time.
 * @param phone gives the phone that is connected now, and throws if there is none
 * @param storeOf gives the place for the old values of that phone
 */
export function displayCommands(
  phone: () => Phone,
  storeOf: () => ChangeStore,
  onChange: (changes: PhoneChanges) => void,
) {
  const inTurn = queue();
  let current: Connection | undefined;

  async function report(): Promise<void> {
    const { [current?.id ?? '']: own = [], ...others } = (await storeOf().read()) ?? {};
    const elsewhere = Object.keys(others).length > 0;
    const mayBeHere = elsewhere && current !== undefined && current.id === undefined;
    onChange({ switched: switchedBy(own), elsewhere, ...(mayBeHere && { mayBeHere }) });
  }

  async function logOf(connection: Connection): Promise<UndoLog> {
    if (connection.log) return connection.log;
    const { shell } = connection.phone;
    const store = storeOf();
    const [{ UndoLog }, { readPhoneId }] = await Promise.all([
      import('../display/undo-log'),
      import('../commands/phone-values'),
    ]);
    const id = (connection.id = await readPhoneId(shell));
    return (connection.log = new UndoLog(shell, (await store.read())?.[id] ?? [], async (own) => {
      const phones = Object.entries({ ...(await store.read()), [id]: own });
      await store.write(Object.fromEntries(phones.filter(([, { length }]) => length > 0)));
      await report();
    }));
  }

  async function restore(connection: Connection, except: SettingName[]): Promise<SettingName[]> {
    if (Object.keys((await storeOf().read()) ?? {}).length === 0) return [];
    const [log, { undoSettings }] = await Promise.all([logOf(connection), loadSwitching()]);
    return undoSettings(connection.phone, log, (name) => !except.includes(name));
  }

  /** A new connection first undoes what an earlier one left behind. */
  function connection(): Connection {
    if (current?.phone === phone()) return current;
    const fresh = (current = { phone: phone() });
    inTurn(report).catch(() => {});
    // What cannot be restored stays in the log, and so on show.
    inTurn(() => restore(fresh, []).finally(report)).catch(() => {});
    return fresh;
  }

  return {
    /** To be called whenever the link's state changes. */
    followLink: (connected: boolean): void => {
      if (connected) return void connection();
      current = undefined;
      inTurn(report).catch(() => {});
    },

    /** To be awaited before the phone is let go. It takes no more changes from then on. */
    leavePhone: async (): Promise<void> => {
      const leaving = current;
      if (!leaving) return;
      leaving.left = true;
      await Promise.race([inTurn(() => restore(leaving, [])).catch(() => {}), pause(LEAVING_MS)]);
    },

    async readDisplay(packageName: string) {
      const own = connection();
      return inTurn(async () => {
        const { shell } = own.phone;
        const reading = await readDisplay(shell, packageName, own.phone.userOf(packageName));
        const entries = (own.log?.entries ?? []).filter(
          ({ key }) => key.name !== 'locales' || key.packageName === packageName,
        );
        return { settings: reading?.settings, switched: switchedBy(entries) };
      });
    },

    async setDisplay(change: DisplayChange, packageName: string) {
      const own = connection();
      return inTurn(async () => {
        if (own.left) throw new DisconnectedError();
        const [log, { switchSettings }] = await Promise.all([logOf(own), loadSwitching()]);
        return switchSettings(own.phone, log, change, packageName);
      });
    },

    async restoreDisplay(except: SettingName[] = []) {
      const own = connection();
      return inTurn(() => restore(own, except));
    },
  };
}
