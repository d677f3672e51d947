import type { Ownership } from '../../core/schema/web';
import type { Settings } from '../../storage/database';
import { readSetting, removeSetting, writeSetting } from '../../storage/settings';

type Agreed = Settings['sharing'];

/** What the reviewer has agreed to for the linked folder. */
export class Sharing {
  /** Absent without a link, and for a folder that the browser can only read. */
  agreed = $state.raw<Agreed>();

  /** Nothing for a session that is not kept in step with the folder. */
  ownershipOf(sessionId = ''): Ownership | undefined {
    return this.agreed?.sessions[sessionId];
  }

  /** Follows the linked project. Returns whether it is the same folder as before. */
  async restore(): Promise<boolean> {
    const [project, stored] = await Promise.all([readSetting('project'), readSetting('sharing')]);
    const handle = project?.handle;
    const same = handle && (await stored?.handle.isSameEntry(handle).catch(() => false));
    this.agreed = handle && { sessions: {}, agentMayUsePhone: false, ...(same && stored), handle };
    await (this.agreed ? this.update({}) : removeSetting('sharing'));
    return Boolean(same);
  }

  async update(changes: Partial<Agreed>): Promise<void> {
    if (!this.agreed) return;
    this.agreed = { ...this.agreed, ...changes };
    await writeSetting('sharing', this.agreed);
  }
}
