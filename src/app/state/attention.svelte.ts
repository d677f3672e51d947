import { attentionCount } from '../../core/session/rounds';
import { listSessions } from '../../storage/sessions';
import type { Sessions } from './sessions.svelte';
import type { Sharing } from './sharing.svelte';

/** How many items wait for the reviewer, in the session on show and in the others that agents can reach. */
export class Attention {
  readonly here = $derived.by(() => {
    const { current, locked } = this.needs.sessions;
    return current && !locked ? attentionCount(current) : 0;
  });
  elsewhere = $state(0);
  readonly #shownId = $derived.by(() => this.needs.sessions.current?.sessionId);

  constructor(private readonly needs: { sessions: Sessions; sharing: Sharing }) {}

  /** For an effect. */
  recount(): void {
    const shownId = this.#shownId;
    const ownership = this.needs.sharing.agreed?.sessions;
    void this.needs.sessions.othersRevision;
    listSessions().then(
      (listed) => {
        const others = listed.filter(
          ({ sessionId }) => sessionId !== shownId && ownership?.[sessionId] === 'owned',
        );
        this.elsewhere = others.reduce((sum, { attention }) => sum + attention, 0);
      },
      // A database that cannot be read is reported where work is saved.
      () => {},
    );
  }
}
