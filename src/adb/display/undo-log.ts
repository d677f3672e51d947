import type { ChangedValue, PhoneKey } from '../../core/connection/changed-phones';
import { readValue, stepsTo, UNSET, writeValue } from '../commands/phone-values';
import type { Shell } from '../transport/shell';

export type Outcome = 'done' | 'unsupported' | 'refused';

const sameKey = (a: PhoneKey, b: PhoneKey): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Android writes `2.0` back as it likes, and a language tag in its own case. */
function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase() || (a !== '' && b !== '' && Number(a) === Number(b));
}

function isOurs({ key, ours }: ChangedValue, value: string): boolean {
  // The system turns a locked rotation upright by itself once a portrait app or the launcher shows.
  return ours.some((each) => same(each, value)) || (key.name === 'user_rotation' && value === '0');
}

/**
 * Changes values on one phone, so that each can be put back wherever the work is cut off. No
 * value is written to the phone before the stored log allows for it.
 */
export class UndoLog {
  constructor(
    private readonly shell: Shell,
    public entries: ChangedValue[],
    private readonly store: (entries: ChangedValue[]) => Promise<void>,
  ) {}

  async change(change: Omit<ChangedValue, 'original' | 'ours'>, value: string): Promise<Outcome> {
    const { key } = change;
    const now = await readValue(this.shell, key);
    if (now === undefined) return 'unsupported';
    const logged = this.entries.find((entry) => sameKey(entry.key, key));
    const earlier = logged && isOurs(logged, now) ? logged : undefined;
    const { original = now, from = change.from } = earlier ?? {};
    const entry = { ...change, original, from, ours: [now, value] };
    if (!same(now, value)) {
      await this.#put(key, entry);
      await writeValue(this.shell, key, value);
    }
    const after = await readValue(this.shell, key);
    if (after === undefined) return 'refused';
    const refused = same(after, now) && !same(now, value);
    const changed = refused ? earlier : { ...entry, ours: [after] };
    await this.#put(key, same(after, original) ? undefined : changed);
    return refused ? 'refused' : 'done';
  }

  /** False if the phone kept our value, which then stays in the log. */
  async undo(entry: ChangedValue): Promise<boolean> {
    const { key, original } = entry;
    const now = await readValue(this.shell, key);
    // An app that was uninstalled took its language along.
    if (now === undefined && key.name !== 'locales') return false;
    if (now !== undefined && now !== original && isOurs(entry, now)) {
      const steps = stepsTo(key, original);
      if (steps.length > 1) await this.#put(key, { ...entry, ours: [now, ...steps] });
      for (const step of steps) await writeValue(this.shell, key, step);
      const after = await readValue(this.shell, key);
      // Android may store the font scale that is in force again, after its key was deleted.
      const fine = original === UNSET ? steps : [original];
      if (after === undefined || !fine.some((step) => same(step, after))) return false;
    }
    await this.#put(key, undefined);
    return true;
  }

  async #put(key: PhoneKey, entry: ChangedValue | undefined): Promise<void> {
    const at = this.entries.findIndex((each) => sameKey(each.key, key));
    if (at < 0 && !entry) return;
    const place = at < 0 ? this.entries.length : at;
    const entries = this.entries.toSpliced(place, 1, ...(entry ? [entry] : []));
    await this.store(entries);
    this.entries = entries;
  }
}
