import { RuleError } from '../../core/errors';
import { scrubEvents } from '../../core/privacy/scrub';
import { queue } from '../../core/queue';
import type { WebChange } from '../../core/schema/event';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import type { AgentRecord } from '../../core/schema/web';
import { mergedRecords } from '../../core/session/agent-records';
import { withAgentRecords } from '../../core/session/agent-records';
import { headOf, recordChanges, removesContent } from '../../core/session/events';
import { editChange } from '../../core/session/rounds';
import { emptySession } from '../../core/session/session';
import { counted, isBlank } from '../../core/text';
import {
  commitSession,
  loadEvents,
  loadSession,
  removeSession,
  type Commit,
  type StoredSession,
} from '../../storage/sessions';
import type { Settings } from '../../storage/database';
import { repairSession } from '../../storage/repair';
import { readSetting, writeSetting } from '../../storage/settings';
import { shelf } from '../../storage/shelf';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { saving } from '../frame/saving.svelte';

/** Changes, with what else belongs in their transaction. */
export type Edit = { changes: WebChange[] } & Pick<Commit, 'artifacts' | 'closes' | 'typed'>;

async function store(before: StoredSession, { changes, ...rest }: Edit): Promise<StoredSession> {
  const clock = { now: Date.now(), newId };
  const { session, events } = recordChanges(before.session, before.head, changes, clock);
  const after = { ...before, session, head: headOf(events) ?? before.head };
  await saving.track(async () => {
    const history = changes.some(({ type }) => removesContent(type))
      ? await loadEvents(session.sessionId)
      : [];
    await commitSession({
      before,
      after,
      events,
      rewritten: history.length > 0 ? scrubEvents(history, session) : [],
      ...rest,
    });
  });
  return after;
}

/** The feedback session on show. It changes only after the change is stored. */
class Sessions {
  stored = $state.raw<StoredSession>();
  readonly current = $derived(
    this.stored && withAgentRecords(this.stored.session, this.stored.records),
  );
  /** The sessions that this page only reads, because their folder has another owner. */
  foreign = $state.raw<string[]>([]);
  readonly locked = $derived(
    this.current?.status === 'closed' || this.foreign.includes(this.current?.sessionId ?? ''),
  );
  /** Rises when a session that is not on show has changed. */
  othersRevision = $state(0);
  readonly #inTurn = queue();

  #typing?: Settings['typing'];

  async restore(): Promise<void> {
    const sessionId = await readSetting('currentSessionId');
    const { damaged = 0, lost = 0 } = sessionId ? await repairSession(sessionId) : {};
    if (damaged > 0) {
      const outcome =
        lost > 0 ? `${lost} could not be restored, and all else is here.` : 'Nothing was lost.';
      notices.note(
        `${counted(damaged, 'stored record')} of this session had been damaged. ${outcome}`,
      );
    }
    this.stored = sessionId ? await loadSession(sessionId) : undefined;
    this.#typing = await readSetting('typing');
  }

  /** Resolves once every change asked for so far has ended. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  /** A session as it stands after all earlier changes. */
  read(sessionId: string): Promise<Session | undefined> {
    return this.#inTurn(async () => {
      if (this.current?.sessionId === sessionId) return this.current;
      const stored = await loadSession(sessionId);
      return stored && withAgentRecords(stored.session, stored.records);
    });
  }

  /** Stores what comes from outside, between two changes, and shows the result. */
  takeIn<T>(write: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const result = await write();
      this.stored &&= await loadSession(this.stored.session.sessionId);
      return result;
    });
  }

  addRecords(sessionId: string, incoming: AgentRecord[]): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.stored;
      if (before?.session.sessionId !== sessionId) {
        await shelf.addRecords(sessionId, incoming);
        return void this.othersRevision++;
      }
      const after = { ...before, records: mergedRecords(before.session, before.records, incoming) };
      if (after.records.length === before.records.length) return;
      await commitSession({ before, after, events: [] });
      this.stored = after;
    });
  }

  /** With no id, the next capture starts a new session. */
  show(sessionId?: string): Promise<void> {
    return this.#inTurn(async () => {
      await writeSetting('currentSessionId', sessionId ?? '');
      await this.restore();
    });
  }

  /** The session that a capture joins. The demo's screens and real ones are never mixed. */
  ensure(packageName = UNKNOWN_PACKAGE, simulated = false): Promise<Session> {
    return this.#inTurn(async () => {
      const { stored } = this;
      const { simulated: demo = false } = stored?.session ?? {};
      if (stored && !this.locked && demo === simulated) {
        if (stored.session.packageName === UNKNOWN_PACKAGE && packageName !== UNKNOWN_PACKAGE) {
          this.stored = await store(stored, {
            changes: [{ type: 'web.edit', payload: { packageName } }],
          });
        }
        return stored.session;
      }
      const session = emptySession(newId(), packageName, Date.now());
      const payload = { packageName, simulated: simulated || undefined };
      [this.stored] = await Promise.all([
        store({ session, records: [] }, { changes: [{ type: 'web.create', payload }] }),
        writeSetting('currentSessionId', session.sessionId),
      ]);
      return session;
    });
  }

  /** @param build gets the session as it stands after all earlier changes */
  change(
    build: (session: Session) => WebChange[] | Promise<Edit>,
    sessionId = this.stored?.session.sessionId ?? '',
  ): Promise<void> {
    return this.#inTurn(async () => {
      const shown = this.stored?.session.sessionId === sessionId;
      const before = shown ? this.stored : await loadSession(sessionId);
      if (!before) return;
      const built = await build(withAgentRecords(before.session, before.records));
      const edit: Edit = Array.isArray(built) ? { changes: built } : built;
      if (edit.changes.length === 0 && !edit.closes && edit.typed === undefined) return;
      if (edit.changes.length > 0 && this.foreign.includes(sessionId)) {
        throw new RuleError(
          'NOT_THE_OWNER',
          'This page only reads this session. Press "Take over" to change it.',
        );
      }
      const after = await store(before, edit);
      if (shown) this.stored = after;
      else this.othersRevision++;
    });
  }

  /** Keeps a saved item's comment aside at each keystroke. Making it an event waits for a pause. */
  type(itemId: string, comment: string): Promise<void> {
    const typing = (this.#typing = { itemId, comment });
    return saving.track(() => writeSetting('typing', typing));
  }

  /** What was last typed, as an edit. A blank is no edit. */
  typedChanges(session: Session): WebChange[] {
    const { itemId, comment = '' } = this.#typing ?? {};
    const item = session.items.find((other) => other.itemId === itemId);
    return item && item.comment !== comment && !isBlank(comment) && !this.locked
      ? [editChange(item, { comment })]
      : [];
  }

  async saveTyping(): Promise<void> {
    let typing: Settings['typing'] | undefined;
    await this.change(async (session) => ({
      changes: this.typedChanges(session),
      typed: (typing = this.#typing)?.comment,
    }));
    if (this.#typing === typing) this.#typing = undefined;
  }

  remove(sessionId: string): Promise<void> {
    return this.#inTurn(async () => {
      await saving.track(() => removeSession(sessionId));
      if (this.stored?.session.sessionId === sessionId) this.stored = undefined;
    });
  }
}

export const sessions = new Sessions();
