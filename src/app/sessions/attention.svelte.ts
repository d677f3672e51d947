import { attentionCount } from '../../core/session/rounds';
import { listSessions } from '../../storage/sessions';
import { folder } from '../agent/folder.svelte';
import { sessions } from './sessions.svelte';

/** How many items wait for the reviewer, in the session on show and in the others that agents can reach. */
class Attention {
  readonly here = $derived(
    sessions.current && !sessions.locked ? attentionCount(sessions.current) : 0,
  );
  elsewhere = $state(0);
  readonly #shownId = $derived(sessions.current?.sessionId);

  /** For an effect. */
  recount(): void {
    const [shownId, standings] = [this.#shownId, folder.sharing?.sessions, sessions.othersRevision];
    listSessions().then(
      (listed) => {
        const others = listed.filter(
          ({ sessionId }) => sessionId !== shownId && standings?.[sessionId] === 'owned',
        );
        this.elsewhere = others.reduce((sum, { attention }) => sum + attention, 0);
      },
      // A database that cannot be read is reported where work is saved.
      () => {},
    );
  }
}

export const attention = new Attention();
