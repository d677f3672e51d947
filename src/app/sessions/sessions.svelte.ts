import { queue } from '../../core/queue';
import type { WebChange } from '../../core/schema/event';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { withAgentRecords } from '../../core/session/agent-records';
import { recordChanges } from '../../core/session/events';
import { emptySession } from '../../core/session/session';
import { isBlank } from '../../core/text';
import {
  commitSession,
  loadSession,
  removeSession,
  type Commit,
  type StoredSession,
} from '../../storage/sessions';
import { readSetting, writeSetting } from '../../storage/settings';
import { newId } from '../frame/ids';
import { saving } from '../frame/saving.svelte';

/** Changes, with what else belongs in their transaction. */
export type Edit = { changes: WebChange[] } & Pick<Commit, 'pictures' | 'closes' | 'typed'>;

async function store(before: StoredSession, { changes, ...rest }: Edit): Promise<StoredSession> {
  const clock = { now: Date.now(), newId };
  const { session, events } = recordChanges(before.session, before.head, changes, clock);
  const last = events.at(-1);
  const head = last ? { eventId: last.eventId, sequenceNumber: last.sequenceNumber } : before.head;
  const after = { ...before, session, head };
  await saving.track(() => commitSession({ before, after, events, ...rest }));
  return after;
}

/** The feedback session on show. It changes only after the change is stored. */
class Sessions {
  stored = $state.raw<StoredSession>();
  readonly current = $derived(
    this.stored && withAgentRecords(this.stored.session, this.stored.records),
  );
  readonly #inTurn = queue();

  async restore(): Promise<void> {
    const sessionId = await readSetting('currentSessionId');
    this.stored = sessionId ? await loadSession(sessionId) : undefined;
  }

  /** Resolves once every change asked for so far has ended. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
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
      const { status, simulated: demo = false } = stored?.session ?? {};
      if (stored && status !== 'closed' && demo === simulated) {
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
      const after = await store(before, edit);
      if (shown) this.stored = after;
    });
  }

  /** Turns what was last typed into a saved item's comment into an edit. A blank is no edit. */
  saveTyping(): Promise<void> {
    return this.change(async (session) => {
      const { itemId, comment } = (await readSetting('typing')) ?? {};
      const item = session.items.find((other) => other.itemId === itemId);
      const edits =
        item &&
        comment &&
        item.comment !== comment &&
        !isBlank(comment) &&
        session.status !== 'closed';
      const changes: WebChange[] = edits
        ? [{ type: 'web.editItem', payload: { itemId: item.itemId, comment } }]
        : [];
      return { changes, typed: comment };
    });
  }

  remove(sessionId: string): Promise<void> {
    return this.#inTurn(async () => {
      await saving.track(() => removeSession(sessionId));
      if (this.stored?.session.sessionId === sessionId) this.stored = undefined;
    });
  }
}

export const sessions = new Sessions();
