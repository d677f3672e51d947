import { revise } from '../../core/draft/workspace';
import { InputError } from '../../core/errors';
import type { DraftWorkspace } from '../../core/schema/draft';
import { Density } from '../../core/schema/screen';
import { findScreen } from '../../core/session/session';
import type { Ports } from './ports';

/**
 * Gives a capture that was opened from files its density, also in the session if it is saved there.
 * With none, it is measured in pixels again.
 */
export async function setDensity(
  { drafts, sessions }: Pick<Ports, 'drafts' | 'sessions'>,
  { workspaceId, sessionId, screen: { screenId } }: DraftWorkspace,
  densityDpi: number | undefined,
): Promise<void> {
  if (densityDpi !== undefined && !Density.safeParse(densityDpi).success) {
    throw new InputError(
      `A density is a whole number from ${Density.minValue} to ${Density.maxValue} dpi, such as 420. "adb shell wm density" prints it.`,
    );
  }
  drafts.update(workspaceId, (open) => revise(open, { screen: { ...open.screen, densityDpi } }));
  await sessions.change(sessionId, (session) => {
    const saved = findScreen(session, screenId);
    if (!saved || saved.densityDpi === densityDpi) return [];
    return [{ type: 'web.setDensity', payload: { screenId, densityDpi } }];
  });
}
