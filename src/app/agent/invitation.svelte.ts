import { Id } from '../../core/schema/fields';
import { readFragment, removeFromFragment } from '../frame/fragment';
import { openFromFolder } from '../sessions/open';

const PARAMETER = 'session';

/** The session that the address from `fixthis_open_feedback_console` names, until it is open. */
class Invitation {
  sessionId = $state<string>();
  /** The linked folder does not have it. */
  elsewhere = $state(false);

  read(): void {
    this.sessionId = Id.safeParse(readFragment(PARAMETER)).data;
    this.elsewhere = false;
  }

  async follow(sessionId: string): Promise<void> {
    if (await openFromFolder(sessionId)) this.end();
    else this.elsewhere = true;
  }

  end(): void {
    removeFromFragment(PARAMETER);
    this.sessionId = undefined;
  }
}

export const invitation = new Invitation();
