import { RuleError } from '../../core/errors';
import type { SessionStore } from '../../core/files/intake';
import type { SessionContents } from '../../core/files/read-folder';
import { scrubEvents } from '../../core/privacy/scrub';
import { queue } from '../../core/queue';
import type { WebChange } from '../../core/schema/event';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import type { AgentRecord } from '../../core/schema/web';
import { withAgentRecords } from '../../core/session/agent-records';
import { mixesDemo } from '../../core/session/demo';
import { headOf, recordChanges, removesContent } from '../../core/session/events';
import { emptySession } from '../../core/session/session';
import { counted } from '../../core/text';
import { repairSession } from '../../storage/repair';
import { commitRecords, sessionStore } from '../../storage/session-store';
import {
  commitSession,
  loadArtifact,
  loadEvents,
  loadSession,
  removeSession,
  type StoredSession,
} from '../../storage/sessions';
import { readSetting, writeSetting } from '../../storage/settings';
import type { Edit, Ports } from '../../workflows/page/ports';
import type { Notices } from './notices.svelte';
import type { Saving } from './saving.svelte';
import type { Sharing } from './sharing.svelte';

type Needs = Pick<Ports, 'clock'> & { notices: Notices; saving: Saving; sharing: Sharing };

/** The stored sessions, and the one on show. That one changes only after the change is stored. */
export class Sessions {
  #stored = $state.raw<StoredSession>();
  readonly current = $derived(
    this.#stored && withAgentRecords(this.#stored.session, this.#stored.records),
  );
  readonly locked = $derived(this.current !== undefined && this.isLocked(this.current));
  /** Rises when a session that is not on show has changed. */
  othersRevision = $state(0);
  /** Rises when stored pictures may have been covered or restored. */
  picturesRevision = $state(0);
  readonly artifact = loadArtifact;
  readonly #inTurn = queue();
  #inMemory?: SessionContents;

  constructor(private readonly needs: Needs) {}

  isLocked({ status, sessionId }: Session): boolean {
    return status === 'closed' || this.needs.sharing.ownershipOf(sessionId) === 'foreign';
  }

  async restore(): Promise<void> {
    const sessionId = await readSetting('currentSessionId');
    const { damaged = 0, lost = 0 } = sessionId ? await repairSession(sessionId) : {};
    if (damaged > 0) {
      const outcome =
        lost > 0 ? `${lost} could not be restored, and all else is here.` : 'Nothing was lost.';
      this.needs.notices.note(
        `${counted(damaged, 'stored record')} of this session had been damaged. ${outcome}`,
      );
    }
    this.#stored = sessionId ? await loadSession(sessionId) : undefined;
  }

  /** Resolves once every change asked for so far has ended. */
  settled(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  read(sessionId: string): Promise<Session | undefined> {
    return this.#inTurn(async () => {
      if (this.current?.sessionId === sessionId) return this.current;
      const stored = await loadSession(sessionId);
      return stored && withAgentRecords(stored.session, stored.records);
    });
  }

  /** Reads the session on show whole, for an export after the database has closed. */
  async keepInMemory(): Promise<void> {
    this.#inMemory = await sessionStore.load(this.current?.sessionId ?? '');
  }

  contents(sessionId: string): Promise<SessionContents | undefined> {
    return sessionStore.load(sessionId).catch((error: unknown) => {
      if (this.#stored?.session.sessionId !== sessionId) throw error;
      const { session, records } = this.#stored;
      const kept = this.#inMemory?.session.sessionId === sessionId ? this.#inMemory : undefined;
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- plain data, which no view reads
      return { session, events: [], artifacts: new Map(), ...kept, records };
    });
  }

  takeIn<T>(write: (store: SessionStore) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const result = await write(sessionStore);
      this.#stored &&= await loadSession(this.#stored.session.sessionId);
      this.picturesRevision++;
      return result;
    });
  }

  addRecords(sessionId: string, incoming: AgentRecord[]): Promise<void> {
    return this.#update(sessionId, (before) => commitRecords(before, incoming));
  }

  show(sessionId?: string): Promise<void> {
    return this.#inTurn(async () => {
      await writeSetting('currentSessionId', sessionId ?? '');
      await this.restore();
    });
  }

  ensure(packageName = UNKNOWN_PACKAGE, simulated = false): Promise<Session> {
    return this.#inTurn(async () => {
      const stored = this.#stored;
      if (stored && !this.locked && !mixesDemo(stored.session, { simulated })) {
        if (stored.session.packageName === UNKNOWN_PACKAGE && packageName !== UNKNOWN_PACKAGE) {
          const changes: WebChange[] = [{ type: 'web.edit', payload: { packageName } }];
          this.#stored = await this.#commit(stored, { changes });
        }
        return stored.session;
      }
      const { clock } = this.needs;
      const session = emptySession(clock.newId(), packageName, clock.now());
      const payload = { packageName, simulated: simulated || undefined };
      [this.#stored] = await Promise.all([
        this.#commit({ session, records: [] }, { changes: [{ type: 'web.create', payload }] }),
        writeSetting('currentSessionId', session.sessionId),
      ]);
      return session;
    });
  }

  change(
    sessionId: string,
    build: (session: Session) => WebChange[] | Promise<Edit>,
  ): Promise<void> {
    return this.#update(sessionId, async (before) => {
      const built = await build(withAgentRecords(before.session, before.records));
      const edit: Edit = Array.isArray(built) ? { changes: built } : built;
      if (edit.changes.length === 0 && !edit.closes && edit.typed === undefined) return before;
      if (edit.changes.length > 0 && this.needs.sharing.ownershipOf(sessionId) === 'foreign') {
        throw new RuleError(
          'NOT_THE_OWNER',
          'This page only reads this session. Press "Take over" to change it.',
        );
      }
      return this.#commit(before, edit);
    });
  }

  apply({ sessionId }: { sessionId: string }, change: WebChange): Promise<void> {
    return this.change(sessionId, () => [change]);
  }

  remove(sessionId: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.needs.saving.track(() => removeSession(sessionId));
      if (this.#stored?.session.sessionId === sessionId) this.#stored = undefined;
    });
  }

  /** A session that has been deleted meanwhile is left alone. */
  #update(
    sessionId: string,
    write: (before: StoredSession) => Promise<StoredSession>,
  ): Promise<void> {
    return this.#inTurn(async () => {
      const shown = this.#stored?.session.sessionId === sessionId;
      const before = shown ? this.#stored : await loadSession(sessionId);
      const after = before && (await write(before));
      if (shown) this.#stored = after;
      else if (after !== before) this.othersRevision++;
    });
  }

  async #commit(before: StoredSession, { changes, ...rest }: Edit): Promise<StoredSession> {
    const { clock, saving } = this.needs;
    const moment = { now: clock.now(), newId: clock.newId };
    const { session, events } = recordChanges(before.session, before.head, changes, moment);
    const after = { ...before, session, head: headOf(events) ?? before.head };
    await saving.track(async () => {
      const removes = changes.some(({ type }) => removesContent(type));
      const rewritten = removes ? scrubEvents(await loadEvents(session.sessionId), session) : [];
      await commitSession({ before, after, events, rewritten, ...rest });
    });
    return after;
  }
}
